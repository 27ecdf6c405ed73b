"""Whether the reader supports the reported value, from one reading or, where that leaves doubt, from two."""

from dataclasses import replace
from math import sqrt

from gate.judge.checks import coming_back
from gate.judge.locating.evidence import Evidence
from gate.judge.locating.passages import Passage
from gate.judge.reader.reading import Reader, Reading
from gate.judge.transcript.exchanges import Exchange
from gate.judge.transcript.words import words
from gate.schema.vocabulary import ProbeType

SETTLED = 0.97
ROUTINE_WORDS = 12
_FLOOR = 1e-3  # No reading is so sure that it silences the other.


def for_and_against(evidence: Evidence, reading: Reading) -> tuple[float, float]:
    if evidence.passage.likeness == 1 and reading.not_asked < 0.5:
        reading = reading.if_asked
    if evidence.passage.probe.type is ProbeType.YES_NO and evidence.value == "no":
        # The reader is only ever asked about "yes", so a yes and a no cannot both pass.
        reading = replace(reading, supported=reading.contradicted, contradicted=reading.supported)
    if evidence.figures is not None and not evidence.witness:
        # It was asked about the figure that they did say.
        return 0.0, reading.supported if evidence.rivals else 0.0
    return reading.supported, reading.contradicted


def is_supported(evidence: Evidence, whole: Reading, needed: float, reader: Reader) -> bool:
    """Short answers to other questions can bury a quiet remark, or lend weight to a weak reply.

    So a reader that is not quite sure reads again without them, and the mean of the two odds must do too.
    That never saves an answer, as one of those short answers may be what undoes it.
    """
    first = for_and_against(evidence, whole)[0]
    if not needed <= first < SETTLED or (focused := _without_routine(evidence)) == evidence.passage:
        return first >= needed
    second = for_and_against(evidence, reader.read(focused, evidence.answer))[0]
    odds = sqrt(_odds(first) * _odds(second))
    return odds / (1 + odds) >= needed


def _without_routine(evidence: Evidence) -> Passage:
    back = set(coming_back(evidence))

    def is_routine(exchange: Exchange) -> bool:
        short = sum(len(words(line.text)) for line in exchange.heard) <= ROUTINE_WORDS
        return (
            bool(exchange.questions) and short and not (exchange.recap or back.intersection(exchange.heard))
        )

    return replace(evidence.passage, later=tuple(e for e in evidence.passage.later if not is_routine(e)))


def _odds(chance: float) -> float:
    return (chance + _FLOOR) / (1 - chance + _FLOOR)
