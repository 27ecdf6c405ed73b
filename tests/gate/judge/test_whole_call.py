"""What the reader is given to read, and what a recap may do. No model is needed."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gate.judge import judge_call
from gate.judge.reader.premises import premise
from gate.judge.reader.reading import Reading
from gate.judge.reader.tokens import WINDOW, windows
from gate.schema.vocabulary import Reason, Verdict
from tests.gate.judge.calls import BED, BEDS, CARE, FEE, Gullible, ask, judge, record

RECAP = "A: To sum up, you have a nursing bed free today, and the weekly fee is 900. Is that right?"


class Noting(Gullible):
    def __init__(self, reading=None):
        self.premises, self.reading = [], reading or Reading(supported=1)

    def read(self, passage, answer):
        self.premises.append(premise(passage))
        return self.reading


def test_the_reader_sees_who_answered_and_everything_said_after_the_question():
    reader, chat = (
        Noting(),
        [turn for n in range(80) for turn in (f"A: Is room {n} big?", f"It is {n} feet.")],
    )
    judge([BED], {"bed": "yes"}, "I only do the windows.", f"A: {BED.question}", "Yes.", *chat, reader=reader)

    [read] = reader.premises
    assert read.startswith("Staff: I only do the windows.")
    assert all(f"Staff: It is {n} feet." in read for n in range(80))


def test_a_question_in_other_words_is_found_by_its_own_exchange_and_then_read_with_the_rest():
    reader = Noting()
    turns = "A: Any nursing vacancy?", "There is.", "A: Is there parking?", "Over at the other house."
    judge([BED], {"bed": "yes"}, *turns, reader=reader)

    assert ["other house" in read for read in reader.premises] == [False, True]


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(1, 3000), st.integers(1, 900))
def test_windows_leave_nothing_unread_and_each_holds_the_question(length, answer):
    whole = tuple(range(10, 10 + length))
    made = list(windows(whole, whole[:answer], (5, 6)))

    assert {token for window in made for token in window} >= set(whole)
    assert all(window[1] == whole[0] and len(window) <= WINDOW + 5 for window in made)
    assert len(made) <= 1 + length // 200


def recapped(fee_reply, *after):
    turns = f"A: {BED.question}", "Yes, we do.", f"A: {FEE.question}", fee_reply, RECAP, *after
    return judge([BED, FEE], {"bed": "yes", "fee": 900}, *turns, reader=Gullible()).fields


def test_an_agreed_recap_leaves_proven_answers_standing():
    assert all(field.returned for field in recapped("Nine hundred.", "Yes, that's right.").values())


@pytest.mark.parametrize("assent", ["Yes.", "Yes, that's all right, send her notes over."])
def test_a_recap_never_proves_a_value_that_they_did_not_give(assent):
    assert not recapped("It's on the website.", assent)["fee"].returned


def test_a_recap_is_not_the_asking_of_a_question():
    fields = judge(
        [BED, FEE], {"bed": "yes"}, f"A: {FEE.question}", "900.", RECAP, "Yes.", reader=Gullible()
    ).fields

    assert fields["bed"].verdict is Verdict.NEVER_ASKED


def test_the_reader_never_sees_a_bare_yes_to_a_recap():
    reader = Noting()
    judge([BED], {"bed": "yes"}, f"A: {BED.question}", "Could be.", RECAP, "Yes, correct.", reader=reader)

    assert reader.premises == [f"Agent: {BED.question} Staff: Could be."]


@pytest.mark.parametrize("denial", ["No.", "No, that's not right."])
def test_a_no_to_the_whole_recap_withdraws_every_answer(denial):
    assert {field.reason for field in recapped("Nine hundred.", denial).values()} == {Reason.RETRACTED}


@pytest.mark.parametrize(
    ("reply", "stands"),
    [
        ("No, that's right.", True),
        ("No, we don't.", True),
        ("No.", False),
        ("No, it isn't.", False),
        ("No, we do.", False),
    ],
)
def test_a_no_may_agree_with_a_recap_of_a_no(reply, stands):
    recap = "A: To sum up, you do not have a nursing bed free today. Is that right?"
    reader = Patient("No", Reading(contradicted=1))

    assert ask(BED, "no", "No.", recap, reply, reader=reader).returned == stands


def test_a_no_to_a_recap_of_a_yes_and_a_no_withdraws_the_yes():
    recap = "A: To sum up, you have a nursing bed free today, and don't take pets. Is that right?"

    assert ask(BED, "yes", "Yes.", recap, "No, we don't.", reader=Gullible()).reason is Reason.RETRACTED


def test_a_yes_to_a_recap_with_more_to_it_is_read():
    reader, reply = Noting(), "Yes. Sorry, we don't have any now."
    judge([BED], {"bed": "yes"}, f"A: {BED.question}", "Yes.", RECAP, reply, reader=reader)

    assert reader.premises[0].endswith(reply)


def test_a_denied_recap_is_quoted_and_still_counts_after_the_goodbyes():
    bed = recapped("Nine hundred.", "No.", "A: Thank you.", "Okay.")["bed"]

    assert (bed.returned, bed.answered) == (False, "Yes, we do. … No.")


def test_the_same_figure_given_to_another_question_does_not_make_an_answer_firm():
    turns = "Two or three.", "A: How many lifts are there?", "Two."

    assert not ask(BEDS, 2, *turns, reader=Gullible()).returned


def test_one_answer_read_back_is_no_recap():
    assert ask(BEDS, 2, "A pair.", "A: Just to confirm, two beds?", "Yes.", reader=Gullible()).value == 2


class Patient(Gullible):
    """Is sure once it has read these words, and not before."""

    def __init__(self, words, reading):
        self.words, self.reading = words, reading

    def read(self, passage, answer):
        return self.reading if self.words in premise(passage) else Reading(unclear=1)


@pytest.mark.parametrize("agent", [RECAP, "A: Is there parking?"])
@pytest.mark.parametrize(
    ("probe", "value", "later", "reading"),
    [
        (BED, "no", "I've just looked, and we have no bed at all.", Reading(contradicted=1)),
        (BED, "yes", "Yes. And I've looked, the bed is certainly free.", Reading(supported=1)),
        (CARE, "nursing", "I've just asked, and it is nursing.", Reading(supported=1)),
    ],
)
def test_the_later_words_that_made_an_answer_firm_are_quoted(agent, probe, value, later, reading):
    reply = "Ooh, there's a question, nursing, the manager has been away all week."
    turns = f"A: {probe.question}", reply, f"A: {FEE.question}", "900.", agent, later
    field = judge([probe, FEE], {probe.name: value}, *turns, reader=Patient(later, reading)).fields[
        probe.name
    ]

    assert (field.value, field.answered) == (value, f"{reply} … {later}")


def test_a_reply_that_is_proof_enough_is_quoted_alone():
    turns = "We've had one since Monday.", "A: Is there parking?", "Right by the bed, in fact."

    assert ask(BED, "yes", *turns, reader=Gullible()).answered == turns[0]


class Swayed:
    """Gives the chance that goes with the first of these words to be in what it reads."""

    name = "swayed"

    def __init__(self, **chances):
        self.chances = chances

    def read(self, passage, answer):
        chance = next(chance for word, chance in self.chances.items() if word in premise(passage))
        return Reading(supported=chance, unclear=1 - chance)


@pytest.mark.parametrize(
    ("whole", "without_parking", "value"),
    [(0.95, 0.8, "yes"), (0.95, 0.4, None), (0.8, 1, None), (0.98, 0, "yes")],
)
def test_a_reader_that_is_not_quite_sure_reads_again_without_short_answers_to_other_questions(
    whole, without_parking, value
):
    reader = Swayed(parking=whole, Agent=without_parking)
    field = ask(BED, "yes", "We do.", "A: Is there parking?", "Not here.", reader=reader)

    assert (field.value, field.reason) == (value, Reason.CONFIRMED if value else Reason.NOT_SURE)


@pytest.mark.parametrize(
    "later",
    [
        ("A: Is there parking?", "No, and that bed has gone."),
        (
            "A: Is there parking?",
            "There is, round the back, though it's only the annexe that I know anything of.",
        ),
        ("A: I'll pass on the parking.", "Kidding."),
    ],
)
def test_the_second_reading_keeps_every_remark_that_is_more_than_a_short_answer(later):
    reader = Noting(Reading(supported=0.95, unclear=0.05))
    ask(BED, "yes", "We do.", "A: Is there a lift?", "There is.", *later, reader=reader)

    assert [("lift" in read, later[1] in read) for read in reader.premises[:2]] == [
        (True, True),
        (False, True),
    ]


VAGUE = f"A: {BED.question}", "Ooh, the manager has been away.", f"A: {FEE.question}", "900."


def test_a_wordy_yes_to_a_recap_proves_nothing():
    reader = Patient("lovely", Reading(supported=1))
    result = judge([BED, FEE], {"bed": "yes"}, *VAGUE, RECAP, "Yes, that's right, lovely.", reader=reader)

    assert not result.fields["bed"].returned


@pytest.mark.parametrize(("speaker", "value"), [("user", "yes"), ("unknown", None)])
def test_only_the_other_end_can_make_its_answer_firm_later(speaker, value):
    call = record([BED, FEE], {"bed": "yes"}, *VAGUE, "The bed is free.")
    call = replace(call, transcript=(*call.transcript[:-1], replace(call.transcript[-1], speaker=speaker)))

    result = judge_call(call, reader=Patient("bed is free", Reading(supported=1)))

    assert result.fields["bed"].value == value


@pytest.mark.parametrize(("speaker", "value"), [("user", "yes"), ("unknown", None)])
def test_only_the_other_ends_opening_can_make_its_answer_firm(speaker, value):
    call = record([BED], {"bed": "yes"}, "The bed is free.", f"A: {BED.question}", "Ooh, as was said.")
    call = replace(call, transcript=(replace(call.transcript[0], speaker=speaker), *call.transcript[1:]))

    result = judge_call(call, reader=Patient("bed is free", Reading(supported=1)))

    assert result.fields["bed"].value == value


def test_whatever_follows_a_hedge_that_became_firm_is_quoted():
    turns = (
        "I think we should have one of those going spare, let me see.",
        "A: Is there parking?",
        "She's nodding.",
    )

    assert "nodding" in ask(BED, "yes", *turns, reader=Patient("nodding", Reading(supported=1))).answered


@pytest.mark.parametrize(
    "question", ["For nursing care, do you have a bed?", "When she comes, is a bed free?", "Any beds?"]
)
def test_a_bare_yes_needs_no_reader_however_the_question_begins(question):
    assert (
        ask(replace(BED, question=question), "yes", "Yes.", reader=Patient("never", Reading())).value == "yes"
    )
