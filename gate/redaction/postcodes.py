"""A full postcode, or a ZIP code so called, is somebody's home unless the words make it a business's."""

import re
from collections.abc import Iterator

from gate.redaction import letters, number_cues
from gate.redaction.questions import PERSON, PLACE
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import Speech, phrase

_FULL = re.compile(
    r"[a-pr-uwyz][a-z]?\d[a-z\d]?\d(?!st|nd|rd|th|mg|ml|am|pm|hr|iu|kg)[a-z]{2}"  # UK
    r"|[abceghj-nprstvxy]\d[a-z]\d[a-z]\d"  # Canada
)
_ZIP = re.compile(r"\d{5}(?:\d{4})?")
_CALLED_A_ZIP = phrase(r"zip|zipcode")
_WHOSE = phrase(
    rf"(?P<theirs>she|he|shes|hes|her|hers|his|him|lives?|{PERSON})|our|ours|us|your|here|{PLACE}|home 's|"
    r"(?:we 're|we are|were) (?:at|on|in|based|located)|(?:send|post|mail) (?:it|them|that) to|sat ?nav"
)
_REACH = 24
_MOST_PIECES = 9


def _length(speech: Speech, pieces: list[letters.Piece], zipped: bool) -> int:
    """How many of these pieces, from the first, make a whole code."""
    for size in range(len(pieces), 0, -1):
        text = "".join(piece.text for piece in pieces[:size])
        lettered = any(
            (piece.plain or speech.written[piece.start].isupper()) and not piece.text.isdecimal()
            for piece in pieces[:size]
        )
        if (lettered and _FULL.fullmatch(text)) or (zipped and _ZIP.fullmatch(text)):
            return size
    return 0


def find(speech: Speech) -> Iterator[Span]:
    """Every one, whosever it is: written, spoken, or split by a pause."""
    for pieces in letters.strings(speech):
        zipped = bool(_CALLED_A_ZIP.search(speech.before(pieces[0].start, 9)))
        at = 0
        while at < len(pieces):
            size = _length(speech, pieces[at : at + _MOST_PIECES], zipped and at == 0)
            # The middle of a longer code is no postcode.
            if size and not (at and not pieces[at - 1].text.isalpha() and speech.touches(pieces[at].start)):
                yield Span(pieces[at].start, pieces[at + size - 1].end, Kind.ADDRESS)
            at += size or 1


def _is_private(speech: Speech, span: Span, before: Speech, of_premises: bool) -> bool:
    """The nearest word that says whose it is decides."""
    question = before.before(before.size, 8) if span.start < 3 else ""
    lead_in = Speech(f"{question} {speech.before(span.start, 5)}")
    if any(cue.role == "kept" and " " in cue.words for cue in number_cues.cues(lead_in)):
        return False  # An order reference or a product code of the same shape.
    owners = list(_WHOSE.finditer(speech.before(span.start, 6 if of_premises else _REACH)))
    if owners:
        return bool(owners[-1]["theirs"])
    after = _WHOSE.search(speech.after(span.end, 5))
    return not of_premises and (not after or bool(after["theirs"]) or "in our" in speech.after(span.end, 7))


def of_homes(speech: Speech, before: Speech, of_premises: bool) -> list[Span]:
    """`before` is the turn before, and `of_premises` says that a place's own address is being given."""
    return [span for span in find(speech) if _is_private(speech, span, before, of_premises)]
