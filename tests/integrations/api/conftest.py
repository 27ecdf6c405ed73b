import pytest

from tests.integrations.api.client import Api


@pytest.fixture
def api(hospital, engine):
    return Api(hospital, engine)


@pytest.fixture
def other_api(outsider, engine):
    return Api(outsider, engine)
