"""The rules' opinion of a name, an address, a reference or a sentence."""

import re

from gate.judge.checks.opinion import Opinion, Trust, is_hedged, objecting
from gate.judge.locating.evidence import Evidence
from gate.judge.transcript import cues
from gate.judge.transcript.polarity import NEGATION, agrees
from gate.judge.transcript.words import words
from gate.judge.values.spoken import digitise
from gate.judge.values.text import is_code, rests_on_speech, unsaid
from gate.schema.vocabulary import Reason

_NAMES_AND_FIGURES = re.compile(r"\b[A-Z][a-z]+|\d+")


def check_text(evidence: Evidence) -> Opinion:
    value, passage = str(evidence.value), evidence.passage
    # A value may borrow the question's words ("Room 14"), but never a name or figure that the agent offered.
    given = f"{passage.probe.question} {_NAMES_AND_FIGURES.sub('', ' '.join(passage.anchor.questions))}"
    speech = [statement.text for statement in evidence.statements]
    if unsaid(value, speech, given) or not rests_on_speech(value, speech):
        return objecting(Reason.NOT_SAID_BY_CALLEE)
    if is_hedged(value):
        return objecting(Reason.HEDGED)  # The reader rightly finds that they said just this.
    if is_code(value) and _read_back_wrongly(value, evidence):
        return objecting(Reason.AMBIGUOUS)
    direct = " ".join(statement.text for statement in evidence.statements if not statement.late)
    if unsaid(value, [direct], given):
        return Opinion(Trust.DOUBTFUL)
    corrections = list(cues.SELF_CORRECTION.finditer(direct))
    if corrections and unsaid(value, [rest := direct[corrections[-1].end() :]], given):
        amended = is_code(value) and re.search(r"\d", digitise(rest).text)
        said_before = not unsaid(value, [direct[: corrections[-1].start()]], given)
        return objecting(Reason.DIFFERENT_ANSWER) if amended and said_before else Opinion(Trust.OPEN)
    short = len(words(digitise(passage.heard).text)) <= 2 * len(words(value)) + 2
    return Opinion(
        Trust.PLAIN if short and not NEGATION.search(direct) and " or " not in direct else Trust.OPEN
    )


def _read_back_wrongly(value: str, evidence: Evidence) -> bool:
    """They gave the digits once, and then agreed to others. People agree without listening."""
    own = [statement.text for statement in evidence.statements if not (statement.read_back or statement.late)]
    # Without "Yes, that's the one".
    said = " ".join(text for text in own if len(_digits(text)) > 1 or not agrees(text))
    given, reported = _digits(said), _digits(value)
    one_dropped = len(given) == len(reported) + 1 and not cues.SELF_CORRECTION.search(said)
    return reported not in given and (len(given) == len(reported) or one_dropped)


def _digits(text: str) -> str:
    return re.sub(r"\D", "", digitise(text).text)
