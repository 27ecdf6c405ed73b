import pytest

from gate.schema.records import Probe
from gate.schema.rules import allowed, overall_verdict
from gate.schema.vocabulary import ProbeType


def test_limits_hold_at_both_ends_and_dates_keep_to_their_days():
    beds = Probe("beds", ProbeType.NUMBER, "How many beds?", minimum=0, maximum=9)
    day = Probe("day", ProbeType.DATE, "What day?", days=("friday",))

    assert [allowed(beds, value) for value in (-1, 0, 9, 9.5)] == [False, True, True, False]
    assert [allowed(day, value) for value in ("2026-05-01", "2026-05-02")] == [True, False]


@pytest.mark.parametrize(
    ("returned", "required", "doubted", "verdict"),
    [
        ("", "", False, "unverified"),
        ("a", "ab", False, "partial"),
        ("ab", "a", False, "verified"),
        ("ab", "a", True, "partial"),
    ],
)
def test_a_place_is_verified_when_all_that_was_required_came_back(returned, required, doubted, verdict):
    assert overall_verdict(set(returned), set(required), doubted=doubted) == verdict
