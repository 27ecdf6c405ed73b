import pytest

from calls.models import Row
from rehearsal.callee import speech
from tests.world import BED, BEDS_FREE, FUNDING, phone

OTHER_ENDS = ["always_yes", "always_no", "agent_skips", "no_answer"]


@pytest.fixture
def finished(hospital, engine, stand_in):
    """A rehearsal of four homes, in the order of OTHER_ENDS, where a match is a free bed."""
    for number, other_end in enumerate(OTHER_ENDS, 1):
        stand_in.set_other_end(phone(number), other_end)
    batch = hospital.start(4, (BED, BEDS_FREE, FUNDING), reference="CASE-7", wanted={"bed_available": "yes"})
    return engine.finish(batch)


@pytest.fixture
def rows(hospital, finished):
    with hospital.scope():
        return dict(zip(OTHER_ENDS, Row.objects.filter(batch=finished).select_related("target"), strict=True))


@pytest.fixture
def coordinator(hospital):
    return hospital.client("coordinator")


@pytest.fixture(autouse=True)
def _plain_speech(monkeypatch):
    """These tests are about pages, so the other end does not um and er at the judge."""
    monkeypatch.setattr(speech, "LOOKING", ("",))
