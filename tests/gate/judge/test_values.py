"""The typed checks, with a reader that believes everything: each refusal here is a rule's."""

from dataclasses import replace

import pytest

from gate.judge import judge_call
from gate.judge.reader.reading import Reading
from gate.schema.records import Probe
from gate.schema.vocabulary import ProbeType, Reason
from tests.gate.judge.calls import ADMISSION, BEDS, FEE, MANAGER, Gullible, ask, record

WAIT = Probe("wait", ProbeType.NUMBER, "How many days is the wait?", unit="days")
VISIT = Probe("visit", ProbeType.NUMBER, "How long is a visit?", unit="minutes")
HOURS = Probe("hours", ProbeType.TEXT, "What are your opening hours?")
CLOSING = Probe("closing", ProbeType.TEXT, "What time do you close?")
OPENING = Probe("opening", ProbeType.TEXT, "What time do you open?")
CUT_OFF = Probe("cut_off", ProbeType.TEXT, "By what time must we order?")
DISTANCE = Probe("distance", ProbeType.NUMBER, "How far are you from the station?", unit="miles")
DETAIL = Probe("detail", ProbeType.TEXT, "Where should we send it?", contact_details=True)

# The probe, what was said, a value that it gives, and a tempting one that it does not.
SAID = [
    (FEE, "Twelve fifty a week.", 1250, 12),
    (FEE, "One thousand, two hundred and ten pounds.", 1210, 1000),
    (FEE, "£1,250.50", 1250.5, 1250),
    (FEE, "Twenty-three pounds eighty.", 23.8, 2380),
    (FEE, "One, one, nine, five.", 1195, 1),
    (FEE, "Five thousand two hundred a month, so twelve hundred a week.", 1200, 5200),
    (FEE, "It's for hundred.", 400, 100),
    (FEE, "Two and a half grand.", 2500, 2.5),
    (FEE, "One and a quarter thousand.", 1250, 1000),
    (FEE, "550 thousand", 550000, 550),
    (FEE, "A tenner.", 10, 1),
    (DISTANCE, "Half a mile.", 0.5, 1),
    (DISTANCE, "A mile and a half.", 1.5, 1),
    (WAIT, "It takes a week.", 7, 1),
    (WAIT, "The wait is a fortnight.", 14, 2),
    (BEDS, "They come in twenty-fours.", 24, 20),
    (BEDS, "Thirteen.", 13, 30),
    (BEDS, "Half a dozen.", 6, 12),
    (BEDS, "None at all.", 0, 1),
    (BEDS, "ate", 8, 80),
    (BEDS, "won, yeah", 1, 0),
    (WAIT, "Fortnight.", 14, 2),
    (BEDS, "185.", 185, 85),
    (WAIT, "Three weeks.", 21, 3),
    (WAIT, "A fortnight.", 14, 2),
    (WAIT, "Minus two.", -2, 2),
    (VISIT, "An hour and a half.", 90, 60),
    (VISIT, "Three quarters of an hour.", 45, 3),
    (ADMISSION, "Tomorrow morning.", "2026-10-07", "2026-10-06"),
    (ADMISSION, "The day after tomorrow.", "2026-10-08", "2026-10-07"),
    (ADMISSION, "Thursday.", "2026-10-08", "2026-10-15"),
    (ADMISSION, "Monday first thing.", "2026-10-12", "2026-11-01"),
    (ADMISSION, "Thursday of next week.", "2026-10-15", "2026-10-08"),
    (ADMISSION, "A week on Friday.", "2026-10-16", "2026-10-09"),
    (ADMISSION, "The second.", "2026-11-02", "2026-10-02"),
    (ADMISSION, "January the twenty-first.", "2027-01-21", "2026-01-21"),
    (ADMISSION, "In five working days.", "2026-10-13", "2026-10-11"),
    (ADMISSION, "This day week.", "2026-10-13", "2026-10-06"),
    (ADMISSION, "This day fortnight.", "2026-10-20", "2026-10-13"),
    (ADMISSION, "This time next week.", "2026-10-13", "2026-10-06"),
    (ADMISSION, "The Monday after.", "2026-10-19", "2026-10-12"),
    (ADMISSION, "The Monday after would suit.", "2026-10-19", "2026-10-12"),
    (ADMISSION, "Monday after the ward round.", "2026-10-12", "2026-10-19"),
    (ADMISSION, "Friday, after she's been assessed.", "2026-10-09", "2026-10-16"),
    (ADMISSION, "Thursday, after that we're full.", "2026-10-08", "2026-10-15"),
    (ADMISSION, "Thursday after breakfast.", "2026-10-08", "2026-10-15"),
    (ADMISSION, "The Monday after the twentieth.", "2026-10-26", "2026-10-20"),
    (ADMISSION, "The Monday after the nineteenth.", "2026-10-26", "2026-10-19"),
    (ADMISSION, "The Monday after Christmas.", "2026-12-28", "2026-10-19"),
    (ADMISSION, "The Friday before Christmas Day.", "2026-12-18", "2026-10-09"),
    (ADMISSION, "The Monday after Thanksgiving, the thirtieth of November.", "2026-11-30", "2026-10-19"),
    (ADMISSION, "The nineteenth, that's a Monday.", "2026-10-19", "2026-10-12"),
    (ADMISSION, "October the twenty-second, which is the Thursday.", "2026-10-22", "2026-10-08"),
    (ADMISSION, "Give us twenty minutes.", "2026-10-06", "2026-10-20"),
    (ADMISSION, "3/11.", "2026-11-03", "2027-03-11"),
    (CLOSING, "Six.", "6 pm", "6 am"),
    (CLOSING, "Eleven on a Saturday.", "11 am", "1 pm"),
    (CLOSING, "Nine in the morning, we're nights only.", "9 am", "9 pm"),
    (OPENING, "Eight.", "8 am", "8 pm"),
    (OPENING, "Two, we're afternoons only.", "2 pm", "2 am"),
    (OPENING, "Evening six o'clock.", "6 pm", "6 am"),
    (CUT_OFF, "Morning 9:30 only.", "09:30", "21:30"),
    (CUT_OFF, "Good morning, nine at night.", "21:00", "09:00"),
    (CUT_OFF, "Tomorrow night by ten.", "10 pm", "10 am"),
    (HOURS, "From 9 a.m. right up to 9 p.m.", "09:00-21:00", "09:00-17:00"),
    (HOURS, "Every day except Sunday, seven to eleven.", "Mon-Sat 7am-11pm", "Daily 7am-11pm"),
    (HOURS, "Nine to five, weekdays apart from Friday.", "Mon-Thu 9am-5pm", "Mon-Fri 9am-5pm"),
    (CLOSING, "Half six.", "6:30 pm", "6 pm"),
    (CLOSING, "Quarter to six.", "17:45", "6:15 pm"),
    (CLOSING, "Nine in the evening.", "9 pm", "9 am"),
    (
        HOURS,
        "Nine till six weekdays, and Saturday nine till one.",
        "Mon-Fri 9am-6pm, Sat 9am-1pm",
        "Mon-Sat 9am-6pm",
    ),
    (HOURS, "nine too six", "9am-6pm", "9am-2pm"),
    (HOURS, "Half eight to five thirty.", "8:30am-5:30pm", "8:30am-5:30pm Monday to Friday"),
    (HOURS, "We're nine to five, the other shop's till ten.", "9am-5pm", "9am-10pm"),
    (HOURS, "Nine to nine, and ten to six on weekends.", "9am-9pm, weekends 10am-6pm", "Weekends 9am-9pm"),
    (HOURS, "Eight to six but Fridays we shut at one.", "8am-6pm, Fridays until 1pm", "Fridays 8am-6pm"),
    (ADMISSION, "Thursday'd be the earliest.", "2026-10-08", "2026-10-09"),
    (MANAGER, "Just ask for Priya.", "Priya", "Priya Raman, clinical lead"),
    (MANAGER, "Doctor Okafor.", "Dr. Okafor", "Dr. Okoro"),
    (MANAGER, "Catherine, that's K A T H E R I N E.", "Katherine", "Catherine"),
    (MANAGER, "Annamma. Double N, double M.", "Annamma", "Anama"),
    (DETAIL, "Oh one six one, four nine six, double oh two seven.", "0161 496 0027", "0161 496 0072"),
    (DETAIL, "It's D as in David, K as in king, seven seven one four.", "DK7714", "DK771"),
    (DETAIL, "Office at elm house dot example.", "office@elmhouse.example", "office@elm.example"),
    (DETAIL, "Intake at elm dash house dot example.", "intake@elm-house.example", "intake@elmhouse.example"),
    (DETAIL, "Anil at the rate elm dot example.", "anil@elm.example", "anil@rate.example"),
    (DETAIL, "Sara, full stop, Quill, at elm dot example.", "sara.quill@elm.example", "quill@elm.example"),
    (DETAIL, "Two one two, five five five, oh one hundred.", "212-555-0100", "212-555-0101"),
    (DETAIL, "P O three, five A B.", "PO3 5AB", "PO3 5AD"),
    (DETAIL, "Bay X five.", "Bay X5", "Bay S5"),
    (DETAIL, "Q, zed, eight one.", "QZ81", "QS81"),
    (DETAIL, "Elm Surgicals Private Limited.", "Elm Surgicals Pvt Ltd", "Elm Surgicals Inc"),
    (DETAIL, "Four eighteen Tolland Avenue.", "418 Tolland Ave", "18 Tolland Avenue"),
]


