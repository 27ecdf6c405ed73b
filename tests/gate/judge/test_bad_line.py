"""What telephones and recognisers do to a transcript. Only the rules are tested here."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gate.judge import judge_call
from gate.judge.reader.reading import Reading
from gate.schema.records import CallRecord, Probe, Turn
from gate.schema.vocabulary import ProbeType, Reason
from tests.gate.judge.calls import ADMISSION, BED, BEDS, CARE, FEE, MANAGER, TUESDAY, Gullible, ask, judge

RAMP = Probe("ramp", ProbeType.YES_NO, "Is there a ramp at the front door?")
RATE = Probe("rate", ProbeType.NUMBER, "What is your hourly rate?", unit="GBP")
FAX = Probe("fax", ProbeType.TEXT, "What is your fax number?", contact_details=True)


class Fixed:
    name = "fixed"

    def __init__(self, **chances):
        self.reading = Reading(**chances)

    def read(self, passage, answer):
        return self.reading


def returned(result, script, probes=(BED, RAMP)):
    """`script` is like "a12 words | u15 words": the agent or the user, at that second."""
    turns = [re.fullmatch(r"([au])(\d*) (.*)", turn.strip()).groups() for turn in script.split("|")]
    transcript = tuple(
        Turn("bot" if who == "a" else "user", text, int(at) if at else None) for who, at, text in turns
    )
    fields = judge_call(CallRecord(probes, transcript, result, called_at=TUESDAY), reader=Gullible()).fields
    return {name for name, field in fields.items() if field.returned}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("a5 {bed} | u8 Yes. | a10 {ramp} | u13 Yes.", {"bed", "ramp"}),
        ("a5 {bed} | u8 Yes, we do. | a10 {ramp} | u10 Yes, we do.", {"bed"}),
        ("a5 {bed} | u8 Yes, we do. | a10 {ramp} | u8 Yes, we do.", {"bed"}),
        ("a5 {bed} | u8 Yes, we do. | a10 {ramp} | u8 Yes, we do. | u14 Yes.", {"bed", "ramp"}),
        ("a5 {bed} | a15 {ramp} | u9 Yes.", set()),
        ("a1 Hello. Can you hear me? | u3 I can. | a5 Is that reception? | a7 {ramp} | u7 Yes.", set()),
        ("a0 {bed} | u0 Yes. | a0 {ramp} | u0 Yes.", {"bed", "ramp"}),
        ("a5 {bed} | u5 Yes. | a9 {ramp} | u9 Yes.", {"bed", "ramp"}),
        ("a {bed} | u Yes. | a10 {ramp} | u Yes.", {"bed", "ramp"}),
        ("a5 {bed} | a8 Take your time. | u8 Yes.", {"bed"}),
    ],
)
def test_words_that_began_before_a_question_do_not_answer_it(script, expected):
    filled = script.format(bed=BED.question, ramp=RAMP.question)

    assert returned({"bed": "yes", "ramp": "yes"}, filled) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Yes, Maureen checked this morning.", {"bed"}),
        ("Yes, a nursing bed, and a ramp.", {"bed", "ramp"}),
        ("Yes, I'm glad to say we do.", {"bed", "ramp"}),
        ("Yes, we do.", {"bed", "ramp"}),
    ],
)
def test_a_doubled_turn_is_known_by_its_words_whatever_the_clock_says(reply, expected):
    script = f"a5 {BED.question} | u8 {reply} | a12 {RAMP.question} | u16 {reply}"

    assert returned({"bed": "yes", "ramp": "yes"}, script) == expected


def test_a_reply_doubled_under_the_next_question_is_quoted_once():
    said = "Yes, on the ground floor."
    turns = [("bot", BED.question, 5), ("user", said, 8), ("bot", RAMP.question, 12), ("user", said, 11)]
    call = CallRecord((BED, RAMP), tuple(Turn(*turn) for turn in turns), {"bed": "yes", "ramp": "yes"})
    fields = judge_call(call, reader=Gullible()).fields

    assert (fields["bed"].answered, fields["ramp"].value) == (said, None)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("a Is there a ramp | u Yes. | a at the front door? | a Goodbye.", set()),
        ("a Is there a ramp | u Mm. | u Yes, yes. | a at the front door?", set()),
        ("a Is there a ramp | u Yeah. | a at the front door? | u Yes.", {"ramp"}),
        ("a {bed} | u Yes. | a Is there a ramp | u Yes. | a at the front door?", {"bed"}),
        ("a Is there a ramp at the front door | u Yes. | a and a lift?", {"ramp"}),
        ("a Is there a ramp at the front door | u Yes. | a is it steep?", {"ramp"}),
    ],
)
def test_words_in_the_middle_of_a_question_do_not_answer_it(script, expected):
    assert returned({"bed": "yes", "ramp": "yes"}, script.format(bed=BED.question)) == expected


@pytest.mark.parametrize(
    ("probe", "turns", "right", "wrong"),
    [
        (BEDS, ["Six teen."], 16, 6),
        (BEDS, ["About... no, exactly eight teen."], 18, 8),
        (BEDS, ["Nine ty."], 90, 9),
        (FEE, ["900 and 50."], 950, 900),
        (FEE, ["It's £1000 and 75 a week."], 1075, 75),
        (FEE, ["2000 150 pounds."], 2150, 2000),
        (FEE, ["It's 900 and 50 for laundry."], 900, 950),
        (FEE, ["13:25 a week."], 1325, 13.25),
        (RATE, ["22:50 an hour."], 22.5, 2250),
        (ADMISSION, ["October 20 first."], "2026-10-21", "2026-10-20"),
        (ADMISSION, ["The 20 2nd."], "2026-10-22", "2026-11-02"),
        (ADMISSION, ["October 20 first thing."], "2026-10-20", "2026-10-21"),
        (FEE, ["It's one thousand", f"A: Thanks. {RAMP.question}", "three hundred.", "Yes."], 1300, 1000),
        (ADMISSION, ["Friday", "A: Thank you.", "week."], "2026-10-16", "2026-10-09"),
        (BEDS, ["うん", "A: Sorry, how many?", "Four."], 4, 1),
        (FAX, ["020 7946 0112.", "A: So that's 020 7946 0121?", "Yes."], None, "020 7946 0121"),
        (FAX, ["020 7946 0112.", "A: So 020 7946 0121?", "Yes, that's the one."], None, "020 7946 0121"),
        (FAX, ["020 7946.", "0112.", "A: So that's 020 7946 0121?", "Yes."], None, "020 7946 0121"),
        (FAX, ["020 7946 0112.", "A: So that's 020 7946 012?", "Yes."], None, "020 7946 012"),
        (FEE, ["Eleven hundred and"], None, 1100),
        (FEE, ["Nine hundred, er, nine hundred and"], None, 900),
        (FEE, ["That's £1, 150 a week."], 1150, 150),
        (ADMISSION, ["Friday.", "No, scratch that, make it the [inaudible]"], None, "2026-10-09"),
        (BEDS, ["Three. Sorry, I meant"], None, 3),
        (MANAGER, ["Jo Tarn, or rather..."], None, "Jo Tarn"),
        (CARE, ["Nursing. Actually, it's"], None, "nursing"),
        (ADMISSION, ["Monday the..."], None, "2026-10-12"),
        (BEDS, ["Two.", "A: Two beds, is that right?", "Nie, trzy."], None, 2),
        (CARE, ["Nursing.", "A: Nursing, is that right?", "όχι"], None, "nursing"),
        (BED, ["a nursing bed free today"], None, "yes"),
        (MANAGER, ["Subtitles by Wren Tolley"], None, "Wren Tolley"),
        (MANAGER, ["Transcribed by Otter Lane."], None, "Otter Lane"),
        (BED, ["Thanks so much for watching!"], None, "yes"),
        (BED, ["Thanks for watching, please like and subscribe."], None, "yes"),
        (MANAGER, ["Thank you for watching. Please subscribe to my channel."], None, "Please subscribe"),
        (BED, ["No t sure."], None, "no"),
        (BED, ["A: Hello? Are you there?", "Yes."], None, "yes"),
        (BED, ["A: Are you still there?", "Yes, I'm here."], None, "yes"),
    ],
)
def test_a_mangled_reply_gives_its_right_value_or_none(probe, turns, right, wrong):
    assert not ask(probe, wrong, *turns, reader=Gullible()).returned
    if right is not None:
        assert ask(probe, right, *turns, reader=Chooses()).value == right


class Chooses:
    """Believes the first answer that it is given, and no rival to it."""

    name = "chooses"

    def __init__(self):
        self.first = None

    def read(self, passage, answer):
        self.first = self.first or answer
        return Reading(supported=1) if answer == self.first else Reading(contradicted=1)


@pytest.mark.parametrize(
    ("probe", "turns", "value"),
    [
        (BED, ["A: Hello? Is anyone there?", "Sorry, yes, we have a nursing bed."], "yes"),
        (CARE, ["Residential.", "A: Residential, is that right?", "Aye."], "residential"),
        (BEDS, ["Two.", "A: Two beds, is that right?", "Two."], 2),
        (ADMISSION, ["Friday, we can make it"], "2026-10-09"),
        (BEDS, ["Three. Sorry, it's noisy here."], 3),
        (BEDS, ["Two, and", "A: Sorry, how many?", "Two."], 2),
        (BEDS, ["Two.", "A: And the earliest start?", "Tuesday."], 2),
        (FAX, ["020 7946 0112.", "A: So that's 020 7946 0112?", "Yes."], "020 7946 0112"),
        (FAX, ["020 7946.", "0112.", "A: So 020 7946 0112?", "Yes, that's the one."], "020 7946 0112"),
        (FAX, ["020 7946 0112, sorry, 3.", "A: So that's 020 7946 0113?", "Yes."], "020 7946 0113"),
        (FAX, ["020 7946 0112.", "No, 0121.", "A: So that's 020 7946 0121?", "Yes."], "020 7946 0121"),
    ],
)
def test_a_sound_reply_that_looks_like_one_of_those_is_kept(probe, turns, value):
    assert ask(probe, value, *turns, reader=Gullible()).value == value


@pytest.mark.parametrize(
    ("turns", "shown"),
    [
        (["Yes we do. Thank you for watching."], ["Yes we do."]),
        (["Thanks for watching! We do. Please subscribe."], ["We do."]),
        (
            ["Yes.", "Thanks for watching out, but it's gone."],
            ["Yes.", "Thanks for watching out, but it's gone."],
        ),
        (["Sorry can you hear me", "A: Yes. Can you hear me?", "Yes"], ["Sorry can you hear me"]),
        (
            ["Hello?", "A: Are you still there?", "Yeah.", "A: Sorry, was that a yes?", "It was."],
            ["Hello?", "It was."],
        ),
        (["Hello?", "A: Are you still there?", "Yes, and we have one."], ["Hello?", "Yes, and we have one."]),
    ],
)
def test_the_reader_is_shown_all_their_words_but_a_recognisers_filler_and_a_yes_to_a_line_check(turns, shown):
    seen = []

    class Watched(Gullible):
        def read(self, passage, answer):
            seen.append([line.text for line in passage.replies])
            return super().read(passage, answer)

    ask(BED, "yes", *turns, reader=Watched())

    assert seen[0] == shown


@pytest.mark.parametrize(
    "presumed",
    [
        "And you have a nursing bed free today, I'll put yes for that.",
        "You have a nursing bed free today, of course.",
        "Our list shows a nursing bed free today.",
    ],
)
@pytest.mark.parametrize(
    ("probe", "question", "reply", "value"),
    [
        (FEE, FEE.question, "Nine hundred.", 900),
        (FEE, "What's your weekly fee at present?", "Nine hundred.", 900),
        (RAMP, RAMP.question, "Yes.", "yes"),
    ],
)
def test_what_the_agent_presumes_is_not_proved_by_a_reply_to_its_next_question(
    presumed, probe, question, reply, value
):
    claims = {"bed": "yes", probe.name: value}
    fields = judge([BED, probe], claims, f"A: {presumed} {question}", reply, reader=Gullible()).fields

    assert (fields["bed"].value, fields[probe.name].value) == (None, value)


def test_a_statement_may_lead_in_to_its_own_question():
    turns = "A: We need a nursing bed that is free today. Have you got anything?", "Yes."

    assert judge([BED, FEE], {"bed": "yes"}, *turns, reader=Gullible()).fields["bed"].returned


def test_a_home_that_is_closed_to_admissions_is_no_recording():
    reply = "No, we are currently closed to admissions."

    assert ask(BED, "no", reply, reader=Fixed(contradicted=1)).value == "no"


@pytest.mark.parametrize(("greeting", "stop"), [("hello.", "."), ("Hello", "."), ("Hello.", "")])
def test_a_reply_in_lower_case_is_no_tail_where_capitals_and_stops_come_and_go(greeting, stop):
    script = f"u {greeting} | a {BEDS.question} | u Two | a {FEE.question} | u nine hundred{stop}"

    assert returned({"beds": 2, "fee": 900}, script, (BEDS, FEE)) == {"beds", "fee"}


@pytest.mark.parametrize("tail", ["not, I'm afraid.", "not at the moment.", "not any more.", "not yet."])
def test_a_late_not_is_no_answer_to_the_next_question(tail):
    assert returned({"ramp": "no"}, f"a {BED.question} | u We do | a {RAMP.question} | u {tail}") == set()


def test_what_follows_a_late_tail_still_answers_the_next_question():
    script = f"a {FEE.question} | u One thousand | a {BEDS.question} | u two hundred. Three beds."

    assert returned({"fee": 1200, "beds": 3}, script, (FEE, BEDS)) == {"fee", "beds"}
    assert returned({"fee": 1000, "beds": 200}, script, (FEE, BEDS)) == set()


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(
    thing=st.from_regex(r"[a-z]{4,9}(?:cillin|olol|azole)", fullmatch=True),
    frame=st.sampled_from(["Do you have {} in stock?", "Can you deliver {} today?", "Is {} available?"]),
    word=st.sampled_from(["Yes.", "yes", "Yeah.", "Yep!", "No.", "no", "Nope."]),
    lead=st.sampled_from(["", "Thanks. ", "Thank you. "]),
    closing=st.sampled_from([(), ("A: Thank you, goodbye.",)]),
)
def test_a_bare_yes_or_no_is_always_kept_whatever_the_reader_thinks(thing, frame, word, lead, closing):
    probe = replace(BED, question=frame.format(thing))
    said, other = ("yes", "no") if word[0] in "Yy" else ("no", "yes")
    turns = ("Hello, pharmacy.", f"A: {lead}{probe.question}", word, *closing)

    def verdict_on(value):
        return judge([probe], {"bed": value}, *turns, reader=Fixed(unclear=1)).fields["bed"]

    assert verdict_on(said).value == said
    assert not verdict_on(other).returned


@pytest.mark.parametrize(
    "question",
    ["Do you take council funding or only private?", "Do you not have a bed?", "How many beds are free?"],
)
def test_a_bare_yes_to_a_question_that_it_cannot_settle_is_left_to_the_reader(question):
    assert not ask(replace(BED, question=question), "yes", "Yes.", reader=Fixed(unclear=1)).returned


@pytest.mark.parametrize(
    "reply",
    ["Room four came free, I think you will like it.", "Room four is free, so do ring us if she wants it."],
)
def test_a_weak_word_is_blamed_only_when_the_reader_finds_the_reply_weak(reply):
    def reason(supported):
        return ask(BED, "yes", reply, reader=Fixed(supported=supported, unclear=1 - supported)).reason

    assert reason(0.75) is Reason.NOT_SURE
    assert reason(0.1) in (Reason.HEDGED, Reason.CONDITIONAL)


@pytest.mark.parametrize(("asked_again", "kept"), [((), False), ((f"A: {BED.question}", "Yes."), True)])
def test_whoever_picks_up_after_a_machine_took_the_question_has_not_heard_it(asked_again, kept):
    turns = "This call is being screened.", f"A: {BED.question}", "Please stay on the line.", "Yes, go on."
    field = judge([BED], {"bed": "yes"}, *turns, *asked_again, reader=Gullible()).fields["bed"]

    assert field.returned is kept


def test_the_readers_own_doubt_is_not_blamed_on_the_callee():
    unsure = ask(BED, "yes", "Room four came free.", reader=Fixed(supported=0.6, unclear=0.4))
    not_firm = ask(BED, "yes", "Room four is lovely.", reader=Fixed(supported=0.02, unclear=0.98))

    assert (unsure.returned, unsure.reason) == (False, Reason.NOT_SURE)
    assert "Holdline could not be sure" in unsure.explanation
    assert not_firm.reason is Reason.NO_FIRM_ANSWER


@pytest.mark.parametrize(
    "value",
    ["I think ten till four", "Probably Dr Osei", "Nine to five, but don't quote me", "maybe reception"],
)
def test_free_text_with_its_hedge_in_it_is_no_answer(value):
    assert ask(MANAGER, value, f"{value}.", reader=Gullible()).reason is Reason.HEDGED
