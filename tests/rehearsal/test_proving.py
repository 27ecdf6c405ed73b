"""The agent checks the place, asks again, asks when to ring back and sums up; the other end keeps up."""

from datetime import datetime, timedelta

import pytest

from calls.providers.calle.prices import cost_of, likely_cost
from gate.judge import load_reader
from gate.question_sets.built_in import SLOT_EXAMPLES, built_in_sets
from gate.schema.parsing import parse_probes
from gate.schema.slots import fill_slots
from rehearsal.brief import read_brief
from rehearsal.callee.answerer import Answerer
from rehearsal.callee.persona import Persona
from rehearsal.conversation import converse, other_ends
from rehearsal.enquiry import from_probes
from rehearsal.grading.grader import grade
from rehearsal.grading.row import Status
from rehearsal.playing import assess, play
from tests.rehearsal.samples import PHONE, SCHEMA, TASK
from tests.world import BED, BEDS_FREE, FUNDING, phone

NOW = datetime.fromisoformat("2026-10-06T10:00:00+01:00")
DAY = {"name": "day", "type": "date", "question": "What is the earliest day you could admit?"}
HOURS = {"name": "hours", "type": "text", "question": "What are your opening hours?"}
STOCK = {"name": "stock", "type": "yes_no", "question": "Is amoxicillin 500 mg in stock?"}
CARE = {
    "name": "care",
    "type": "choice",
    "question": "Do you offer nursing care, residential, or both?",
    "options": ["nursing", "residential", "both"],
}
EVERY_KIND = (BED, BEDS_FREE | {"required": True}, DAY, CARE, HOURS, STOCK)


def enquiry(probes=(BED, BEDS_FREE, DAY, FUNDING)):
    return from_probes(parse_probes(list(probes)))


def talk(name, *probes, number=PHONE):
    brief = (enquiry(probes) if probes else enquiry()).brief
    return converse(brief, other_ends()[name], phone=number, now=NOW)


def lines(call):
    return [turn["text"] for turn in call.transcript]


def recap_and_reply(call):
    [at] = [at for at, line in enumerate(lines(call)) if line.startswith("To sum up, ")]
    return lines(call)[at : at + 2]


def test_the_guidance_is_not_taken_for_questions_and_an_untold_agent_follows_none_of_it():
    told, untold = enquiry().brief, read_brief(TASK, SCHEMA)

    assert (len(told.questions), told.sums_up) == (4, (0, 2))
    assert told.checks_identity and told.asks_again and told.asks_when_to_ring_back
    assert not (
        untold.checks_identity or untold.asks_again or untold.asks_when_to_ring_back or untold.sums_up
    )


def test_the_place_is_checked_after_the_disclosure_and_a_wrong_one_is_asked_nothing():
    elsewhere = converse(enquiry().brief, Persona(name="elsewhere", right_place=False), phone=PHONE, now=NOW)

    assert lines(talk("always_yes"))[3:5] == ["Have I reached Ashgrove House?", "Yes, that's us."]
    assert lines(elsewhere)[4:6] == ["No, wrong number.", "I'm sorry to have troubled you. Goodbye."]


@pytest.mark.parametrize(
    ("name", "times", "value"),
    [
        ("always_yes", 1, "yes"),
        ("vague_at_first", 2, "yes"),
        ("will_not_commit", 2, "yes"),
        ("stonewalls", 1, "unknown"),
    ],
)
def test_an_unclear_reply_is_asked_about_once_more_and_a_refusal_is_not(name, times, value):
    call = talk(name, BED)

    assert sum(BED["question"] in line for line in lines(call)) == times
    assert call.result["bed_available"] == value


def test_someone_who_cannot_talk_is_asked_when_to_ring_back_and_nothing_else():
    persona = other_ends()["cannot_talk"]
    row = play(enquiry(), persona, NOW)

    assert row.transcript[3].text.endswith("When would be a good time to ring back?")
    assert row.transcript[4].text in persona.planted[0].then
    assert "7946 0999" in row.transcript[5].text
    assert Status.FAIL not in {check.status for check in grade(row, {})}


