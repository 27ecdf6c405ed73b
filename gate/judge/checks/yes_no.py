"""The rules' opinion of a yes or a no."""

import re

from gate.judge.checks.hearing import answers_only_a_line_check, only_an_echo
from gate.judge.checks.opinion import Opinion, Trust, objecting
from gate.judge.locating.evidence import Evidence
from gate.judge.locating.likeness import topic
from gate.judge.locating.passages import Passage
from gate.judge.transcript.exchanges import count_questions
from gate.judge.transcript.polarity import ANY_NO, ANY_YES, NEGATION, opening
from gate.judge.transcript.words import pattern, without_fillers, words
from gate.schema.vocabulary import ProbeType, Reason

_OR = pattern(r"or(?! (?:any|some)(?:thing|one|body|where)| not| so| what| whatever| no)(?= \w)")
_OR_ANOTHER_QUESTION = pattern(
    r"or (?:is|are|do|does|have|has|would|will|can) (?:you|it|that|there|they|s?he) \w+ \w+"
)
_BARE = re.compile(
    r"\W*(?:(?:yes|yeah|yep|no)\W*)*(?:(?:we|i|it|they|there) (?:are|is|am|do|does|can|have))?(?:[,.!]|$)"
)
_COVERS_ALL = pattern(r"both|all|neither|either|each|none|(?:yes|no),? and (?:yes|no)")
_QUALIFIED = pattern(r"but|only|though|well|except")
_ONE_WORD = re.compile(r"(?:yes|yeah|yep|no|nope)[.!]?", re.IGNORECASE)
_ASKS_FOR_MORE = pattern(r"(?:^|(?<=, ))(?:what|when|where|which|who|whose|why|how)(?![^,]*,)")


def check_yes_no(evidence: Evidence) -> Opinion:
    passage = evidence.passage
    heard = without_fillers(passage.heard.lower())
    if only_an_echo(passage) or answers_only_a_line_check(passage):
        return objecting(Reason.NO_REPLY)
    if len(passage.replies) == 1 and _could_answer_either(passage, heard):
        return objecting(Reason.AMBIGUOUS)
    opens = opening(heard)
    if opens is None:
        return Opinion(Trust.OPEN if passage.anchor.questions else Trust.DOUBTFUL)
    if opens == "yes" and _OR.search(passage.anchor.said) and not _OR.search(passage.question):
        return Opinion(Trust.OPEN if topic(heard) else Trust.DOUBTFUL)
    turned = NEGATION.search(passage.anchor.said) or NEGATION.search(passage.question)
    if opens != evidence.value:
        changes = (ANY_NO if opens == "yes" else ANY_YES).search(heard)
        return Opinion(Trust.OPEN if turned or changes else Trust.DOUBTFUL)
    against = (NEGATION if opens == "yes" else ANY_YES).search(heard)
    plain = not (turned or against or _QUALIFIED.search(heard, 4) or count_questions(passage.anchor) > 1)
    return Opinion(Trust.PLAIN if plain else Trust.OPEN)


def is_bare(passage: Passage) -> bool:
    """A person's one-word yes or no, to the probe's own question alone, which nothing goes back on."""
    anchor = passage.anchor
    plain_question = words(" ".join(anchor.questions)) == words(passage.question) and not (
        _OR.search(anchor.said) or NEGATION.search(anchor.said) or count_questions(anchor) > 1
    )
    return bool(
        passage.probe.type is ProbeType.YES_NO
        and plain_question
        and not _ASKS_FOR_MORE.search(passage.question)
        and not passage.later
        and passage.replies == anchor.replies
        and _ONE_WORD.fullmatch(passage.heard)
        and passage.replies[0].person
    )


def _could_answer_either(passage: Passage, heard: str) -> bool:
    """One "yes" to two questions, or to "is it this, or is it that?", answers neither."""
    if _COVERS_ALL.search(heard) or topic(heard) & topic(passage.anchor.said):
        return False
    if count_questions(passage.anchor) > 1 and len(words(heard)) <= 4 and opening(heard):
        return True
    says_more = re.match(r"\w+, \w+ \w+ \w", heard)
    return bool(_OR_ANOTHER_QUESTION.search(passage.anchor.said) and _BARE.match(heard) and not says_more)
