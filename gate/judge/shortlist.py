"""The passages worth reading for a probe, likeliest first. Reading is what costs time."""

from gate.judge.checks import named_options
from gate.judge.locating.evidence import Evidence, gather
from gate.judge.locating.likeness import SAME_WORDS, topic
from gate.judge.locating.outline import Outline
from gate.judge.values.text import rests_on_speech, unsaid
from gate.schema.records import CallRecord, Probe, Value
from gate.schema.vocabulary import ProbeType

CONSIDERED = 8
CANDIDATES = 3


def shortlist(
    probe: Probe, value: Value | None, call: CallRecord, outline: Outline
) -> list[tuple[float, Evidence]]:
    ranked = []
    for score, exchange in outline.candidates(probe)[:CONSIDERED]:
        passage = outline.passage(probe, exchange)
        if passage.likeness >= SAME_WORDS:
            return [(score, gather(passage, value, call))]
        evidence = gather(passage.alone, value, call)
        heard = " ".join(line.text for line in exchange.heard)
        score += 0.1 * bool(topic(heard) & topic(probe.question))
        score += 0.1 * any(not said.mention.implied for said in evidence.figures or ())
        score += 0.3 * holds_value(evidence)
        ranked.append((score, passage))
    best = sorted(ranked, key=lambda item: -item[0])[:CANDIDATES]
    return [(score, gather(passage, value, call)) for score, passage in best]


def holds_value(evidence: Evidence, *, directly: bool = False) -> bool:
    """Whether the reported value is in the passage at all; `directly` leaves out later turns."""
    probe = evidence.passage.probe
    if evidence.value is None or probe.type is ProbeType.YES_NO:
        return False
    if evidence.figures is not None:
        return bool(evidence.witness and not (directly and evidence.witness.statement.late))
    if probe.type is ProbeType.CHOICE:
        return (
            evidence.value in named_options(evidence)
            or sum(topic(option) <= topic(evidence.passage.anchor.said) for option in probe.options) > 1
        )
    speech = [statement.text for statement in evidence.statements if not (directly and statement.late)]
    return rests_on_speech(str(evidence.value), speech) and not unsaid(
        str(evidence.value), speech, probe.question
    )