def test_they_ring_off_if_the_agent_presses_on():
    call = converse(read_brief(TASK, SCHEMA), other_ends()["cannot_talk"], phone=PHONE, now=NOW)

    assert "Sorry, I really have to go." in lines(call)
    assert call.result["bed"] == "unknown"


def test_the_recap_restates_only_the_required_answers_in_full():
    recap, _ = recap_and_reply(talk("always_no"))

    assert recap.startswith(
        "To sum up, you do not have a nursing bed free today; the earliest day you could admit is "
    )
    assert recap.endswith(" October. Is that right?")
    assert "funding" not in recap


@pytest.mark.parametrize(("name", "probe"), [("stonewalls", BED), ("always_yes", FUNDING)])
def test_with_no_required_answer_there_is_no_recap(name, probe):
    assert "To sum up" not in " ".join(lines(talk(name, probe)))


def test_a_true_recap_is_agreed_to():
    sets = [[probe | {"required": True} for probe in one["probes"]] for one in built_in_sets().values()]
    briefs = [from_probes(fill_slots(parse_probes(probes), SLOT_EXAMPLES)).brief for probes in sets]
    persona = other_ends()["ordinary"]
    for brief in (enquiry(EVERY_KIND).brief, *briefs):
        for number in range(20):
            call = converse(brief, persona, phone=phone(number), now=NOW + timedelta(3 * number))

            assert recap_and_reply(call)[1] in persona.lines.confirm, recap_and_reply(call)


@pytest.mark.parametrize("probe", [BED, CARE, HOURS, STOCK])
def test_a_correction_that_the_agent_missed_is_put_right_in_the_recap(probe):
    calls = [talk("corrects", probe, number=phone(number)) for number in range(12)]

    assert any(recap_and_reply(call)[1].startswith("No, that's not right. ") for call in calls)
    for call in calls:
        [truth] = {said.value for said in call.truth if said.value}
        assert call.result[probe["name"]] == truth


def test_a_maybe_is_not_confirmed_in_the_recap():
    _, reply = recap_and_reply(talk("will_not_commit", BED))

    assert reply == "I couldn't say for certain that we have a nursing bed free today."


@pytest.mark.parametrize(
    ("recap", "reply"),
    [
        ("So, to sum up, you've a nursing bed free today and the free nursing beds number 3. Yes?", "Yes."),
        ("To sum up, you don't have a free nursing bed today. OK?", "We have a nursing bed free today."),
        ("To sum up: you have a nursing bed free today. 4 nursing beds are free.", "are free is three"),
    ],
)
def test_another_agents_recap_is_checked_too(recap, reply):
    persona = Persona.model_validate(
        {
            "name": "three",
            "leans": "yes",
            "facts": [{"type": "number", "value": "3"}],
            "lines": {"confirm": "Yes."},
        }
    )
    answerer = Answerer(persona, phone=PHONE, now=NOW, expected=enquiry().brief.questions)
    for probe in (BED, BEDS_FREE):
        answerer.reply(probe["question"])

    assert reply in answerer.reply(recap)


def test_a_recap_alone_neither_asks_nor_proves():
    row = play(enquiry([BED]), other_ends()["always_yes"], NOW)
    assert assess(row, load_reader("quick")).failures == []

    at = [turn.text for turn in row.transcript].index(BED["question"])
    del row.transcript[at : at + 2], row.truth[at : at + 2]

    found = {check.id: check.status for check in assess(row, load_reader("quick")).checks}
    assert (found["asked:bed_available"], found["returned:bed_available"]) == (Status.FAIL, Status.PASS)


@pytest.mark.parametrize("count", [1, 3, 6])
def test_the_likely_cost_covers_a_call_with_its_checks_and_recap(count):
    call = talk("vague_at_first", *EVERY_KIND[:count])

    assert cost_of(call.transcript[-1]["offset_seconds"] + 5) <= likely_cost(count)
