"""Judge one field. An answer is returned only when the rules and the reader both accept it."""

from dataclasses import dataclass, replace

from gate.judge.checks import (
    Opinion,
    Trust,
    asks_something_else,
    check,
    coming_back,
    disputed,
    going_back,
    in_their_own_words,
    is_bare,
    named_options,
    weakness,
)
from gate.judge.claims import Claim
from gate.judge.locating.evidence import Evidence, Said
from gate.judge.locating.likeness import LIKELY, SAME_WORDS, shaped_like
from gate.judge.locating.outline import Outline
from gate.judge.locating.passages import Passage
from gate.judge.reader.reading import Reader, Reading
from gate.judge.shortlist import CANDIDATES, holds_value, shortlist
from gate.judge.support import for_and_against, is_supported
from gate.judge.transcript import cues
from gate.judge.transcript.polarity import opening
from gate.judge.transcript.speakers import Line, refuses
from gate.judge.transcript.words import pattern
from gate.schema.records import CallRecord, Probe
from gate.schema.rules import allowed
from gate.schema.vocabulary import ProbeType, Reason, Verdict

# How sure the reader must be. Chosen on an author that it never learnt from: see docs/judge.md.
TO_VERIFY = {Trust.PLAIN: 0.7, Trust.OPEN: 0.8, Trust.DOUBTFUL: 0.9}
TO_VERIFY_UNAIDED = 0.85
TO_CONTRADICT = 0.95
TO_SAY_NEVER_ASKED = 0.95
TO_SAY_NOT_FIRM = 0.9
LEANS_TO_IT = 0.5  # From here up, the doubt is the reader's, whatever words the rules saw.
RIVALS = 2
_IN_CONTRAST = pattern("only|just|but")


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: Reason
    passage: Passage | None = None
    also: tuple[Line, ...] = ()  # Turns from later in the call on which the verdict rests.


def judge_field(probe: Probe, claim: Claim, call: CallRecord, outline: Outline, reader: Reader) -> Finding:
    readings: list[tuple[Evidence, Reading]] = []
    worth_reading = 1 if claim.value is None else CANDIDATES
    for _, evidence in shortlist(probe, claim.value, call, outline)[:worth_reading]:
        passage = evidence.passage
        if passage.likeness >= SAME_WORDS and (claim.value is None or not passage.replies):
            reading = Reading(unclear=1)  # Plainly asked, and there is nothing to read.
        elif is_bare(passage):
            said_yes = opening(passage.heard) == "yes"
            reading = Reading(supported=said_yes, contradicted=not said_yes)
        else:
            reading = reader.read(passage if passage.likeness == 1 else passage.alone, evidence.answer)
        readings.append((evidence, reading))
        if passage.likeness >= SAME_WORDS or reading.not_asked < 0.1:
            break
    if readings:
        evidence, reading = min(readings, key=lambda pair: pair[1].not_asked)
        passage = evidence.passage
        if (passage.likeness == 1 or reading.not_asked < 0.5) and not asks_something_else(passage):
            if _answers_for_another(passage, outline) or _figure_is_anothers(evidence, outline):
                return Finding(Verdict.ASKED_BUT_UNCLEAR, Reason.AMBIGUOUS, passage)
            return weigh(evidence, claim, _in_full(evidence, reading, reader), reader)
        answered = any(line.person for line in passage.replies) and claim.value is not None
        if answered and (reading.not_asked < TO_SAY_NEVER_ASKED or passage.likeness >= LIKELY):
            return Finding(Verdict.UNATTRIBUTED, Reason.OTHER_QUESTION, passage)
    for evidence, _ in readings:
        # They gave this very value when asked something of its kind, so it is not the agent's invention.
        if holds_value(evidence, directly=True) and shaped_like(probe, evidence.passage.anchor):
            return Finding(Verdict.UNATTRIBUTED, Reason.OTHER_QUESTION, evidence.passage)
    return Finding(Verdict.NEVER_ASKED, Reason.NOT_ASKED if claim.value is None else Reason.INVENTED)


def _answers_for_another(passage: Passage, outline: Outline) -> bool:
    """Asked about one doctor, they spoke only of another."""
    subject = outline.subjects.get(passage.probe.name)
    if opening(passage.heard) == "no" and _IN_CONTRAST.search(passage.heard):
        return False  # "No, only residential" is for the reader to weigh.
    return bool(
        subject and subject.names_another(passage.heard) and not subject.is_singled_out_in(passage.heard)
    )


def _figure_is_anothers(evidence: Evidence, outline: Outline) -> bool:
    """They said it only later, when the agent had turned to another, and did not name this one."""
    subject, witness = outline.subjects.get(evidence.passage.probe.name), evidence.witness
    if not (subject and witness and witness.statement.late):
        return False
    start, said_at = evidence.passage.anchor.position, witness.statement.line.index
    since = [one for one in outline.exchanges[start:] if one.agent and one.agent[0].index < said_at]
    return any(map(subject.is_left_in, since)) and not subject.is_singled_out_in(witness.statement.text)


def _in_full(evidence: Evidence, alone: Reading, reader: Reader) -> Reading:
    """The exchange alone showed whether other words put this question. The whole call shows the answer."""
    passage = evidence.passage
    if passage.likeness == 1 or evidence.value is None or not (passage.later or passage.opening):
        return alone
    if not passage.replies or is_bare(passage):
        return alone
    whole = reader.read(passage, evidence.answer)
    return (whole.if_asked if whole.not_asked < 0.5 else Reading(unclear=1)).asked_with(1 - alone.not_asked)