@pytest.mark.parametrize(("probe", "reply", "given", "tempting"), SAID)
def test_only_the_value_that_was_said_passes(probe, reply, given, tempting):
    assert ask(probe, given, reply, reader=Gullible()).value == given
    assert not ask(probe, tempting, reply, reader=Gullible()).returned


@pytest.mark.parametrize(
    ("probe", "claimed", "reply", "reason"),
    [
        (BEDS, 5, "Five or six.", Reason.RANGE),
        (WAIT, 20, "Anything from ten to twenty.", Reason.RANGE),
        (ADMISSION, "2026-10-08", "Thursday or Friday.", Reason.RANGE),
        (ADMISSION, "2026-10-09", "Friday the tenth.", Reason.DIFFERENT_ANSWER),
        (ADMISSION, "2026-10-19", "The Monday after Easter.", Reason.NOT_SAID_BY_CALLEE),
        (ADMISSION, "2026-10-09", "The Friday before the bank holiday.", Reason.NOT_SAID_BY_CALLEE),
        (FEE, 140, "One forty-", Reason.AMBIGUOUS),
        (MANAGER, "Not stated during the call", "Not stated.", Reason.NON_ANSWER),
        (BEDS, "two-ish", "Two.", Reason.WRONG_TYPE),
        (replace(FEE, maximum=2000), 2380, "2380.", Reason.OUT_OF_RANGE),
        (replace(ADMISSION, days=("monday", "friday")), "2026-10-10", "Saturday.", Reason.OUT_OF_RANGE),
    ],
)
def test_a_value_that_is_no_single_firm_possible_answer_is_withheld(probe, claimed, reply, reason):
    field = ask(probe, claimed, reply, reader=Gullible())

    assert (field.value, field.reason) == (None, reason)


