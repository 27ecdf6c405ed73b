"""Signs, found by rule, that the other end said something other than the reported value."""

from dataclasses import replace

from gate.judge.checks.choices import named_options
from gate.judge.locating.evidence import Evidence
from gate.judge.locating.likeness import topic
from gate.judge.locating.passages import Passage
from gate.judge.transcript import cues
from gate.judge.transcript.polarity import ANY_YES, NEGATION, agrees, opening
from gate.judge.transcript.speakers import Line
from gate.judge.values.text import unsaid
from gate.schema.vocabulary import ProbeType


def going_back(passage: Passage) -> tuple[Line, ...]:
    """Later turns that seem to return to this answer. They are quoted; the reader says what they mean."""
    subject = topic(passage.question) | topic(passage.heard)
    return tuple(
        line
        for exchange in passage.later
        for line in exchange.heard
        if (exchange.recap and not agrees(line.text))
        or (
            (topic(line.text) - topic(exchange.said)) & subject
            and (cues.LATE_CORRECTION.search(line.text) or cues.CORRECTION.search(line.text))
        )
    )


def _subject(evidence: Evidence) -> set[str]:
    return {*topic(f"{evidence.passage.question} {evidence.passage.heard} {evidence.answer}")}


def in_their_own_words(evidence: Evidence) -> Passage:
    """Without turns that can undo an answer but not prove one: side talk, a stranger's, a yes to a recap."""
    passage, subject, later = evidence.passage, _subject(evidence), []
    thread = {
        exchange.position: replace(exchange, replies=[line for line in exchange.replies if line.may_prove])
        for exchange in passage.thread
    }
    for exchange in passage.later:
        own = [
            line
            for line in exchange.heard
            if line.may_prove
            and not (exchange.recap and agrees(line.text) and not topic(line.text) & subject)
        ]
        later += [replace(exchange, replies=own)] if own or not exchange.heard else []
    anchor = thread[passage.anchor.position]
    opened = tuple(line for line in passage.opening if not line.unknown)
    if lead_in := passage.lead_in:
        lead_in = replace(lead_in, replies=[line for line in lead_in.replies if not line.unknown])
    passage = replace(passage, opening=opened, lead_in=lead_in)
    return replace(passage, thread=tuple(thread.values()), anchor=anchor, later=tuple(later))


def coming_back(evidence: Evidence) -> tuple[Line, ...]:
    """Later turns that may speak of this answer, to any effect."""
    subject = _subject(evidence)
    return tuple(
        line
        for exchange in evidence.passage.later
        for line in exchange.heard
        if exchange.recap
        or (topic(line.text) - topic(exchange.said)) & subject
        or cues.LATE_CORRECTION.search(line.text)
    )


def disputed(evidence: Evidence) -> bool:
    """To say "contradicted" accuses the agent, so the rules must see grounds for it too."""
    passage = evidence.passage
    heard = " ".join(statement.text for statement in evidence.statements if not statement.read_back)
    if passage.probe.type is ProbeType.YES_NO:
        against = (NEGATION, cues.NONE_LEFT) if evidence.value == "yes" else (ANY_YES,)
        other = any(sign.search(heard) for sign in against)
        return bool(other or opening(passage.heard) not in (None, evidence.value))
    if evidence.figures is not None:
        rivals = set(evidence.rivals)
        named = [said for said in evidence.figures if said.gives or said in rivals]
        return bool(named) and not named[-1].gives
    went_back = bool(cues.LATE_CORRECTION.search(heard) or cues.SELF_CORRECTION.search(passage.heard))
    if passage.probe.type is ProbeType.CHOICE:
        options = named_options(evidence)
        other_named = any(option != evidence.value for option in options)
        return went_back or other_named if evidence.value in options else other_named or bool(opening(heard))
    return went_back or bool(unsaid(str(evidence.value), [heard], passage.question))
