"""Speech with its number words turned into digits, and the way back to the words as spoken."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache

from gate.judge.transcript.words import fold
from gate.judge.values.units import UNITS

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SMALL += " sixteen seventeen eighteen nineteen"
_SMALL_ORDINAL = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
)
_SMALL_ORDINAL += " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
_TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL = {word: n for n, word in enumerate(_SMALL.split())} | {"nought": 0}
ORDINALS = {word: n for n, word in enumerate(_SMALL_ORDINAL.split(), 1)} | {"thirtieth": 30}
_SHORT_ORDINALS = {"1st": 1, "2nd": 2, "3rd": 3} | {f"{n}th": n for n in range(4, 10)}
TENS = {word: n * 10 for n, word in enumerate(_TENS_WORDS.split(), 2)}
SCALES = {"thousand": 10**3, "grand": 10**3, "lakh": 10**5, "lakhs": 10**5, "million": 10**6, "crore": 10**7}

_SOUNDS_LIKE = {"won": "one", "to": "two", "too": "two", "for": "four", "ate": "eight"}

_TOKEN = re.compile(
    r"\d{4}-\d\d-\d\d|\d{1,3}(?:,\d{2,3})*,\d{3}(?!\d)(?:\.\d+)?|\d+(?:st|nd|rd|th)\b|\d+(?:[.:]\d+)?"
    r"|\b[ap]\.m\b\.?|[^\W\d_]+(?:'[a-z]+)?|(?<=\d)-(?=\d)|(?<![\w-])-(?=[$£€]?\d)|[.,;?!/%$£€₹@&°]"
)


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Spoken:
    """`text` is lower-case tokens, spaced, with "twenty-first" as "21st" and "two ten" as "2 10"."""

    source: str
    text: str
    tokens: tuple[Token, ...]
    offsets: tuple[int, ...]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of `text` lies in the source."""
        first, last = bisect_right(self.offsets, start) - 1, bisect_left(self.offsets, end) - 1
        return self.tokens[first].start, self.tokens[last].end


@lru_cache(maxsize=2048)
def digitise(source: str) -> Spoken:
    raw = [Token(_plain(m.group()), m.start(), m.end()) for m in _TOKEN.finditer(fold(source))]
    texts = [token.text for token in raw] + [""] * 4
    texts = [_misheard(texts, at) for at in range(len(raw))] + [""] * 4
    tokens, at = [], 0
    while at < len(raw):
        text, after = _number(texts, at) or (texts[at], at + 1)
        tokens.append(Token(text, raw[at].start, raw[after - 1].end))
        at = after
    tokens = _decimals(_digit_strings(tokens))
    offsets, position = [], 0
    for token in tokens:
        offsets.append(position)
        position += len(token.text) + 1
    return Spoken(source, " ".join(token.text for token in tokens), tuple(tokens), tuple(offsets))


def _plain(token: str) -> str:
    if token[0].isdigit():
        return token.replace(",", "")
    return token.replace(".", "") if token[0].isalpha() else token


def _misheard(texts: list[str], at: int) -> str:
    """A recogniser's "for hundred" or "twenty for hours", where only the number makes sense."""
    word, before, after = texts[at], texts[at - 1], texts[at + 1]
    if word not in _SOUNDS_LIKE:
        return word
    counted = after in ("hundred", "thousand") or texts[at + 1 : at + 4] == ["and", "a", "half"]
    in_a_figure = before in TENS and (after in UNITS or (word != "to" and after in ("", ".", ",")))
    alone = not before and after in ("", ".", ",", "yes", "yeah")
    rare_word = word in ("won", "ate") and (
        after in TENS or after in UNITS or before in (*TENS, "just", "the", "only") or alone
    )
    in_digits = before in ("double", "oh") and word != "to" and SMALL.get(after, 10) < 10
    return _SOUNDS_LIKE[word] if counted or in_digits or in_a_figure or rare_word else word