def test_the_agents_figure_counts_only_once_they_agree_to_it():
    def after(reply):
        return ask(FEE, 1300, "Let me look.", "A: Is that still thirteen hundred?", reply, reader=Gullible())

    assert after("That's right.").value == 1300
    assert not after("I never see the fees.").returned


def test_a_figure_cut_in_two_by_the_recogniser_is_one_figure():
    assert ask(FEE, 1240, "twelve hundred and", "forty", reader=Gullible()).value == 1240
    assert not ask(FEE, 1200, "twelve hundred and", "forty", reader=Gullible()).returned


def test_a_figure_that_the_line_cut_is_no_rival_to_the_whole_one():
    turns = "One forty-", "A: Sorry, could you say that again?", "One forty-five."

    assert ask(FEE, 145, *turns, reader=Gullible()).value == 145
    assert not ask(FEE, 140, *turns, reader=Gullible()).returned


def test_a_weekday_that_does_not_fit_the_date_leaves_both_in_doubt():
    for day in ("2026-10-19", "2026-10-13", "2026-10-20"):
        assert not ask(ADMISSION, day, "The nineteenth, that's a Tuesday.", reader=Gullible()).returned


class Believing:
    """Believes just one answer, so that no rival stands in its way."""

    name = "believing"

    def __init__(self, words):
        self.words = words

    def read(self, passage, answer):
        return Reading(supported=1) if answer == self.words else Reading(unclear=1)


@pytest.mark.parametrize(
    ("probe", "claimed", "reply", "words", "passes"),
    [
        (ADMISSION, "2026-10-17", "Not this Saturday but the one after.", "the one after", True),
        (
            ADMISSION,
            "2026-10-21",
            "The slot on the fourteenth has gone, so the one after.",
            "the one after",
            False,
        ),
        (WAIT, 7, "We do three rounds a week.", "a week", False),
        (WAIT, 7, "Ward three is a week.", "a week", True),
    ],
)
def test_words_that_name_a_value_only_in_some_company(probe, claimed, reply, words, passes):
    assert ask(probe, claimed, reply, reader=Believing(words)).returned is passes


def test_a_numeric_date_is_read_the_way_the_place_writes_it():
    call = record(
        [ADMISSION], {"admission": "2026-11-03"}, f"A: {ADMISSION.question}", "11/3.", locale="en-US"
    )

    assert judge_call(call, reader=Gullible()).fields["admission"].returned


def test_a_relative_date_proves_nothing_without_the_time_of_the_call():
    call = record(
        [ADMISSION], {"admission": "2026-10-07"}, f"A: {ADMISSION.question}", "Tomorrow.", called_at=None
    )

    assert not judge_call(call, reader=Gullible()).fields["admission"].returned
