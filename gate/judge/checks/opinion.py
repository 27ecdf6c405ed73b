"""What the rules can say about a passage."""

from dataclasses import dataclass
from enum import IntEnum

from gate.judge.transcript import cues
from gate.judge.transcript.words import sentences, tidy
from gate.schema.vocabulary import Reason


class Trust(IntEnum):
    """How sure the reader must be is set by how well the rules like the answer."""

    PLAIN = 0  # The rules find the same answer by themselves.
    OPEN = 1  # They find nothing against it.
    DOUBTFUL = 2  # They see signs of a hedge, a condition or a change of mind.


@dataclass(frozen=True)
class Opinion:
    trust: Trust
    objection: Reason | None = None  # Final, whatever the reader makes of the passage.


def objecting(reason: Reason) -> Opinion:
    return Opinion(Trust.DOUBTFUL, reason)


def is_hedged(text: str) -> bool:
    return bool(cues.HEDGE.search(text) or cues.DISCLAIMER.search(text))


def weakness(text: str) -> Reason | None:
    """The way, if any, in which some words fall short of a firm answer."""
    if cues.CONDITION.search(text):
        return Reason.CONDITIONAL
    if is_hedged(text):
        return Reason.HEDGED
    return Reason.NO_FIRM_ANSWER if cues.UNSURE.search(text) else None


def stated_condition(replies: list[str]) -> str:
    for reply in replies:
        for sentence in sentences(tidy(reply)):
            if found := cues.CONDITION.search(sentence):
                only = sentence[: found.start()].lower().endswith("only ")
                return sentence[found.start() - len("only ") * only :].rstrip(".")
    return ""
