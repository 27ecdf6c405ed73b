"""Spot a patient identifier in text typed by hospital staff, before it can reach a call.

This refuses rather than redacts, so it tells what is plain from what only might be, and it lets
through the hospital's own call-back number and e-mail address.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gate.redaction import dates, emails, number_cues, numbers, shapes, typed_people
from gate.redaction.phrases import our_phrases
from gate.redaction.spans import Kind
from gate.redaction.speech import Speech, phrase

_MACHINE_MADE = re.compile(
    r"\b[0-9a-f]{8}-?(?:[0-9a-f]{4}-?){3}[0-9a-f]{12}\b"  # a UUID
    r"|(?<!\d)20[2-9]\d[01]\d[0-3]\d[T_-]?[0-2]\d[0-5]\d(?:[0-5]\d\d{0,6})?(?!\d)"
    r"|\{\w{1,60}\}",  # a slot still to be filled
    re.IGNORECASE,
)
_EPOCH = re.compile(r"(?<![\w+])(?:1[6-9]|20)\d{8}(?:\d{3}){0,3}(?:\.\d{1,9})?(?!\d)")
_HASH = re.compile(r"\b(?=[0-9a-f]{0,63}\d)(?=[0-9a-f]{0,63}[a-f])[0-9a-f]{5,64}\b")
"""A random suffix, which now and then has the shape of a postcode or a national number."""
_PERSONAL = phrase(rf"her|his|patient|patients|pt|resident|client|{typed_people.KIN}")
_SSN = re.compile(r"\d{3} - \d\d - \d{4}")
_NHS_LAYOUT = re.compile(r"\d{3} \d{3} \d{4}")


class Identifier(NamedTuple):
    what: str
    """In plain words: "an NHS number"."""
    words: str
    """As they were typed."""
    certain: bool = True
    """False where it only might be a patient's, so that whoever typed it may say that it is not."""


def _number(speech: Speech, number: numbers.Number) -> str | None:
    said, cue = speech.between(number.start, min(number.end, number.start + 40)), number.cue
    if cue and cue.kind is Kind.PHONE and number.kind:
        return "a patient's phone number" if _PERSONAL.search(speech.before(number.start, 6)) else None
    if number.kind is Kind.IDENTITY:
        if "nhs" in speech.before(number.start + 1, 6):
            return "an NHS number"
        return "a health, record or identity number"
    if number.kind is Kind.CARD and len(number.text) > 12 and number.text.isdecimal():
        return "a card number" if cue or shapes.passes_luhn(number.text) else None
    if cue and cue.kind is None and not cue.words.startswith(("case", "ref")):
        return None
    if _SSN.search(said):
        return "a Social Security number"
    digits = number.text.lstrip("abcdefghijklmnopqrstuvwxyz")
    if digits.isdecimal() and len(digits) == 10 and digits[0] != "0" and not said.startswith(("+", "(")):
        laid_out = re.search(r"\d{10}|\d{3} - \d{3} - \d{4}", said) and shapes.is_nhs_number(digits)
        if laid_out or _NHS_LAYOUT.search(said):
            return "an NHS number"
    return None


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Every other character keeps its place, so that the words can be quoted as they were typed."""
    return pattern.sub(lambda match: "~".ljust(len(match[0])), text)


def _found(speech: Speech, ours: set[int]) -> Iterator[tuple[int, int, str, bool]]:
    for span in dates.births(speech):
        yield span.start, span.end, "a date of birth", True
    for number in numbers.read(speech).numbers:
        if what := _number(speech, number):
            yield number.start, number.end, what, True
    yield from typed_people.found(speech, ours)
    for span in emails.find(speech):
        if _PERSONAL.search(speech.before(span.start, 6)):
            yield span.start, span.end, "a patient's e-mail address", True


def identifiers(text: str, *, ours: Iterable[str] = ()) -> list[Identifier]:
    """What in the text may identify a patient, the certain first. `ours` are places' names and addresses."""
    # Only with no cue in sight is a string of digits taken for a timestamp or a hash.
    cued = any(cue.kind is Kind.IDENTITY for cue in number_cues.cues(Speech(text)))
    plain = _blanked(_MACHINE_MADE, text).replace("_", " ")
    speech = Speech(plain if cued else _blanked(_HASH, _blanked(_EPOCH, plain)))
    found = [
        Identifier(what, text[speech.characters(start, end)], certain)
        for start, end, what, certain in _found(speech, our_phrases(ours).covered(speech))
    ]
    return sorted(dict.fromkeys(found), key=lambda one: not one.certain)


def find_identifier(text: str) -> str | None:
    """Say, in plain words, what in the text looks like a patient identifier; None if nothing does."""
    return next((found.what for found in identifiers(text)), None)
