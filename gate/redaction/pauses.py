"""Hear a turn again without the pauses that may fall inside an identifier.

Recognisers write a pause as a full stop or an "um": "the third. Of March", "example dot, um, org".
"""

import re
from collections.abc import Iterator

from gate.redaction import dates, lexicon, numerals
from gate.redaction.codes import ALPHABET, is_code
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import FILLERS, Speech, words

_MARKS = words(", . ... — …")
_NEEDS_MORE = words("dot underscore hyphen dash slash stroke plus @") | frozenset(numerals.REPEATS)
_SPOKEN_ADDRESS = re.compile(
    r"\bat (?:\S+ ){1,6}(?:dot|point|\. (?:com|org|net|co|nhs)) |\bat (?:gmail|hotmail|yahoo|outlook) |@"
)
_LINKS = words("of the and")
_SAID_IN_EMAIL = words("a i oh one all that no")  # "that's all one word", "no spaces"
_NEAR = 9


def _is_material(speech: Speech, at: int) -> bool:
    """Whether numbers, dates or codes are made of such a word."""
    word = speech.word(at)
    if word in ("a", "i", "oh", "one", "may") and speech.word(at + 1).isalpha():
        return speech.word(at + 1) in numerals.NUMBER_WORDS or len(speech.word(at + 1)) == 1 or word == "oh"
    return (
        word[:1].isdigit()
        or word in numerals.NUMBER_WORDS
        or word in lexicon.MONTHS
        or word in ALPHABET
        or word in dates.ORDINALS
        or is_code(word)
        or (word.isalpha() and (len(word) == 1 or speech.written[at].isupper()))
    )


def _begins_an_amount(speech: Speech, at: int) -> bool:
    """As "two beds" and "twenty five pounds" do."""
    compound = speech.word(at) in numerals.TENS or speech.word(at + 1) in ("hundred", "thousand")
    return any(numerals.UNIT.match(speech.after(at + size, 4)) for size in (1, 1 + compound))


def _is_inside(speech: Speech, left: int, right: int) -> bool:
    if speech.word(left) in _NEEDS_MORE or speech.word(right) in _NEEDS_MORE:
        return True
    if speech.word(right - 1) != "." and not FILLERS.isdisjoint(speech.words[left:right]):
        return not _begins_an_amount(speech, right) and (
            _is_material(speech, left) or _is_material(speech, right) or _is_in_email(speech, left, right)
        )
    before = _is_material(speech, left) or speech.word(left) in _LINKS
    next_word = next((at for at in (right, right + 1) if speech.word(at) not in _LINKS), right + 2)
    in_digits = all(speech.word(at) in numerals.DIGITS for at in (left - 1, left, right))
    after = in_digits or _is_material(speech, next_word)
    return (before and after and not _begins_an_amount(speech, right)) or _is_in_email(speech, left, right)


def _is_in_email(speech: Speech, left: int, right: int) -> bool:
    """Up to the "dot" of an address that is spoken, with no sign that a sentence has begun."""
    rest = speech.after(right, _NEAR + 3)
    ahead = _SPOKEN_ADDRESS.search(f"{rest} ")
    if ahead and lexicon.GRAMMAR.isdisjoint(set(rest[: ahead.start()].split()) - _SAID_IN_EMAIL):
        return ahead.start() < 32 and "email" not in rest[: ahead.start()]
    return "at" in speech.words[max(left - 3, 0) : left + 1] and "dot" in speech.words[right : right + 4]


def _is_finished(speech: Speech, span: Span) -> bool:
    """Whether nothing more of this identifier can follow."""
    if span.kind is Kind.BIRTH:
        open_ended = (
            speech.word(span.end - 1) in numerals.TENS or speech.word(span.end - 2) in numerals.DIGITS
        )
        return dates.is_whole(speech, span) and not open_ended
    if span.kind is Kind.EMAIL:
        return False
    digits = sum(len(run.digits) for run in numerals.runs(Speech(speech.between(span.start, span.end))))
    return digits >= {Kind.CARD: 16, Kind.PHONE: 11}.get(span.kind, 12)


def _pauses(speech: Speech) -> Iterator[tuple[int, int]]:
    """The tokens on either side of each stop or hesitation."""
    left = -1
    for at, word in enumerate(speech.words):
        if word not in _MARKS and word not in FILLERS:
            gap = speech.words[left + 1 : at]
            if left >= 0 and set(gap) - {","} and not speech.touches(at):
                yield left, at
            left = at


def without_pauses(speech: Speech, found: list[Span]) -> str:
    """Every other character keeps its place. `found` is what a first hearing took out."""
    ends = {span.end - 1: span for span in found}
    letters = list(speech.text)
    for left, right in _pauses(speech):
        if _is_inside(speech, left, right) and not (left in ends and _is_finished(speech, ends[left])):
            pause = speech.characters(left + 1, right)
            letters[pause] = " " * (pause.stop - pause.start)
    return "".join(letters)
