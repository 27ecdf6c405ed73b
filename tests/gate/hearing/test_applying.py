"""What the words of a second hearing do to a verdict. No sound is needed."""

from dataclasses import replace

import pytest

from gate.hearing.applying import NO_VALUE, apply_hearing, deciding_turns
from gate.hearing.records import Part, SecondHearing
from gate.judge import judge_call, load_reader
from gate.schema.records import FieldResult, OnlyIf, Probe
from gate.schema.vocabulary import ProbeType, Reason, Verdict
from tests.gate.judge.calls import ADMISSION, BED, BEDS, CARE, FEE, MANAGER, record

REFERRAL = Probe("referral", ProbeType.YES_NO, "Do you take new patients?")
HOURS = Probe("hours", ProbeType.TEXT, "What are your opening hours?")
STREET = Probe("street", ProbeType.TEXT, "What is your address?", contact_details=True)
TERMS = Probe("terms", ProbeType.TEXT, "How do new patients come to you?")


def heard(probe, claimed, reply, again, *, sureness=0.9, required=False, others=(), odds=()):
    reader = load_reader("model")
    call = record([probe], {probe.name: claimed}, f"A: {probe.question}", reply)
    result = judge_call(call, reader=reader)
    assert deciding_turns(result) == {1}
    hearing = SecondHearing((Part((1,), again, sureness, others, odds),))
    return apply_hearing(call, result, hearing, reader, required=required).fields[probe.name]


@pytest.mark.parametrize(
    ("probe", "claimed", "reply", "again"),
    [
        (BEDS, 15, "We have fifteen beds free.", "We have 15 beds free"),
        (FEE, 1250, "It's twelve fifty a week.", "It's £1,250 a week."),
        (BED, "yes", "Yeah, we do.", "Yes we do"),
        (BED, "no", "No, we're full.", "Nope, we are full."),
        (ADMISSION, "2026-10-08", "Thursday the eighth.", "Thursday, the 8th."),
        (HOURS, "eight thirty to five", "Eight thirty to five.", "830 to 5."),
        (CARE, "nursing", "Just nursing care here.", "Just nursing care, dear."),
        (MANAGER, "Katherine Example", "It's Katherine Example.", "It's Catherine Example."),
        (STREET, "32 Harbour Street", "It's 32 Harbour Street.", "It's 32 Harbor Street."),
        (STREET, "Grey Centre", "We're at Grey Centre.", "We're at Gray Center."),
    ],
)
def test_the_same_value_in_other_words_is_heard_twice(probe, claimed, reply, again):
    field = heard(probe, claimed, reply, again, required=True)

    assert (field.returned, field.heard) == (True, "twice")


@pytest.mark.parametrize(
    ("probe", "claimed", "reply", "again"),
    [
        (BEDS, 15, "We have fifteen beds free.", "We have fifty beds free."),
        (FEE, 1250, "It's 1250 pounds a week.", "It's 1,215 pounds a week."),
        (BED, "yes", "We can take someone today.", "We can't take someone today."),
        (REFERRAL, "yes", "Yes, without a referral.", "Yes, with a referral."),
        (ADMISSION, "2026-10-13", "The thirteenth of October.", "The 30th of October."),
        (CARE, "nursing", "We are nursing only.", "We are residential only."),
        (MANAGER, "Jan Example", "It's Jan Example.", "It's Joan Example."),
        (TERMS, "with a referral", "They come with a referral.", "They come without a referral."),
        (ADMISSION, "2026-10-09", "We can take her on Friday.", "We can't take her on Friday."),
        (BEDS, 15, "Fifteen.", "15, sorry, 50."),
        (BEDS, 15, "Fifteen.", "15 to 50."),
        (BEDS, 2, "Two beds, on floor three.", "Three beds, on floor three."),
        (BED, "yes", "Yes.", "Yes, probably."),
        (BED, "no", "We've got no beds today.", "We've got a bed today."),
    ],
)
def test_another_value_is_withheld_with_both_hearings(probe, claimed, reply, again):
    field = heard(probe, claimed, reply, again)

    assert (field.value, field.reason, field.heard) == (None, "misheard", None)
    assert field.answered and field.heard_again and "heard_again" not in field.as_json()


@pytest.mark.parametrize(
    ("again", "sureness"), [("", 0), ("We have, um, beds free.", 0.9), ("We have fifty beds free.", 0.1)]
)
def test_no_value_leaves_it_heard_once_unless_two_are_required(again, sureness):
    stands, required = (
        heard(BEDS, 15, "We have fifteen beds free.", again, sureness=sureness, required=required)
        for required in (False, True)
    )

    assert (stands.value, stands.heard, stands.hearing_note) == (15, "once", NO_VALUE)
    assert (required.value, required.reason) == (None, "heard_once")


