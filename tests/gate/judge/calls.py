"""Small calls for tests. A turn that starts "A: " is our agent's; the rest are the other end's."""

from datetime import datetime
from pathlib import Path

from gate.judge import judge_call, load_reader
from gate.judge.reader.reading import Reading
from gate.schema.records import CallRecord, Options, Probe, Turn
from gate.schema.vocabulary import ProbeType

HELD_OUT = Path(__file__).parents[1] / "calls"
TUESDAY = datetime.fromisoformat("2026-10-06T10:00:00+01:00")

BED = Probe("bed", ProbeType.YES_NO, "Do you have a nursing bed free today?")
BEDS = Probe("beds", ProbeType.NUMBER, "How many beds are free?", unit="beds")
FEE = Probe("fee", ProbeType.NUMBER, "What is the weekly fee?", unit="GBP")
ADMISSION = Probe("admission", ProbeType.DATE, "What is the earliest day you could admit?")
MANAGER = Probe("manager", ProbeType.TEXT, "Who is the manager?")
CARE = Probe(
    "care",
    ProbeType.CHOICE,
    "Do you offer nursing care, residential, or both?",
    options=("nursing", "residential", "both"),
)


class Gullible:
    """Believes every answer, so that whatever is withheld was withheld by the rules alone."""

    name = "gullible"

    def read(self, passage, answer):
        return Reading(supported=1)


def record(probes, result, *turns, **extra):
    transcript = tuple(Turn("bot", t[3:]) if t.startswith("A: ") else Turn("user", t) for t in turns)
    return CallRecord(tuple(probes), transcript, result, **{"called_at": TUESDAY} | extra)


def judge(probes, result, *turns, reader=None, **options):
    return judge_call(record(probes, result, *turns), Options(**options), reader or load_reader("quick"))


def ask(probe, claimed, *replies, reader=None):
    """The field, when the agent puts the probe's own question and these turns follow."""
    result = judge([probe], {probe.name: claimed}, f"A: {probe.question}", *replies, reader=reader)
    return result.fields[probe.name]
