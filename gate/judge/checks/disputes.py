"""Signs, found by rule, that the other end said something other than the reported value."""

from gate.judge.checks.choices import named_options
from gate.judge.locating.evidence import Evidence, Said
from gate.judge.locating.likeness import shaped_like, topic
from gate.judge.locating.passages import Passage
from gate.judge.transcript import cues
from gate.judge.transcript.polarity import ANY_YES, NEGATION, agrees, opening
from gate.judge.transcript.speakers import Line
from gate.judge.transcript.words import pattern
from gate.judge.values.text import unsaid
from gate.schema.vocabulary import ProbeType

_JUST_GONE = pattern(r"this morning|yesterday|last night")  # When the news came, not a new date.
_STARTING = pattern(r"(?:earliest|soonest|when) [\w ]{0,30}(?:admit|start|move in)")
_NOTHING_NOW = pattern(r"we(?:'ve| have)(?: got)? nothing(?=[.,!]|$)|we(?:'re| are) full")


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


def taken_back(evidence: Evidence) -> bool:
    """A later turn says in so many words that something was wrong, and it is about this answer."""
    passage = evidence.passage
    for exchange in passage.later:
        heard = " ".join(line.text for line in exchange.heard)
        if not (cue := cues.LATE_CORRECTION.search(heard)):
            continue
        rest = heard[cue.start() :]
        about = (topic(rest) - topic(exchange.said)) & (topic(passage.question) | topic(passage.heard))
        if passage.probe.type is ProbeType.YES_NO:
            denies = NEGATION.search(rest) or cues.NONE_LEFT.search(rest)
            if about and denies and evidence.value == "yes" == opening(passage.heard):
                return True
        elif _STARTING.search(passage.question) and _NOTHING_NOW.search(rest):
            return True  # The day on which they could take someone goes with the place.
        elif evidence.figures is not None and not shaped_like(passage.probe, exchange):
            here = [said for said in evidence.figures if said.statement.line in exchange.heard]
            if not any(said.gives for said in here) and any(_comparable(said, evidence) for said in here):
                return True
    return False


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


def _comparable(said: Said, evidence: Evidence) -> bool:
    """Whether a figure is of a size to replace the reported one: another fee, not a count of beds."""
    if said.mention.implied or _JUST_GONE.fullmatch(said.mention.words):
        return False
    if not isinstance(value := evidence.value, int | float):
        return bool(said.mention.values)
    return any(
        isinstance(other, int | float) and value / 2 <= other <= value * 2 for other in said.mention.values
    )
