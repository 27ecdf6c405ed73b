"""The rules' own opinion of a passage, formed without the reader."""

from gate.judge.checks.choices import check_choice, named_options
from gate.judge.checks.disputes import (
    coming_back,
    disputed,
    going_back,
    in_their_own_words,
)
from gate.judge.checks.figures import check_figure
from gate.judge.checks.free_text import check_text
from gate.judge.checks.hearing import (
    denies_the_recap,
    ends_in_a_garble,
    ends_in_mid_correction,
    in_another_script,
)
from gate.judge.checks.opinion import Opinion, Trust, objecting, stated_condition, weakness
from gate.judge.checks.yes_no import check_yes_no, is_bare
from gate.judge.locating.evidence import Evidence
from gate.judge.locating.likeness import SAME_WORDS, names_something_else
from gate.judge.locating.passages import Passage
from gate.judge.transcript.words import words
from gate.schema.vocabulary import ProbeType, Reason

__all__ = [
    "Opinion",
    "Trust",
    "asks_something_else",
    "check",
    "coming_back",
    "disputed",
    "going_back",
    "in_their_own_words",
    "is_bare",
    "named_options",
    "stated_condition",
    "weakness",
]

PLAIN_WORDS = 12  # In a longer reply there is room for a turn that the rules would miss.


def check(evidence: Evidence) -> Opinion:
    passage = evidence.passage
    heard = passage.heard
    if (
        passage.crowded
        or in_another_script(passage)
        or ends_in_a_garble(evidence)
        or ends_in_mid_correction(passage)
    ):
        return objecting(Reason.AMBIGUOUS)
    if denies_the_recap(passage):
        return objecting(Reason.RETRACTED)
    if passage.probe.type is ProbeType.YES_NO:
        opinion = check_yes_no(evidence)
    elif evidence.figures is not None:
        opinion = check_figure(evidence)
    elif passage.probe.type is ProbeType.CHOICE:
        opinion = check_choice(evidence)
    else:
        opinion = check_text(evidence)
    trust = opinion.trust
    # "I'll have to check" stops mattering once they have been away and come back.
    weak = weakness(heard)
    if weak is Reason.NO_FIRM_ANSWER and len(passage.replies) > 1:
        weak = weakness(passage.replies[-1].text)
    if weak:
        trust = Trust.DOUBTFUL if trust else Trust.OPEN
    if passage.later or passage.likeness < SAME_WORDS or len(words(heard)) > PLAIN_WORDS:
        trust = max(trust, Trust.OPEN)
    return Opinion(trust, opinion.objection)


def asks_something_else(passage: Passage) -> bool:
    return names_something_else(passage.question, " ".join(exchange.said for exchange in passage.thread))
