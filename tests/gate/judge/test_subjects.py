"""Questions that differ only by a name."""

from dataclasses import replace

import pytest

from gate import judge
from gate.judge.reader.reading import Reading
from gate.schema.parsing import MAX_PHRASE, parse_probes
from gate.schema.place_gaps import fill_place
from gate.schema.records import CallRecord, Options, Turn
from tests.gate.judge.calls import Gullible, record

[HERE] = parse_probes(
    [
        {
            "name": "here",
            "type": "yes_no",
            "question": "Does {place.name} still see patients at {place.address}?",
        }
    ]
)
DOCTORS = ["Dr Anita Rao", "Dr Ben Okafor", "Dr David Rao"]
PROBES = tuple(
    replace(
        fill_place(HERE, {"name": name, "address": "12 Mill Lane"}, longest_wording=MAX_PHRASE), name=f"d{at}"
    )
    for at, name in enumerate(DOCTORS)
)
ANITA, BEN, DAVID = (probe.question for probe in PROBES)


def proven(exchanges, reader):
    """The agent claims a yes for every doctor, and the weaker kinds of proof are allowed."""
    turns = [turn for asked, reply in exchanges for turn in (Turn("bot", asked), Turn("user", reply))]
    call = CallRecord(PROBES, tuple(turns), {probe.name: "yes" for probe in PROBES})
    result = judge.judge_call(call, Options(True, True), judge.load_reader(reader), quoted=False)
    return [name for name, field in zip(DOCTORS, result.fields.values(), strict=True) if field.returned]


@pytest.mark.parametrize("reader", ["quick", pytest.param("model", marks=pytest.mark.scores)])
@pytest.mark.parametrize(
    ("exchanges", "expected"),
    [
        ([(ANITA, "Yes."), (BEN, "No, he left."), (DAVID, "Yes, he does.")], [0, 2]),
        ([(ANITA, "Yes."), (BEN, "Yes.")], [0, 1]),
        ([(BEN, "Yes."), ("Does Dr Rao still see patients at 12 Mill Lane?", "Yes.")], [1]),
        ([(ANITA, "Hmm."), ("And Dr Okafor?", "Yes."), (DAVID, "Yes.")], [2]),
        ([(ANITA, "Yes, Dr Okafor does."), (DAVID, "Yes.")], [2]),
        ([(ANITA, "Yes."), (BEN, "Yes."), ("Does the other one still see patients there?", "Yes.")], [0, 1]),
    ],
    ids=["they differ", "one skipped", "a shared surname", "in short", "of another", "unnamed"],
)
def test_one_doctors_yes_never_answers_for_another(exchanges, expected, reader):
    assert proven(exchanges, reader) == [DOCTORS[at] for at in expected]


class Wary(Gullible):
    def read(self, passage, answer):
        return Reading(unclear=1) if passage.later else super().read(passage, answer)


@pytest.mark.parametrize(
    ("reply", "is_read"),
    [
        ("No, this surgery has closed.", True),
        ("We've moved out of Mill Lane.", True),
        ("No, he's retired.", False),
        ("Nope.", False),
    ],
)
def test_a_reply_that_may_be_about_the_whole_place_is_read_for_an_earlier_doctor(reply, is_read):
    call = record(PROBES, {"d0": "yes"}, f"A: {ANITA}", "Yes.", f"A: {BEN}", reply)

    assert judge.judge_call(call, reader=Wary(), quoted=False).fields["d0"].returned != is_read


@pytest.mark.scores
@pytest.mark.parametrize(
    ("reply", "stands"),
    [
        ("No, this surgery has closed.", False),
        ("We've moved out of Mill Lane.", False),
        ("The practice shut in March.", False),
        ("No, Mill Lane was sold last year.", False),
        ("That building's been knocked down.", False),
        ("No, retired last spring.", True),
        ("No, left ages ago.", True),
        ("No, moved to Leeds.", True),
        ("Yes, Tuesdays and Fridays.", True),
        ("Yes, but we're shut for lunch.", True),
    ],
)
def test_an_earlier_doctors_yes_falls_with_the_whole_place_and_not_with_a_colleague(reply, stands):
    assert proven([(ANITA, "Yes."), (BEN, reply)], "model").count(DOCTORS[0]) == stands
