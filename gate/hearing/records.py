"""What a second hearing found. Its words are unredacted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

MAX_BYTES = 200_000_000
MAX_MINUTES = 30
TOO_LARGE = f"The recording is larger than the limit of {MAX_BYTES // 1_000_000} MB."
OUT_OF_TIME = "It could not be heard again within the time limit."


class Unheard(Exception):
    """Why a recording cannot be heard, in a sentence fit to show."""


@dataclass(frozen=True)
class Part:
    """One stretch of the other end's speech."""

    turns: tuple[int, ...]
    words: str
    sureness: float  # The recogniser's mean chance for each piece of a word.
    other_guesses: tuple[str, ...] = ()
    odds: tuple[float, ...] = ()  # Each other guess's chance, over that of `words`. Even, where not known.


@dataclass(frozen=True)
class SecondHearing:
    parts: tuple[Part, ...] = ()
    note: str = ""  # Why any deciding words are not among them.

    def of(self, turns: tuple[int, ...]) -> "SecondHearing":
        return replace(self, parts=tuple(part for part in self.parts if set(part.turns).intersection(turns)))

    @property
    def by_turn(self) -> dict[int, str]:
        """A stretch's words all go to its first turn."""
        return {at: part.words if at == part.turns[0] else "" for part in self.parts for at in part.turns}

    @property
    def sureness(self) -> float:
        """Of the words that it heard. A stretch in which it heard none casts no doubt on the others."""
        return min((part.sureness for part in self.parts if part.words), default=0)

    def guesses(self, part: Part) -> Iterator[tuple["SecondHearing", float]]:
        """Itself with that stretch as each guess had it, best first, and each one's share of the chances."""
        odds = (1, *(part.odds or [1] * len(part.other_guesses)))
        for words, its in zip((part.words, *part.other_guesses), odds, strict=True):
            parts = tuple(replace(one, words=words) if one is part else one for one in self.parts)
            yield replace(self, parts=parts), its / sum(odds)