def _number(texts: list[str], at: int) -> tuple[str, int] | None:
    if texts[at] in TENS and 0 < ORDINALS.get(texts[at + 1], 0) < 10:
        return f"{TENS[texts[at]] + ORDINALS[texts[at + 1]]}th", at + 2
    if texts[at] in ("20", "30") and (texts[at - 1] == "the" or texts[at + 2] in ("", ".", ",", "?", "of")):
        # Half in digits: "the 20 third".
        units = ORDINALS.get(texts[at + 1]) or _SHORT_ORDINALS.get(texts[at + 1], 0)
        if 0 < units < 10:
            return f"{int(texts[at]) + units}th", at + 2
    if texts[at] in ORDINALS:
        return f"{ORDINALS[texts[at]]}th", at + 1
    if ordinal := re.fullmatch(r"(\d+)(?:st|nd|rd|th)", texts[at]):
        return f"{ordinal[1]}th", at + 1
    total, end, ceiling = 0, at, 10**9
    while True:
        start = end + (total > 0 and texts[end] == ",")
        start += total > 0 and texts[start] == "and"
        group = _hundreds(texts, start)
        if group is None and re.fullmatch(r"\d{3}", texts[start]) and texts[start + 1] in SCALES:
            group = int(texts[start]), start + 1
        if group is None and total == 0 and texts[start] == "a" and texts[start + 1] in SCALES:
            group = 1, start + 1
        if group is None and total == 0 and texts[start] == "thousand":
            group = 1, start
        if group is None:
            break
        value, after = group
        scale = SCALES.get(texts[after], 0)
        if scale >= ceiling:
            break
        if scale:
            total, end, ceiling = total + value * scale, after + 1, scale
            continue
        if total and value < 10 and texts[after] in TENS and (rest := _small(texts, after)):
            value, after = value * 100 + rest[0], rest[1]  # "one thousand three fifty"
        if texts[end] != "," or value >= 100:
            total, end = total + value, after
        break
    if end == at or (end == at + 1 and texts[at].isdigit()):
        return None
    return str(total), end


def _hundreds(texts: list[str], at: int) -> tuple[int, int] | None:
    head = _small(texts, at)
    if head is None and "hundred" in (texts[at], texts[at + 1] if texts[at] == "a" else ""):
        head = 1, at + (texts[at] == "a")
    if head is None or texts[head[1]] != "hundred":
        return head
    value, after = head[0] * 100, head[1] + 1
    rest = _small(texts, after + (texts[after] == "and"))
    if rest and texts[rest[1]] != "hundred":
        return value + rest[0], rest[1]
    return value, after


def _small(texts: list[str], at: int) -> tuple[int, int] | None:
    word = texts[at]
    if word in TENS:
        unit = SMALL.get(re.sub("(?<=x)es$|s$", "", texts[at + 1]), 0)  # Packs come in "twenty-eights".
        return (TENS[word] + unit, at + 2) if 0 < unit < 10 else (TENS[word], at + 1)
    if word in SMALL:
        return SMALL[word], at + 1
    return (int(word), at + 1) if word.isdecimal() and len(word) <= 2 else None


def _digit_strings(tokens: list[Token]) -> list[Token]:
    """Inside a string of digits, "oh" is 0 and "double four" is 4 4."""
    texts = ["", ""] + [token.text for token in tokens] + ["", "", ""]

    def digit(at: int) -> bool:
        return texts[at].isdigit() or texts[at] in ("oh", "o", "double", "triple", "treble")

    out = []
    for at, token in enumerate(tokens, 2):
        text = token.text
        spelt = text == "o" and re.fullmatch("[a-z]", texts[at - 1])  # As in the postcode PO3.
        if text in ("oh", "o") and not spelt:
            after_a_group = texts[at - 1] == "," and digit(at - 2) and digit(at - 3)
            between = (digit(at - 1) or after_a_group) and digit(at + 1)
            leading = digit(at + 1) and (digit(at + 2) or (texts[at + 2] == "," and digit(at + 3)))
            trailing = (
                digit(at - 1) and digit(at - 2) and texts[at + 1] not in ("no", "sorry", "wait", "hang")
            )
            if between or leading or trailing or texts[at - 1] in ("double", "triple", "treble", "point"):
                text = "0"
        elif text in ("double", "triple", "treble") and re.fullmatch(r"\d|oh?", texts[at + 1]):
            text = (texts[at + 1] if texts[at + 1].isdigit() else "0") * (1 if text == "double" else 2)
        out.append(Token(text, token.start, token.end))
    return out


def _decimals(tokens: list[Token]) -> list[Token]:
    out: list[Token] = []
    at = 0
    while at < len(tokens):
        end = at + 1
        while tokens[at].text == "point" and end < len(tokens) and tokens[end].text.isdigit():
            end += 1
        if end == at + 1:
            out.append(tokens[at])
        else:
            whole = out.pop() if out and out[-1].text.isdigit() else Token("0", tokens[at].start, 0)
            fraction = "".join(token.text for token in tokens[at + 1 : end])
            out.append(Token(f"{whole.text}.{fraction}", whole.start, tokens[end - 1].end))
        at = end
    return out
