"""What is stored of speech and notes, with the name-finding model and without it."""

import pytest

from calls.models import Call, Row
from calls.planning.searches import Place
from calls.policy import do_not_call
from calls.results import by_hand
from gate.models import Judgement
from organisations.errors import Refused
from tests.world import BED, phone

CONTACT = {"name": "contact", "type": "text", "question": "Who should we ask for?"}
DUE = {"name": "due", "type": "yes_no", "question": "Has {thing} been in today?"}


def test_a_quote_keeps_the_words_that_we_put_in_the_call(scoped, engine, stand_in):
    stand_in.set_other_end(phone(1), "always_yes")
    search = {"probes": [DUE], "slots": {"thing": "Blakemore"}, "not_a_patient": True}

    engine.finish(scoped.start([Place("Edith Crawley", phone(1))], **search))

    judgement = Judgement.objects.get()
    assert "Has Blakemore been in today?" in judgement.fields.get().asked
    assert not any("[name]" in turn["text"] for turn in judgement.turns)


def test_without_the_model_a_search_runs_and_its_speech_waits(scoped, engine, clock, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setenv("HOLDLINE_NAMES_MODEL_DIR", str(tmp_path))
        batch = scoped.start(reference="Otley list")
        for _ in range(12):
            engine.tick()
            clock.shift(600)
        assert Call.objects.get().waiting_for_model
        assert not Judgement.objects.exists()

    engine.finish(batch, clock, seconds=30)

    assert Judgement.objects.get().turns


@pytest.fixture
def row(scoped, engine):
    return Row.objects.get(batch=scoped.start([Place("Grace Lodge", phone(1))], probes=[BED, CONTACT]))


def test_an_answer_by_hand_is_read_with_its_question_and_its_place(scoped, row):
    note = "The bed at Grace Lodge is free because Doris died."

    fact = by_hand.record_answer(row=row, name="contact", value="Karen Mills", note=note, by=scoped.actor())

    assert (fact.value, fact.note) == ("Karen Mills", "The bed at Grace Lodge is free because [name] died.")


def test_without_the_model_an_answer_is_saved_but_no_words_are(scoped, row, no_names_model):
    answer = {"row": row, "name": "bed_available", "value": "yes", "by": scoped.actor()}

    with pytest.raises(Refused, match="fetch_model") as refusal:
        by_hand.record_answer(**answer, note="Doris died.")

    assert refusal.value.field == "note"
    assert by_hand.record_answer(**answer).value == "yes"


def test_without_the_model_a_number_is_still_blocked(scoped, no_names_model):
    entry = do_not_call.block(phone=phone(1), quote="Doris died, stop ringing.", by=scoped.actor())

    assert (entry.phone, entry.quote) == (phone(1), "")