def weigh(evidence: Evidence, claim: Claim, reading: Reading, reader: Reader) -> Finding:
    """The question was asked: is the reported value the other end's last firm answer?"""
    passage = evidence.passage
    second_thoughts = going_back(passage)

    def unclear(reason: Reason) -> Finding:
        return Finding(Verdict.ASKED_BUT_UNCLEAR, reason, passage, second_thoughts)

    if not any(line.may_prove for line in passage.replies):
        machine = any(line.recording for exchange in passage.thread for line in exchange.replies)
        return unclear(Reason.RECORDING if machine else Reason.NO_REPLY)
    heard = passage.heard
    shortfall = Reason.REFUSED if refuses(heard) else weakness(heard)
    if claim.value is None:
        return unclear(shortfall or claim.problem or Reason.NON_ANSWER)

    opinion = check(evidence)
    supported, contradicted = for_and_against(evidence, reading)
    needed = _confidence_needed(evidence, opinion.trust)
    if opinion.objection is None and is_supported(evidence, reading, needed, reader):
        if _rival_reads_as_well(evidence, reader):
            return unclear(Reason.AMBIGUOUS)
        if not allowed(passage.probe, claim.value):
            return unclear(Reason.OUT_OF_RANGE)
        if evidence.witness:
            return Finding(Verdict.VERIFIED, Reason.CONFIRMED, passage, (evidence.witness.statement.line,))
        if (later := _proof_from_later(evidence, needed, reader)) is None:
            return unclear(shortfall or Reason.NOT_SURE)
        return Finding(Verdict.VERIFIED, Reason.CONFIRMED, passage, later)
    if opinion.objection is None and supported >= LEANS_TO_IT:
        return unclear(Reason.NOT_SURE)
    if contradicted >= TO_CONTRADICT and opinion.trust is not Trust.PLAIN and disputed(evidence):
        reason = (
            Reason.RETRACTED
            if second_thoughts or cues.LATE_CORRECTION.search(heard)
            else Reason.DIFFERENT_ANSWER
        )
        return Finding(Verdict.CONTRADICTED, reason, passage, second_thoughts or _last_words(evidence))
    if opinion.objection in (None, Reason.NOT_SAID_BY_CALLEE, Reason.DIFFERENT_ANSWER) and shortfall:
        return unclear(shortfall)
    if opinion.objection is Reason.DIFFERENT_ANSWER:
        return unclear(Reason.AMBIGUOUS)
    if opinion.trust is not Trust.DOUBTFUL and max(reading.unclear, contradicted) < TO_SAY_NOT_FIRM:
        return unclear(Reason.NOT_SURE)
    return unclear(opinion.objection or Reason.NO_FIRM_ANSWER)


def _proof_from_later(evidence: Evidence, needed: float, reader: Reader) -> tuple[Line, ...] | None:
    """The later words that made a weak reply firm. None if only words that can prove nothing did."""

    def proves(passage: Passage) -> bool:
        reading = reader.read(passage, evidence.answer)
        return is_supported(replace(evidence, passage=passage), reading, needed, reader)

    whole, own = evidence.passage, in_their_own_words(evidence)
    trimmed = (own.opening, own.lead_in, own.replies) != (whole.opening, whole.lead_in, whole.replies)
    if trimmed and not proves(own):
        return None
    if not whole.later or check(evidence.alone) == Opinion(Trust.PLAIN):
        return ()
    later = coming_back(replace(evidence, passage=own)) or tuple(
        own.afterwards if weakness(whole.heard) else ()
    )
    borrows = own.afterwards != whole.afterwards
    if not (later or borrows) or proves(own.alone):
        return ()
    return later if trimmed or not borrows or proves(own) else None


def _last_words(evidence: Evidence) -> tuple[Line, ...]:
    """Where the reply itself gave no other answer, the reader found it somewhere in the rest of the call."""
    return () if disputed(evidence.alone) else tuple(evidence.passage.afterwards)


def _confidence_needed(evidence: Evidence, trust: Trust) -> float:
    """No typed check stands behind a yes or no, so it needs more. Even a plain yes may be a mere nod."""
    passage = evidence.passage
    outright_no = opening(passage.heard) == evidence.value == "no" and passage.likeness >= LIKELY
    if passage.probe.type is ProbeType.YES_NO and not outright_no:
        return max(TO_VERIFY[trust], TO_VERIFY_UNAIDED)
    return TO_VERIFY[trust]


def _rival_reads_as_well(evidence: Evidence, reader: Reader) -> bool:
    """A reader that would accept another value from the same words has not told them apart."""
    if evidence.passage.probe.type is ProbeType.CHOICE:
        named = named_options(evidence)
        rivals = [option.replace("_", " ") for option in named if option != evidence.value]
    else:
        whole = [
            said for said in evidence.rivals if not (said.statement.late or _is_a_false_start(said, evidence))
        ]
        rivals = [said.mention.words for said in whole if said.mention.values]
    return any(
        reader.read(evidence.passage, rival).supported >= 0.5
        for rival in list(dict.fromkeys(rivals))[:RIVALS]
    )


def _is_a_false_start(said: Said, evidence: Evidence) -> bool:
    """The line cut them off in the very words with which they went on to give the value."""
    witness = evidence.witness
    return bool(
        witness
        and said.cut_off
        and said.statement.line.index < witness.statement.line.index
        and witness.mention.words.lower().startswith(said.mention.words.lower())
    )
