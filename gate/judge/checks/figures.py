"""The rules' opinion of a number, a date or a time of day."""

import re

from gate.judge.checks.disputes import going_back
from gate.judge.checks.opinion import Opinion, Trust, objecting
from gate.judge.locating.evidence import Evidence, Said
from gate.judge.transcript import cues
from gate.judge.transcript.polarity import NEGATION
from gate.judge.transcript.words import content
from gate.schema.vocabulary import WEEKDAYS, Reason

_DENIED = re.compile(r"(?i)\b(?:not|isn't|wasn't)(?: on| this| the)? $")
_A_BOUND = re.compile(
    r"(?i)\b(?:start(?:s|ing)? (?:from|at)|any\w+ from|between|(?:more|less) than|at least|upwards of) $"
)
_A_RATE = re.compile(r"(?i)^ (?:per|a|each) (\w+)")


def check_figure(evidence: Evidence) -> Opinion:
    figures = evidence.figures or ()
    giving = [said for said in figures if said.gives]
    if not giving:
        return objecting(Reason.NOT_SAID_BY_CALLEE)
    if any(not said.statement.late for said in giving):
        # The same figure in answer to another question does not make this answer firm.
        going_back_on = {line.index for line in going_back(evidence.passage)}
        giving = [s for s in giving if not s.statement.late or s.statement.line.index in going_back_on]
    if all(said.mention.loose for said in giving):
        return objecting(Reason.RANGE)
    last, rivals = giving[-1], set(evidence.rivals)
    *earlier, weakness = map(_weakness_of, giving)
    begun_again = weakness is Reason.AMBIGUOUS and all(said.statement is last.statement for said in giving)
    if weakness and (begun_again or all(earlier)):
        return objecting(weakness)
    after = [said for said in figures[figures.index(last) + 1 :] if said in rivals]
    if any(_narrows(last, said) for said in after):
        return objecting(Reason.DIFFERENT_ANSWER)
    if any(_corrects(last, said) for said in after) or all(_sideways(said, evidence) for said in giving):
        return Opinion(Trust.DOUBTFUL)
    heard = evidence.passage.heard
    simple = not (rivals or NEGATION.search(heard))
    return Opinion(Trust.PLAIN if simple and not all(said.mention.implied for said in giving) else Trust.OPEN)


def _weakness_of(said: Said) -> Reason | None:
    """A cut line after the figure, or a "not" before it."""
    if said.cut_off:
        return Reason.AMBIGUOUS
    before = said.statement.text[: said.mention.start]
    return Reason.DIFFERENT_ANSWER if _DENIED.search(before[-20:]) else None


def _sideways(said: Said, evidence: Evidence) -> bool:
    """Said in answer to something else, as a bound, or as a rate that nobody asked for."""
    before, after = said.statement.text[: said.mention.start], said.statement.text[said.mention.end :]
    probe, rate = evidence.passage.probe, _A_RATE.match(after)
    asked = f"{probe.question} {probe.unit} {evidence.passage.anchor.said}"
    other_rate = (
        rate
        and re.search(r"(?i)\b(?:per|total|altogether)\b", asked)
        and not content(rate[1]) <= content(asked)
    )
    return said.statement.late or bool(_A_BOUND.search(before[-20:]) or other_rate)


def _narrows(given: Said, later: Said) -> bool:
    """A bare weekday means the coming one only until the speaker says which they meant."""
    name = given.mention.words.lower()
    return name in WEEKDAYS and name in later.mention.words.lower() and not later.statement.late


def _corrects(given: Said, later: Said) -> bool:
    if later.statement is given.statement:
        return bool(
            cues.SELF_CORRECTION.search(later.statement.text[given.mention.end : later.mention.start])
        )
    # Another figure after a read-back or a "pardon?" is the better heard of the two.
    asked_again = not later.statement.late and later.statement.line.index > given.statement.line.index + 1
    return asked_again or bool(cues.SELF_CORRECTION.search(later.statement.text[: later.mention.start]))