@pytest.mark.parametrize(
    ("best", "others", "ending"),
    [
        ("fifty", ("sixty", "fifteen"), (15, "once")),
        ("fifty", ("sixty", "um"), (None, None)),
        ("um", ("fifteen",), (15, "once")),
        ("fifteen", ("fifty",), (15, "twice")),
    ],
)
def test_a_lesser_guess_can_spare_an_answer_but_not_confirm_it(best, others, ending):
    said = "We have {} beds free.".format
    field = heard(BEDS, 15, said("fifteen"), said(best), others=tuple(map(said, others)))

    assert (field.value, field.heard or None) == ending


@pytest.mark.parametrize(
    ("best", "other", "odds", "heard_again"),
    [
        ("fifty", "fifteen", 0.05, "fifty"),
        ("fifty", "fifteen", 0.5, None),
        ("um", "fifty", 0.5, "fifty"),
        ("um", "fifty", 0.05, None),
    ],
)
def test_each_guess_counts_by_its_chance_and_the_one_that_withholds_is_shown(best, other, odds, heard_again):
    said = "We have {} beds free.".format
    field = heard(BEDS, 15, said("fifteen"), said(best), others=(said(other),), odds=(odds,))

    assert (field.value, field.heard_again) == (
        (None, said(heard_again)) if heard_again else (15, said(best))
    )


def test_it_never_releases_an_answer():
    reader = load_reader("quick")
    call = record([BEDS], {"beds": 50}, f"A: {BEDS.question}", "We have fifteen beds free.")
    result = judge_call(call, reader=reader)
    hearing = SecondHearing((Part((1,), "We have fifty beds free.", 1),))

    assert not result.fields["beds"].returned
    assert apply_hearing(call, result, hearing, reader) == result


def test_a_misheard_no_stops_ruling_out_the_next_question():
    reader, beds = load_reader("quick"), replace(BEDS, only_if=OnlyIf("bed", "yes"))
    call = record([BED, beds], {"bed": "no"}, f"A: {BED.question}", "No, we don't.")
    result = judge_call(call, reader=reader)
    hearing = SecondHearing((Part((1,), "Yes, we do.", 1),))

    assert result.fields["beds"].reason == "not_applicable"
    assert apply_hearing(call, result, hearing, reader).fields["beds"].reason == "not_asked"


def test_its_words_are_redacted():
    field = heard(BEDS, 2, "We have two beds.", "We have two beds, since Mrs Harriet Blenkinsop died.")

    assert field.heard == "twice" and "Blenkinsop" not in field.heard_again


def test_a_verb_that_was_not_made_out_neither_agrees_nor_differs():
    for claimed, verb in (("yes", "can"), ("no", "can't")):
        field = heard(BED, claimed, f"We {verb} take someone today.", "We current take someone today.")
        assert (field.value, field.heard) == (claimed, "once")


def test_their_own_words_count_though_a_read_back_adds_to_them():
    reader, room = load_reader("model"), Probe("room", ProbeType.TEXT, "Which room is it?")
    turns = (f"A: {room.question}", "Room fifteen.", "A: Room fifteen, east wing, is that right?", "Yes.")
    call = record([room], {"room": "Room fifteen, east wing"}, *turns)
    field = FieldResult(Verdict.VERIFIED, Reason.CONFIRMED, "", call.result["room"], answered_turns=(1, 3))
    result = replace(judge_call(call, reader=reader), fields={"room": field})

    def again(words):
        hearing = SecondHearing((Part((1,), words, 1), Part((3,), "Yes", 1)))
        return apply_hearing(call, result, hearing, reader).fields["room"]

    assert (again("Room 15, yeah.").heard, again("Room 50.").reason) == ("twice", "misheard")


@pytest.mark.parametrize(
    ("parts", "value"),
    [
        ((Part((1,), "Fifty.", 0.95), Part((3,), "", 0)), None),
        ((Part((1,), "Fifty.", 0.95),), None),
        ((Part((1,), "Fifty.", 0.95, ("Fifteen.",)),), 15),
        ((Part((1,), "Fifty.", 0.95, ("Fifteen.",), (0.5,)), Part((3,), "Yes.", 1, ("Yeah.",) * 4)), 15),
    ],
)
def test_a_yes_that_was_not_heard_changes_nothing_about_the_figure(parts, value):
    reader, turns = load_reader("model"), ("Fifteen.", "A: Just to confirm, fifteen beds?", "Yes.")
    call = record([BEDS], {"beds": 15}, f"A: {BEDS.question}", *turns)
    result = judge_call(call, reader=reader)
    assert deciding_turns(result) == {1, 3}

    assert apply_hearing(call, result, SecondHearing(parts), reader).fields["beds"].value == value
