"""Read strings of digits out of speech, however they are written or said."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gate.redaction.speech import FILLERS, Speech, opening, words

_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
DIGITS = {word: str(value) for value, word in enumerate(_ONES.split())}
DIGITS |= dict.fromkeys(("oh", "o", "nought", "naught"), "0") | {"niner": "9"}
TEENS = {word: str(value) for value, word in enumerate(_TEENS.split(), 10)}
TENS = {word: str(value) for value, word in enumerate(_TENS.split(), 2)} | {"fourty": "4"}
REPEATS = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
_SCALES = {"hundred": "00", "thousand": "000"}
_MISHEARD = {"to": "2", "too": "2", "for": "4", "won": "1", "ate": "8", "tree": "3", "owe": "0"}
_MISHEARD |= {"free": "3", "fore": "4", "fife": "5", "sex": "6", "sicks": "6", "nein": "9"}
_SELDOM_WORDS = words("won ate tree owe fore fife sex sicks nein")
NUMBER_WORDS = frozenset({*DIGITS, *TEENS, *TENS, *_SCALES})

JOINS = words("- ( ) / . _ dash hyphen slash stroke space apostrophe")
_PAUSES = FILLERS | words(", . ... - — ; ( ) then and sorry like")
_CURRENCIES = words("£ $ € ₹ rs gbp usd eur inr aud nzd sgd")
_WHOLE = re.compile(r"0[1-9]\d{9}")
"""A British telephone number with nothing missing."""
CLOCK = re.compile(r"\d\d?:\d\d")
_BEFORE_A_TIME = words("at by from to till til until before after around about between since for past")
_AFTER_A_TIME = opening(
    r"[ap]\.?m|[ap] \. m|to|till|til|until|-|o'clock|onwards|in the|tomorrow|today|tonight"
)
UNIT = opening(
    r"(?:- )?(?:%|percent|pounds?|quid|pence|dollars?|bucks|cents?|euros?|rupees?|rand|lakhs?|grand|mg|mcg|"
    r"mls?|mils?|kg|cm|mm|iu|(?:milli|micro|kilo|centi)?(?:grams?|lit(?:re|er)s?|met(?:re|er)s?)|kilos|"
    r"miles?|inch(?:es)?|units?|tablets?|tabs|capsules?|caps|packs?|packets?|box(?:es)?|bottles?|vials?|"
    r"pens?|patches|doses?|beds?|rooms?|residents|patients|people|places|carers|visits?|items|copies|pages|"
    r"times|digits|seconds?|secs?|moments?|minutes?|mins?|hours?|hrs|days?|nights?|weeks?|months?|years?|"
    r"a\.?m|p\.?m|[ap] \. m|o'clock|weekly|monthly|in stock|(?:a|an|per|/) (?:week|month|day|night|year|"
    r"hour|visit|pack|box|session))"
)


@dataclass
class Run:
    """Digits said in one go. A pause such as a comma separates its `groups`."""

    start: int
    end: int
    groups: list[str]
    singles: int = 0
    """How many digits were said one by one, as no amount or time ever is."""
    written: int = 0
    quantity: bool = False
    numerals: list[str] = field(default_factory=list)
    """Its digits as they were said: "nine fifteen" is 9 and 15."""

    @property
    def digits(self) -> str:
        return "".join(self.groups)

    @property
    def dictated(self) -> bool:
        """Written in figures, or mostly said digit by digit."""
        size = len(self.digits)
        return 2 * (self.singles + self.written) >= size or self.digits.startswith("0")


def _is_digit(word: str) -> bool:
    return word in DIGITS or (len(word) == 1 and word.isdecimal())


def may_be_digits(speech: Speech, index: int) -> bool:
    """Recognisers write "five fifty-five" as 5:55, so it is a time only where the words around say so."""
    return bool(
        CLOCK.fullmatch(speech.word(index))
        and speech.word(index - 1) not in _BEFORE_A_TIME
        and not _AFTER_A_TIME.match(speech.after(index + 1, 3))
    )


def _read(speech: Speech, index: int, inside: bool) -> Run | None:
    """The one numeral at this token: "4", "0161", "double oh", "forty-two"."""
    word, following = speech.word(index), speech.word(index + 1)
    step = 2 if following == "-" else 1
    partner = speech.word(index + step)
    if word.isdecimal():
        return Run(index, index + 1, [word], written=len(word))
    if may_be_digits(speech, index):
        return Run(index, index + 1, [word.replace(":", "")], written=len(word) - 1)
    if word in REPEATS and _is_digit(partner):
        repeats = REPEATS[word]
        return Run(index, index + step + 1, [DIGITS.get(partner, partner) * repeats], singles=repeats)
    if word in DIGITS:
        return Run(index, index + 1, [DIGITS[word]], singles=1)
    if word in TEENS:
        return Run(index, index + 1, [TEENS[word]])
    if word in TENS:
        if DIGITS.get(partner, "0") != "0":
            return Run(index, index + step + 1, [TENS[word] + DIGITS[partner]])
        return Run(index, index + 1, [TENS[word] + "0"])
    if inside and word in _SCALES:
        if following == "and" and speech.word(index + 2) in NUMBER_WORDS:
            return Run(index, index + 2, [""])
        return Run(index, index + 1, ["" if following in TENS or following in TEENS else _SCALES[word]])
    if word in _MISHEARD and _is_misheard(speech, index):
        return Run(index, index + 1, [_MISHEARD[word]], singles=1)
    return None


def _digits_beside(speech: Speech, index: int, step: int) -> int:
    """How many digits, or words that sound like them, stand in a row on one side of this token."""
    for count in range(5):
        word = speech.word(index + step * (count + 1))
        if not (_is_digit(word) or word in REPEATS or word in _MISHEARD):
            return count
    return 5


def _is_misheard(speech: Speech, index: int) -> bool:
    """Speech recognition writes "for" for "four", which only the digits around it give away."""
    word, left, right = (
        speech.word(index),
        _digits_beside(speech, index, -1),
        _digits_beside(speech, index, 1),
    )
    if word in _SELDOM_WORDS:
        return left + right > 1
    if not right:
        return left > 3 and speech.word(index + 1) in ("", ",", ".")
    return left + right > 3 and (left > 0 or word in ("free", "too"))


def _joins(speech: Speech, index: int) -> bool:
    word = speech.word(index)
    return word in JOINS and (word != "." or speech.touches(index + 1))


def _group(speech: Speech, index: int) -> list[Run]:
    """The numerals from here to the next pause."""
    parts: list[Run] = []
    while part := _read(speech, index, inside=bool(parts)):
        parts.append(part)
        index = part.end
        while index < part.end + 3 and _joins(speech, index):
            index += 1
    return parts


def _fused(parts: list[Run], paused: bool = False) -> Run:
    groups = [part.digits for part in parts]
    return Run(
        parts[0].start,
        parts[-1].end,
        groups if paused else ["".join(groups)],
        sum(part.singles for part in parts),
        sum(part.written for part in parts),
        parts[0].quantity,
        [numeral for part in parts for numeral in part.numerals or [part.digits]],
    )


def _groups(speech: Speech) -> Iterator[Run]:
    index = 0
    while index < speech.size:
        parts = _group(speech, index)
        if not parts:
            index += 1
            continue
        index = parts[-1].end
        measured = bool(UNIT.match(speech.after(index, 4)))
        ranged = speech.word(index) in ("to", "till", "til", "until") and (
            speech.word(index + 1) in NUMBER_WORDS or speech.word(index + 1)[:1].isdigit()
        )
        # In "... 496 0000 24 hours a day" only the last numeral belongs to the unit.
        whole = len(parts) > 2 and parts[-1].written and _WHOLE.fullmatch(_fused(parts[:-1]).digits)
        said = _fused(parts).digits
        needed = speech.word(parts[-1].start) in _SCALES or (ranged and bool(_WHOLE.fullmatch(said)))
        if (measured or ranged or whole) and len(parts[-1].digits) < 3 and len(said) > 10 and not needed:
            yield _fused(parts[:-1])
            parts, measured = parts[-1:], True
        group = _fused(parts)
        priced = speech.word(group.start - 1) in _CURRENCIES
        short = len(group.digits) < 8 or len(parts) == 1 or not group.dictated
        # Neither "seven one two oh four, bed six" nor "71204 room 6" counts beds or rooms.
        labels = speech.word(index) in ("bed", "room") and _read(speech, index + 1, inside=False)
        short = short and group.singles < 5 and not (labels and len(group.digits) > 2)
        group.quantity = priced or (measured and short) or (ranged and len(group.digits) < 3)
        yield group


def _carries_on(speech: Speech, run: list[Run], size: int, group: Run) -> bool:
    last = run[-1]
    if last.quantity or group.quantity or group.start - last.end > 4:
        return False
    gap = speech.words[last.end : group.start]
    if not _PAUSES.issuperset(gap) or speech.word(last.start - 1) in ("room", "bed", "ward", "option"):
        return False
    if len(run) == 1 and speech.words[last.start : last.end] == [
        "oh"
    ]:  # an exclamation, unless digits follow
        return group.singles > 0 and not group.digits.startswith("0")
    if size > 9 and CLOCK.fullmatch(speech.word(group.start)):
        return False
    if "." in gap or "and" in gap:
        return len(group.digits) > 1 and group.dictated and (size < 10 or len(group.digits) > 2)
    return size < 11 or len(group.digits) > 1 or bool(group.singles)


def runs(speech: Speech) -> list[Run]:
    found: list[list[Run]] = []
    size = 0
    for group in _groups(speech):
        if not found or not _carries_on(speech, found[-1], size, group):
            found.append([])
            size = 0
        found[-1].append(group)
        size += len(group.digits)
    result = [_fused(groups, paused=True) for groups in found]
    for run in result:
        if speech.word(run.start - 1) == "(" and ")" in speech.words[run.start : run.end]:
            run.start -= 1
        if speech.word(run.start - 1) in ("+", "plus") and len(run.digits) > 7:
            run.start -= 1
    return result
