"""Telling apart questions that differ only by what they name, such as the doctors at one practice."""

from collections.abc import Sequence
from functools import lru_cache

from gate.judge.transcript.cues import LATE_CORRECTION
from gate.judge.transcript.exchanges import Exchange
from gate.judge.transcript.polarity import ANY_YES, NEGATION
from gate.judge.transcript.words import content, pattern, words
from gate.judge.values.spoken import digitise
from gate.schema.records import Probe

# These are in many names and addresses, so they pick out none.
_GENERAL = frozenset(
    words("dr doctor mr mrs ms miss prof professor nurse md do the of and at st street road rd lane avenue")
)
_OF_SEVERAL = pattern(
    r"both|all|neither|either|nor|none|nobody|too|as well|they|them|other|others|first|only"
)
_OF_ONE = pattern("s?he(?:'s)?|his|her|him")
_ASKS_FOR_A_VALUE = pattern("what|when|where|which|who|whose|how")
SHORT_REPLY = 7  # In more words than this there is room to go back to an earlier question.


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    return tuple(word.removesuffix("'s") for word in words(digitise(text).text))


def _holds(said: Sequence[str], value: Sequence[str]) -> bool:
    return f" {' '.join(value)} " in f" {' '.join(said)} "


def _telling(value: Sequence[str]) -> set[str]:
    return {word for word in value if word not in _GENERAL and (len(word) > 1 or word.isdigit())}


class Subject:
    """The values that were filled into one question, beside those that the call's other questions have."""

    def __init__(self, probe: Probe, probes: Sequence[Probe]) -> None:
        self._question = _words(probe.question)
        everyone = {(column, _words(value)) for other in probes for column, value in other.about}
        self._rivals = [
            (ours, [theirs for its, theirs in everyone if its == column and theirs != ours])
            for column, ours in ((column, _words(value)) for column, value in probe.about)
        ]

    def is_asked_in(self, exchange: Exchange) -> bool:
        """The agent named every value of it, in a way that fits no other, and named no other."""
        said = _words(_asked(exchange))
        return not self.is_left_in(exchange) and all(_picks_out(said, *pair) for pair in self._rivals)

    def is_left_in(self, exchange: Exchange) -> bool:
        """The agent has turned to another."""
        return self.names_another(_asked(exchange))

    def names_another(self, text: str) -> bool:
        said = _words(text)
        return any(
            # "Nursing" is part of "dementia nursing", and is another only where it stands alone.
            (_holds(said, theirs) and not (_holds(self._question, theirs) and _holds(said, ours)))
            or _telling(theirs).difference(self._question).intersection(said)
            for ours, rivals in self._rivals
            for theirs in rivals
        )

    def is_untouched_by(self, exchange: Exchange) -> bool:
        """It asks about another, and the reply is too plain to bear on this one. Any other is still read."""
        heard = " ".join(line.text for line in exchange.heard)
        named = any(_telling(ours).intersection(_words(heard)) for ours, rivals in self._rivals if rivals)
        plain = len(words(heard)) <= SHORT_REPLY and not (
            LATE_CORRECTION.search(heard) or _OF_SEVERAL.search(heard)
        )
        return plain and not named and self.is_left_in(exchange) and not self._gives_a_reason(exchange, heard)

    def _gives_a_reason(self, exchange: Exchange, heard: str) -> bool:
        """More than the yes or no that was asked for, and not of one person: "No, the surgery has shut"."""
        asked = _asked(exchange)
        more = content(NEGATION.sub("", ANY_YES.sub("", heard))) - content(asked)
        expected = _ASKS_FOR_A_VALUE.search(asked) or _OF_ONE.search(heard) or self.names_another(heard)
        return bool(more) and not expected

    def is_singled_out_in(self, text: str) -> bool:
        return any(_picks_out(_words(text), ours, rivals) for ours, rivals in self._rivals if rivals)


def _asked(exchange: Exchange) -> str:
    return " ".join(exchange.questions) or exchange.said


def _picks_out(said: Sequence[str], ours: Sequence[str], rivals: Sequence[Sequence[str]]) -> bool:
    if _holds(said, ours):
        return True
    heard = _telling(ours).intersection(said)
    return bool(heard) and not any(heard.issubset(theirs) for theirs in rivals)
