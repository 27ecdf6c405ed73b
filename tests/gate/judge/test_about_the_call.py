"""What the judge makes of remarks about the call, whichever reader heard them."""

from datetime import datetime

import pytest

from gate.judge.transcript.remarks import About, Remark
from gate.judge.values.call_backs import moment
from gate.schema.vocabulary import AnsweredBy, Reached, Reason
from tests.gate.judge.calls import BED, FEE, TUESDAY, Gullible, judge

ASK_BED, ASK_FEE = f"A: {BED.question}", f"A: {FEE.question}"


class Hears(Gullible):
    def __init__(self, *remarks):
        self.remarks = [Remark(*remark) for remark in remarks]

    def listen(self, lines):
        return self.remarks


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("after two", "06T14:00"),
        ("at half nine", "07T09:30"),
        ("at eight tonight", "06T20:00"),
        ("tomorrow at quarter past eight", "07T08:15"),
        ("first thing on Thursday", "08T09:00"),
        ("Friday afternoon", "09T14:00"),
        ("the 12th at 3", "12T15:00"),
        ("this time tomorrow", "07T10:00"),
        ("after lunch", "06T14:00"),
        ("in twenty minutes", "06T10:20"),
        ("half an hour", "06T10:30"),
        ("in an hour and a half", "06T11:30"),
        ("a couple of hours", "06T12:00"),
        ("ten minutes past three", "06T15:10"),
        ("tomorrow at 1400 hours", "07T14:00"),
        ("later", None),
        ("yesterday", None),
    ],
)
def test_a_time_to_ring_back_is_resolved_against_the_call(words, meant):
    assert moment(words, TUESDAY) == (meant and datetime.fromisoformat(f"2026-10-{meant}+01:00"))


def test_the_last_time_named_counts_unless_they_ask_never_to_be_rung():
    turns, times = (
        (ASK_BED, "Try at two.", "No, three."),
        [(About.CALL_BACK, 1, "two"), (About.CALL_BACK, 2, "three")],
    )
    later = judge([BED], {}, *turns, reader=Hears(*times)).as_json()
    never = judge([BED], {}, *turns, reader=Hears(*times, (About.DO_NOT_CALL, 2, ""))).as_json()

    assert (later["call_back_at"], later["do_not_call"]) == ("2026-10-06T15:00:00+01:00", False)
    assert (never["call_back_at"], never["do_not_call"]) == (None, True)


def test_a_doubtful_remark_is_not_acted_on():
    result = judge([BED], {"bed": "yes"}, ASK_BED, "Yes.", reader=Hears((About.WRONG_PLACE, 1, "", 0.35)))

    assert result.fields["bed"].returned


@pytest.mark.parametrize(
    ("about", "reason", "answered_by"),
    [
        (About.WRONG_PLACE, Reason.WRONG_PLACE, "person"),
        (About.RECORDING, Reason.RECORDING, "machine"),
        (About.ASIDE, Reason.NO_REPLY, "person"),
    ],
)
def test_a_yes_from_the_wrong_place_an_advert_or_an_aside_proves_nothing(about, reason, answered_by):
    result = judge([BED], {"bed": "yes"}, ASK_BED, "Yes, we do!", reader=Hears((about, 1, "")))

    assert (result.fields["bed"].reason, result.answered_by) == (reason, answered_by)


@pytest.mark.parametrize(
    ("turns", "passed_on"),
    [
        (["I'll just put you through.", "Ashgrove."], True),
        (["Putting you straight through.", "Ashgrove."], True),
        (["I can put you through.", "A: Yes please, could you?", "Ashgrove."], True),
        (["I can put you through.", "Ashgrove."], True),
        (["I can put you through."], False),
        (["I'll just put you on hold.", "Right."], False),
        (["I'm putting you on speaker."], False),
    ],
)
def test_the_wrong_place_answers_until_it_really_passes_us_on(turns, passed_on):
    reader = Hears((About.WRONG_PLACE, 0, ""))
    result = judge([BED], {"bed": "yes"}, "This is Oak Lodge.", *turns, ASK_BED, "Yes.", reader=reader)

    assert result.fields["bed"].returned == passed_on


def test_only_the_answers_of_the_places_own_ai_are_marked():
    turns = "I'm Ava, an AI.", ASK_BED, "Yes.", "I'll put you through.", "Office.", ASK_FEE, "900."
    claims, reader = {"bed": "yes", "fee": 900}, Hears((About.ASSISTANT, 0, ""))
    handed_over, alone = (judge([BED, FEE], claims, *turns[:n], reader=reader) for n in (7, 3))

    assert [(f.returned, f.by_assistant) for f in handed_over.fields.values()] == [
        (True, True),
        (True, False),
    ]
    assert (handed_over.answered_by, alone.answered_by) == (AnsweredBy.PERSON, AnsweredBy.ASSISTANT)


@pytest.mark.parametrize("then", ["I can connect you or go on.", "Let me put you on hold."])
def test_an_ai_that_owns_up_late_and_passes_us_to_nobody_gave_every_answer(then):
    turns = ASK_BED, "Yes.", f"I'm an AI. {then}", ASK_FEE, "900."
    result = judge([BED, FEE], {"bed": "yes", "fee": 900}, *turns, reader=Hears((About.ASSISTANT, 2, "")))

    assert all(field.by_assistant for field in result.fields.values())


def test_nobody_answered_a_call_on_which_only_our_agent_spoke():
    result = judge([BED], {}, ASK_BED, reader=Hears())

    assert (result.reached, result.answered_by) == (Reached.NOBODY, AnsweredBy.NOBODY)
