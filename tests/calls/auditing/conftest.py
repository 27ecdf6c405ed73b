import pytest

from tests.calls.auditing.calls import Caller


@pytest.fixture
def ring(hospital, engine):
    return Caller(hospital)


@pytest.fixture
def ring_outsider(outsider, engine):
    return Caller(outsider)
