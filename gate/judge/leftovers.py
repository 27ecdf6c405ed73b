"""Answers that no question of the agent's accounts for. Returning either kind is opt-in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gate.judge.checks import asks_something_else, check
from gate.judge.claims import Claim
from gate.judge.fields import Finding, weigh
from gate.judge.locating.evidence import gather
from gate.judge.locating.likeness import shaped_like, topic
from gate.judge.locating.outline import Outline
from gate.judge.locating.passages import Passage
from gate.judge.reader.reading import Reader
from gate.judge.shortlist import CONSIDERED
from gate.judge.transcript.exchanges import Exchange
from gate.judge.transcript.speakers import Line
from gate.schema.records import CallRecord, Probe
from gate.schema.vocabulary import ProbeType, Reason, Verdict


def unclaimed(outline: Outline, findings: Mapping[str, Finding]) -> list[Exchange]:
    """The agent's questions about the subject that no probe accounts for."""
    passages = [f.passage for f in findings.values() if f.passage and f.verdict is not Verdict.UNATTRIBUTED]
    claimed = {exchange.position for passage in passages for exchange in passage.thread}
    return [
        exchange
        for exchange in outline.exchanges
        if exchange.questions
        and not (exchange.position in claimed or exchange.about_the_call or outline.follows_up(exchange))
    ]


def by_elimination(
    probe: Probe, claim: Claim, exchange: Exchange, call: CallRecord, outline: Outline, reader: Reader
) -> Finding | None:
    """One field and one question are left: does the reply, read against that question, give the value?"""
    passage = outline.passage(probe, exchange)
    if asks_something_else(passage) or not shaped_like(probe, exchange):
        return None
    as_asked = replace(passage, probe=replace(probe, question=exchange.questions[-1]), likeness=1.0)
    if _holds(as_asked, claim, call, reader):
        return Finding(Verdict.ATTRIBUTED, Reason.BY_ELIMINATION, passage)
    return None


def volunteered(probe: Probe, claim: Claim, call: CallRecord, outline: Outline) -> Passage | None:
    """Where the other end seems to have given this value unasked, set out as if it had been asked."""
    subject = topic(probe.question).union(*map(topic, probe.asks))
    spoken = [(exchange, line) for exchange in outline.exchanges for line in exchange.heard if line.may_prove]
    enough = max(len(topic(probe.question)) / 2 if probe.type is ProbeType.YES_NO else 1, 1)
    likely = [(e, line) for e, line in spoken if len(subject & topic(line.text) - topic(e.said)) >= enough]
    for exchange, line in reversed(likely[-CONSIDERED:]):
        passage = _as_if_asked(probe, exchange, line, outline.exchanges)
        if check(gather(passage, claim.value, call)).objection is None:
            return passage
    return None


def accept(passage: Passage, claim: Claim, call: CallRecord, reader: Reader) -> Finding | None:
    return (
        Finding(Verdict.ATTRIBUTED, Reason.VOLUNTEERED, passage)
        if _holds(passage, claim, call, reader)
        else None
    )


def _as_if_asked(probe: Probe, exchange: Exchange, line: Line, exchanges: Sequence[Exchange]) -> Passage:
    anchor = Exchange(
        exchange.position,
        [],
        exchange.replies[exchange.replies.index(line) :],
        probe.question,
        (probe.question,),
    )
    outline = Outline([probe], [anchor if other is exchange else other for other in exchanges])
    # A leading "yes" belongs to whatever was really asked, so the rules must not count it as plain.
    return replace(outline.passage(probe, anchor), likeness=0.84)


def _holds(passage: Passage, claim: Claim, call: CallRecord, reader: Reader) -> bool:
    evidence = gather(passage, claim.value, call)
    reading = reader.read(replace(passage, likeness=1.0), evidence.answer)
    return weigh(evidence, claim, reading, reader).verdict is Verdict.VERIFIED
