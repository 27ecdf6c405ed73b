import os
import sys

import pytest

from holdline_lib import apart


def test_a_result_or_a_value_error_comes_back():
    assert apart.call(int, "ff", base=16) == 255
    with pytest.raises(ValueError, match="invalid literal"):
        apart.call(int, "ff")


def test_a_crash_costs_only_the_other_process():
    with pytest.raises(apart.Died):
        apart.call(os._exit, 3)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_memory_is_limited():
    with pytest.raises(apart.Died):
        apart.call(bytes, apart.MAX_MEMORY)
