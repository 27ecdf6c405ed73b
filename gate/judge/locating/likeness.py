"""How far the agent's words are a probe's, by the words alone. Meaning is the reader's business."""

import re
from functools import lru_cache

from gate.judge.transcript.exchanges import Exchange
from gate.judge.transcript.words import content, pattern
from gate.judge.values.spoken import digitise
from gate.schema.records import Probe
from gate.schema.vocabulary import WEEKDAYS, ProbeType

SAME_WORDS = 0.85  # The agent put the question in the probe's own words, near enough.
LIKELY = 0.5

_SHAPES = {
    ProbeType.NUMBER: pattern(
        r"how (?:many|much|long|often|old|\w+ly)|number|fee|cost|price|rate|charge|amount"
    ),
    ProbeType.DATE: pattern(r"when(?:'s)?|date|day|soon(?:est)?|earliest"),
    ProbeType.CHOICE: pattern(r"or|which"),
}
_OPEN = pattern(r"(?:what|when|where|which|who|whom|how)(?:'s|'ll)?")
_CONFIRMATION = "correct accurate confirm details everything information"
_READ_BACK = pattern(r"(?:please|you|to) confirm|confirming|(?:is|are) (?:\w+ ){1,3}(?:correct|right)\?")
_CLAUSE = re.compile(r",? and (?=\w+ (?:you|there)|wh|how|is )")


@lru_cache(maxsize=8192)
def topic(text: str) -> frozenset[str]:
    return content(digitise(text).text)


def likeness(probe: Probe, exchange: Exchange) -> float:
    """From 0 to 1; exactly 1 only for the probe's very words."""
    if exchange.questions and approved_wording(probe, exchange):
        return 1.0
    wanted, best = topic(probe.question), 0.0
    for question in exchange.questions:
        if _bare(question).endswith(_bare(probe.question)):
            best = max(best, 0.9 if topic(question) - wanted else 1.0)
    if best or not exchange.said:
        return best
    is_open = bool(_OPEN.search(probe.question))
    for part in (*(clause for q in exchange.questions for clause in _CLAUSE.split(q)), exchange.said):
        said = topic(part)
        if shared := len(wanted & said):
            recall, precision = shared / len(wanted), shared / len(said)
            score = 0.95 * 3 * recall * precision / (2 * precision + recall)
            same_shape = bool(_OPEN.search(part)) == is_open
            best = max(best, score * (1 if same_shape else 0.75) * (1 if exchange.questions else 0.7))
    if any(hint and hint <= topic(exchange.said) for hint in map(topic, probe.asks)):
        best = max(best, min(best + 0.2, 0.7))
    return best


def asks_for_confirmation(probe: Probe) -> bool:
    """A probe such as "Is all of that correct?" has no subject of its own, but that of a read-back."""
    subject = topic(probe.question)
    return probe.type is ProbeType.YES_NO and bool(subject) and subject <= topic(_CONFIRMATION)


def approved_wording(probe: Probe, exchange: Exchange) -> str | None:
    """Words that count as the probe's own: a whole question in `asks`, or the read-back it asks about."""
    if asks_for_confirmation(probe) and _READ_BACK.search(exchange.said):
        return exchange.said
    whole = (hint for hint in probe.asks if hint.endswith("?"))
    return next((hint for hint in whole if _bare(hint) in map(_bare, exchange.questions)), None)


def shaped_like(probe: Probe, exchange: Exchange) -> bool:
    """Whether the agent's question calls for the probe's type of answer."""
    if probe.type is ProbeType.YES_NO:
        return any(not _OPEN.match(q.lower().removeprefix("and ")) for q in exchange.questions)
    return bool(_SHAPES.get(probe.type, _OPEN).search(exchange.said))


def names_something_else(question: str, asked: str) -> bool:
    """The agent named another figure or weekday than the probe does: 5 mg for 2.5 mg, Sunday for Saturday."""
    for kind in (r"\b\d+(?:\.\d+)?\b", "|".join(WEEKDAYS)):
        ours, theirs = (re.findall(kind, digitise(text).text)[:40] for text in (question, asked))
        if any(_absent(item, theirs) for item in ours) and any(_absent(item, ours) for item in theirs):
            return True
    return False


def _absent(item: str, among: list[str]) -> bool:
    """Spoken as "one ten", 110 is still the same figure; and "one" is as often a pronoun."""
    runs = {"".join(among[start : start + size]) for start in range(len(among)) for size in range(1, 9)}
    return (
        item != "1" and item not in runs and not any(o.isdigit() and item in o for o in among if len(o) > 2)
    )


@lru_cache(maxsize=8192)
def _bare(question: str) -> str:
    return " " + re.sub(r" [,.?!]", "", digitise(question).text)
