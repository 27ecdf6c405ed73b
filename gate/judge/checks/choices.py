"""The rules' opinion of one option among several."""

from gate.judge.checks.opinion import Opinion, Trust, objecting
from gate.judge.locating.evidence import Evidence
from gate.judge.locating.likeness import topic
from gate.judge.transcript.polarity import NEGATION, opening
from gate.judge.transcript.words import words
from gate.schema.vocabulary import Reason


def named_options(evidence: Evidence) -> list[str]:
    """The options that the other end named in their own words."""
    speech = " ".join(statement.text for statement in evidence.statements if not statement.read_back)
    heard = topic(speech) | {*words(speech)}
    return [
        option for option in evidence.passage.probe.options if (topic(option) or {*words(option)}) <= heard
    ]


def check_choice(evidence: Evidence) -> Opinion:
    heard, named = evidence.passage.heard, set(named_options(evidence))
    if opening(heard) == str(evidence.value).lower():
        named.add(str(evidence.value))
    if evidence.value not in named:
        anchor = evidence.passage.anchor
        offered = [o for o in evidence.passage.probe.options if topic(o) and topic(o) <= topic(anchor.said)]
        agreed = any(statement.read_back for statement in evidence.statements)
        if evidence.value in offered and not anchor.questions and not agreed:
            return objecting(Reason.NOT_SAID_BY_CALLEE)  # Only the agent said it, and nobody agreed.
        return Opinion(Trust.DOUBTFUL if len(named) == 1 else Trust.OPEN)
    simple = len(named) == 1 and len(words(heard)) <= 6 and not NEGATION.search(heard) and "?" not in heard
    return Opinion(Trust.PLAIN if simple else Trust.OPEN)
