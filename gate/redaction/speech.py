"""A turn cut into tokens, with the bounded views of it that cues are matched against.

Cues see lower-case, unaccented tokens with one space between them: "It's D.O.B." is "it 's d . o . b .".
No view is longer than a few tokens, which is what keeps redaction linear.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate

from gate.redaction.spans import Kind, Span, merged

MARKER = "⟦⟧"
"""How cues see a marker left by an earlier redaction."""

_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"(?P<marker>\[(?:{'|'.join(Kind)})\])|(?:full[ -]?stop|under[ -]score)\b"
    r"|(?<![\d,])\d{1,3}(?:,\d{2,3})?,\d{3}(?![\d]|,\d)|\d{1,2}:\d\d(?!\d)"
    rf"|(?<=\w)'(?:s|ll|d|re|ve|m)(?!{_LETTER})|(?:[od]'(?!s\b))?{_LETTER}+(?:'t\b)?"
    r"|\.{2,}|[^\s\x00-\x1f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]",
    re.IGNORECASE,
)
_PLAIN = str.maketrans("’‘`ʼ‐‑‒–−“”", "''''-----\"\"")
_LETTER_FOR_ZERO = re.compile(r"[oO]\d{2,}")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_LONGEST_WORD = 64
_SETTLED = re.compile(rf"{MARKER}|n't\b|\b(?:not|never|cannot|cant|dont|no need)\b")
_REQUEST = re.compile(
    r"\?|\b(?:what|whats|please|(?:can|could|may) (?:i|you)|(?:i|we)(?: 'll)? need)\b|(?:is|'s|and \w+ \w+)$"
)
_SPOKEN_MARKS = {f"full{gap}stop": "dot" for gap in ("", " ", "-")}
_SPOKEN_MARKS |= {f"under{gap}score": "underscore" for gap in " -"} | {"comma": ","}
_ABBREVIATIONS = frozenset({"mr", "mrs", "ms", "mx", "dr", "st", "smt", "prof", "no", "pt"})


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILLERS = words("um umm uh uhh er erm err em ehm eh ah hmm mm")
BREAKS = words(", . ... - — ; : ! ?")


def _fold(token: str) -> str:
    if token.lower() in _SPOKEN_MARKS:
        return _SPOKEN_MARKS[token.lower()]
    if not token.isascii():
        parts = unicodedata.normalize("NFKD", token)
        token = "".join(
            str(unicodedata.decimal(part, part))
            for part in parts
            if not unicodedata.combining(part) and not part.isspace()
        )
    if _LETTER_FOR_ZERO.fullmatch(token):
        token = "0" + token[1:]
    return "..." if token.startswith("..") else token.lower()[:_LONGEST_WORD] or "~"


class Speech:
    def __init__(self, text: str) -> None:
        self.text = text
        found = list(_TOKEN.finditer(_COLOUR.sub(lambda code: " " * len(code[0]), text.translate(_PLAIN))))
        self._bounds = [match.span() for match in found]
        self.written = [match[0] for match in found]
        self.words = [MARKER if match["marker"] else _fold(match[0]) for match in found]
        self.size = len(found)
        self.line = " ".join(self.words)
        self._offsets = list(accumulate((len(word) + 1 for word in self.words), initial=0))

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < self.size else ""

    def touches(self, index: int) -> bool:
        """Whether the token follows the one before it with no space."""
        return 0 < index < self.size and self._bounds[index - 1][1] == self._bounds[index][0]

    def opens_sentence(self, index: int) -> bool:
        return index == 0 or self.closes_sentence(index - 1) or self.word(index - 1) in ('"', "...")

    def closes_sentence(self, index: int) -> bool:
        if self.word(index) != ".":
            return self.word(index) in ("?", "!")
        previous = self.word(index - 1)
        shortened = previous in _ABBREVIATIONS or (len(previous) == 1 and previous.isalpha())
        return not shortened and not self.touches(index + 1)

    def between(self, start: int, end: int) -> str:
        return " ".join(word for word in self.words[max(start, 0) : max(end, 0)] if word not in FILLERS)

    def before(self, index: int, reach: int = 12) -> str:
        return self.between(index - reach, index)

    def after(self, index: int, reach: int = 12) -> str:
        return self.between(index, index + reach)

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, int, re.Match[str]]]:
        """Each match in the whole turn, with its first token and the token after its last."""
        for match in pattern.finditer(self.line):
            yield bisect_left(self._offsets, match.start()), bisect_left(self._offsets, match.end()), match

    def text_before(self, index: int) -> str:
        return self.text[: self._bounds[index - 1][1]] if index else ""

    def characters(self, start: int, end: int) -> slice:
        """Where these tokens are in the text."""
        return slice(self._bounds[start][0], self._bounds[end - 1][1])

    def tokens(self, characters: slice) -> tuple[int, int]:
        """The first token in this part of the text, and the one after its last."""
        return bisect_left(self._bounds, (characters.start,)), bisect_left(self._bounds, (characters.stop,))

    def without(self, spans: Iterable[Span]) -> str:
        pieces, position = [], 0
        for span in merged(spans):
            pieces += [self.text[position : self._bounds[span.start][0]], f"[{span.kind}]"]
            position = self._bounds[span.end - 1][1]
        return "".join(pieces) + self.text[position:]


def only_mentions(speech: Speech) -> bool:
    """Whether a turn that speaks of a name or a birth date has given or refused it, and so asks for none."""
    closing = speech.before(speech.size, 24)
    return bool(_SETTLED.search(closing)) and not _REQUEST.search(closing)


def phrase(pattern: str) -> re.Pattern[str]:
    """Match whole tokens anywhere."""
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


def ending(pattern: str) -> re.Pattern[str]:
    """Match the last tokens of a view, with `search`."""
    return re.compile(rf"(?<!\S)(?:{pattern})$")


def opening(pattern: str) -> re.Pattern[str]:
    """Match the first tokens of a view."""
    return re.compile(rf"^(?:{pattern})(?!\S)")
