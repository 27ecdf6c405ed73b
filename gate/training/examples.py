"""Turn labelled calls into examples for the reader, in the very words that the judge will give it."""

import json
import random
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from gate.judge.claims import read_claim
from gate.judge.locating.evidence import Evidence, gather
from gate.judge.locating.outline import Outline
from gate.judge.locating.passages import Passage
from gate.judge.reader.premises import hypothesis, premise
from gate.judge.shortlist import holds_value, shortlist
from gate.judge.transcript.exchanges import Exchange, cut
from gate.judge.transcript.repairs import repaired
from gate.judge.transcript.speakers import hear
from gate.schema.parsing import parse_call
from gate.schema.records import CallRecord, Probe, Value
from gate.schema.vocabulary import ProbeType

CALLS = Path(__file__).parent / "calls"
LEFT_OUT = ("pairs-d", "about-the-call")
"""Two whole authors, on whose calls the thresholds are chosen."""
UNPAIRED_SHARE = 0.65  # Pairs teach more for their time.
SUPPORTED, UNCLEAR, CONTRADICTED, NOT_ASKED, ASKED = range(5)
"""The last is any of the first three: an exchange read alone does not show which."""
LABELS = {"established": SUPPORTED, "unclear": UNCLEAR, "contradicted": CONTRADICTED}


@dataclass(frozen=True)
class Example:
    premise: str
    hypothesis: str
    label: int


def labelled_calls(files: str = "*.jsonl", leave_out: Collection[str] = ()) -> Iterator[dict]:
    for path in sorted(CALLS.glob(files)):
        if path.stem not in leave_out:
            yield from map(json.loads, path.read_text(encoding="utf-8").splitlines())


def examples_of(data: dict, names: Collection[str], near: Collection[int] = ()) -> Iterator[Example]:
    """Those of the probes with these names. With `near`, only those turns are read besides the question's."""
    call = parse_call(data)
    chance = random.Random(call.id)
    outline = Outline(call.probes, cut(repaired(hear(call.transcript), call.transcript)))
    anchors = _anchors(call, data["truth"], outline)
    for probe in call.probes:
        truth, value = data["truth"][probe.name], read_claim(probe, call.result.get(probe.name)).value
        if value is None or probe.name not in names:
            continue
        if anchor := anchors.get(probe.name):
            passage = outline.passage(probe, anchor)
            if near:
                passage = _with_only(passage, near)
            if not passage.replies or (near and not _turns(passage.exchanges) & {*near}):
                continue
            evidence = gather(passage, value, call)
            for answer, label in _answers(evidence, LABELS[truth], chance):
                yield Example(premise(passage), hypothesis(probe.question, answer), label)
            if passage.likeness < 0.7 and passage.later and chance.random() < 0.3:
                yield Example(premise(passage.alone), hypothesis(probe.question, evidence.answer), ASKED)
            if passage.likeness < 0.7 and chance.random() < 0.15:
                yield from _unasked(call, probe, value, _without(call, passage), chance)
        elif truth in ("never_asked", "volunteered"):
            yield from _unasked(call, probe, value, outline, chance)


def _turns(exchanges: Iterable[Exchange]) -> set[int]:
    return {line.index for exchange in exchanges for line in (*exchange.agent, *exchange.replies)}


def _with_only(passage: Passage, turns: Collection[int]) -> Passage:
    return replace(passage, later=tuple(one for one in passage.later if _turns([one]) & {*turns}), opening=())


def _anchors(call: CallRecord, truth: dict[str, str], outline: Outline) -> dict[str, Exchange]:
    """The labels say that a question was asked, but not where: take the clear matches, best first."""
    waiting = {
        probe.name: [
            (score, evidence.passage.anchor)
            for score, evidence in shortlist(
                probe, read_claim(probe, call.result.get(probe.name)).value, call, outline
            )
        ]
        for probe in call.probes
        if truth[probe.name] in LABELS
    }
    anchors: dict[str, Exchange] = {}
    while waiting:
        margins = {}
        for name, ranked in waiting.items():
            taken = [anchor.position for anchor in anchors.values()]
            scores = sorted(
                ((score - 0.35 * (e.position in taken), e.position) for score, e in ranked), reverse=True
            )
            if scores:
                margins[name] = scores[0][0] - (scores[1][0] if len(scores) > 1 else 0), scores[0][1]
        if not margins or max(margins.values())[0] < 0.15:
            break
        name = max(margins, key=lambda name: margins[name])
        anchors[name] = outline.exchanges[margins[name][1]]
        del waiting[name]
    return anchors


def _answers(evidence: Evidence, label: int, chance: random.Random) -> Iterator[tuple[str, int]]:
    """The reported answer with its label and, where it was established, a rival that therefore was not."""
    probe, value = evidence.passage.probe, evidence.value
    if probe.type is ProbeType.YES_NO:
        yield "yes", label if value == "yes" or label == UNCLEAR else SUPPORTED + CONTRADICTED - label
        return
    if probe.type is not ProbeType.CHOICE and not holds_value(evidence):
        return  # A rule withholds these.
    yield evidence.answer, label
    if label != SUPPORTED:
        return
    rivals = [r.mention.words for r in evidence.rivals if not (r.statement.read_back or r.statement.late)]
    others = [option.replace("_", " ") for option in probe.options if option != value]
    heard = " ".join(line.text.lower() for line in evidence.passage.replies)
    if named := rivals or [option for option in others if option.lower() in heard]:
        yield chance.choice(named), CONTRADICTED
    elif others and (evidence.answer.lower() not in heard or chance.random() < 0.3):
        yield chance.choice(others), CONTRADICTED


def _without(call: CallRecord, passage: Passage) -> Outline:
    """The same call, had the agent skipped this question."""
    gone = _turns(passage.thread)
    kept = tuple(turn for index, turn in enumerate(call.transcript) if index not in gone)
    return Outline([passage.probe], cut(hear(kept)))


def _unasked(
    call: CallRecord, probe: Probe, value: Value, outline: Outline, chance: random.Random
) -> Iterator[Example]:
    ranked = shortlist(probe, value, call, outline)
    if not ranked and chance.random() < 0.5:
        ranked = shortlist(probe, value, call, Outline([probe], outline.exchanges))
    for _, evidence in ranked[:1]:
        if evidence.passage.replies:
            claim = hypothesis(probe.question, evidence.answer)
            yield Example(premise(evidence.passage.alone), claim, NOT_ASKED)


def all_examples(chance: random.Random, leave_out: Collection[str] = LEFT_OUT) -> Iterator[Example]:
    """A field that twins share is read once. Calls are sampled whole, so plain answers keep their share."""
    twins: dict[str, dict] = {}
    for data in labelled_calls(leave_out=leave_out):
        if "pair" in data or chance.random() < UNPAIRED_SHARE:
            first = twins.setdefault(data.get("pair", data["id"]), data)
            truth = data["truth"]
            yield from examples_of(
                data, [n for n in truth if first is data or first["truth"].get(n) != truth[n]]
            )
