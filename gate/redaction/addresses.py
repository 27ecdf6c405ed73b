"""Find street addresses and full postcodes. A place's own address is an answer, so speech keeps it."""

from collections.abc import Iterable, Iterator

import numpy as np

from gate.redaction import lexicon, numerals, postcodes
from gate.redaction.model.features import Tag
from gate.redaction.phrases import well_known
from gate.redaction.spans import Kind, Span, merged
from gate.redaction.speech import BREAKS, FILLERS, MARKER, Speech, opening, phrase

_NUMBER = rf"(?:\d{{1,5}}[a-z]?|{'|'.join(sorted(numerals.NUMBER_WORDS - {'o', 'oh'}))})"
_NOT_IN_A_STREET = (
    r"(?:a|an|the|to|of|in|on|at|or|and|for|per|by|from|with|is|are|that|this|your|our|their|more|other|"
    r"minutes?|mins?|hours?|miles?|days?|weeks?|months?|beds?|rooms?|visits?|pm|am|mg|ml|way|free|nursing|"
    r"residential)"
)
_STREET_TYPE = (
    r"(?:street|st|road|rd|avenue|ave|lane|ln|drive|close|crescent|terrace|way|grove|gardens|boulevard|blvd|"
    r"court|place|square|mews|parade|highway|circle|row|marg|nagar|wynd|brae|croft|parkway|approach|rise|"
    r"trail|walk|view|quay|wharf|meadows|paddocks)"
)
STREET = phrase(
    rf"(?<!ward )(?<!bed )(?<!week )(?<!- )(?:{_NUMBER} (?:- )?){{1,4}}(?:[,.] )?(?:(?!{_NOT_IN_A_STREET} "
    rf")(?:[a-z']+|\d+(?:st|nd|rd|th)) ){{1,3}}{_STREET_TYPE}"
)
_WORD = rf"(?!(?:{_NOT_IN_A_STREET}|{'|'.join(sorted(lexicon.GRAMMAR))}) )[a-z]{{2,}}"
_FIGURES = rf"(?:\d{{1,6}}[a-z]?|{_NUMBER}(?: (?:- )?(?:{_NUMBER}|oh)){{0,5}})"
_DWELLING = (
    r"(?:flat|apartment|apt|unit|lot|number|#|(?:(?:po|p (?:\. )?o(?: \.)?) )?box) (?:\. |number |# )?"
    rf"(?:{_FIGURES}(?: [b-h])?|[b-h]\d{{0,3}})"
)
_NUMBERED_THE = rf"{_FIGURES} the (?:{_STREET_TYPE}|green|(?!mornings|others)[a-z]{{3,}}s)"
_UNNUMBERED = rf"(?:{_WORD} ){{1,2}}(?:{_STREET_TYPE}|cottages?|farm|house|mansions|towers?|apartments)"
_PART = phrase(rf"{_DWELLING}|{_NUMBERED_THE}|{STREET.pattern}|(?P<named>{_UNNUMBERED})")
_AT_THEIRS = phrase(rf"(?:at|to) {_NUMBERED_THE}")
_FIRST_LINE = opening(rf"{_FIGURES}(?: {_WORD}){{1,3}}(?=$| [,.]| in)")
_LINK = opening(r"(?:(?:[,.-]|\.\.\.|in|on|at|that 's|thats|it 's)(?: |$))*$")
_STATE = opening(r"(?:, )?(?:(?:new|north|south|west) )?[a-z]+ (?:, )?\d{5}(?: - \d{4})?")
POSTCODE = phrase(
    r"[a-pr-uwyz][a-hk-y]?\d[a-z\d]? ?\d[abd-hjlnp-uw-z]{2}(?<!\dst)(?<!\dnd)(?<!\drd)(?<!\dth)"  # UK
    r"|[abceghj-nprstvxy]\d[a-z] ?\d[a-z]\d"  # Canada
    r"|[ac-fhknprtv-y]\d\d [ac-fhknprtv-y](?=[a-z]{0,2}\d)[ac-fhknprtv-y\d]{3}"  # Eircode
)
_HOME = phrase(
    r"lives?|living|lived|resides|(?:she|he) (?:'s |is |was )?stay(?:s|ing)|"
    r"(?:her|his|home|patient 's|patients|resident 's|client 's) "
    r"(?:home )?(?:address|postcode|post code|postal code|eircode)|(?:her|his) (?:house|flat|home)|home to|"
    r"address (?:on file )?for (?:her|him|the (?:patient|resident|client))"
)
_THEIR_ZIP = phrase(
    rf"(?P<cue>(?:her|his|home|(?:patient|client|resident|member) 's|{MARKER}(?: ,)?) "
    r"(?:zip|zip code|postcode|post code|postal code) (?:is |'s )?)"
    rf"(?:(?:{_NUMBER}|oh|[a-z]|[a-z]{{1,2}}\d\w?|\d[a-z]{{2}}) (?:, )?){{0,9}}"
    rf"(?:{_NUMBER}|oh|[b-hj-z]|\d[a-z]{{2}})"
)
_BOX = phrase(rf"(?:po|p (?:\. )?o(?: \.)?) box(?: {_NUMBER}){{1,4}}")
THEM = frozenset({"she", "he", "her", "his", "him", "they", "their"})
_PAUSES = BREAKS | FILLERS | {MARKER}
_US = frozenset({"we", "us", "our", "branch", "office", "shop", "store", "surgery", "clinic", "pharmacy"})
_LIKELY = 0.4
_POSSIBLE = 0.1
"""Enough for what has an address's shape, where the talk is of somebody and not of the place."""


def homes(speech: Speech) -> Iterator[Span]:
    """Addresses said to be where somebody lives."""
    for start, end, match in speech.find(_THEIR_ZIP):
        if speech.word(start) != MARKER or speech.written[start] == f"[{Kind.ADDRESS}]":
            yield Span(start + match["cue"].count(" "), end, Kind.ADDRESS)
    for start, end, _ in speech.find(_BOX):
        if not THEM.isdisjoint(speech.words[max(start - 6, 0) : start]):
            yield Span(start, end, Kind.ADDRESS)
    if not _HOME.search(speech.line):
        return
    for pattern, reach in ((STREET, 7), (POSTCODE, 14)):
        for start, end, _ in speech.find(pattern):
            if _HOME.search(speech.before(start, reach)):
                yield Span(start, end, Kind.ADDRESS)


def _with_its_numbers(speech: Speech, span: Span) -> Span:
    """An address takes in the rest of a number that it ends in, and a ZIP code after it."""
    end = span.end
    while end < span.end + 3 and {speech.word(end - 1), speech.word(end)} <= numerals.NUMBER_WORDS:
        end += 1
    after = end + (speech.word(end) == ",")
    zipped = len(speech.word(after)) == 5 and speech.word(after).isdecimal()
    return span._replace(end=after + 1 if zipped else end)


def _is_about_somebody(speech: Speech, start: int, end: int) -> bool:
    near = set(speech.words[max(start - 10, 0) : end + 10])
    return not near.isdisjoint(THEM - {"they", "their"}) and near.isdisjoint(_US)


def heard_as_homes(speech: Speech, chances: np.ndarray) -> list[Span]:
    """Addresses that the model takes for somebody's home, whatever the words that lead to them."""
    home = chances[:, Tag.HOME]
    spans: list[Span] = []
    for at in np.flatnonzero(home > _LIKELY).tolist():
        if speech.word(at) not in _PAUSES:
            joins = spans and _PAUSES.issuperset(speech.words[spans[-1].end : at][:4])
            spans.append(Span(spans.pop().start if joins else at, at + 1, Kind.ADDRESS))
    towns = well_known().covered(speech) if spans else set()
    # A town identifies nobody, and nor does one word.
    spans = [
        _with_its_numbers(speech, span)
        for span in spans
        if span.end - span.start > 1 and not towns.issuperset(range(span.start, span.end))
    ]
    shaped = (found for pattern in (STREET, POSTCODE) for found in speech.find(pattern))
    return spans + [
        Span(start - (speech.word(start - 1) == "number"), end, Kind.ADDRESS)
        for start, end, _ in shaped
        if home[start:end].max() > (_POSSIBLE if _is_about_somebody(speech, start, end) else _LIKELY)
    ]


def _parts(speech: Speech, named: bool = True) -> Iterator[Span]:
    """Flats, boxes and streets. Only if `named`, the streets and buildings that have no number."""
    for start, end, match in speech.find(_PART):
        if (named or not match["named"]) and not numerals.UNIT.match(speech.after(end, 3)):
            yield Span(start, end, Kind.ADDRESS)


def shaped(speech: Speech, start: int, named: bool) -> list[Span]:
    """What has the shape of an address in the answer, from `start`, to a question about somebody's home."""
    spans = list(_parts(speech, named))
    line = _FIRST_LINE.match(" ".join(speech.words[start : start + 12]))
    if line and named and not numerals.UNIT.match(line[0].split()[-1]):
        spans.append(Span(start, start + len(line[0].split()), Kind.ADDRESS))
    return [span for span in spans if not _is_a_business(speech, span.start)]


def _is_a_business(speech: Speech, start: int) -> bool:
    near = speech.words[max(start - 4, 0) : start]
    return not (_US - {"we"}).isdisjoint(near) or "we 're" in " ".join(near)


def beside_names(speech: Speech, names: Iterable[Span]) -> Iterator[Span]:
    """As in "Mrs Dunn at five The Green"."""
    ends = {span.end for span in names}
    for start, end, _ in speech.find(_AT_THEIRS) if ends else ():
        if start in ends:
            yield Span(start + 1, end, Kind.ADDRESS)


def _links(speech: Speech, end: int, start: int) -> bool:
    return start - end < 5 and bool(_LINK.match(speech.between(end, start)))


def completed(speech: Speech, homes: list[Span]) -> list[Span]:
    """Each home with the rest of its address: the flat, the box, the town and the postcode beside it."""
    if not homes:
        return []
    parts = merged([*_parts(speech), *postcodes.find(speech)])
    towns = {town.start: town.stop for town in sorted(well_known().places(speech), key=len)}
    starts = {part.start: part.end for part in parts}
    ends = {part.end: part.start for part in parts}
    inside = {at: part for part in parts for at in range(part.start, part.end)}
    whole: list[Span] = []
    for start, end, kind in merged(homes):
        if whole and end <= whole[-1].end:
            continue
        start = inside[start].start if start in inside else start
        end = inside[end - 1].end if end - 1 in inside else end
        while near := [at for at in range(start - 4, start + 1) if at in ends and _links(speech, at, start)]:
            start = ends[near[0]]
        while True:
            after = end + (speech.word(end) == ",")
            state = _STATE.match(" ".join(speech.words[end : end + 8]))
            if near := [at for at in range(end, end + 5) if at in starts and _links(speech, end, at)]:
                end = starts[near[0]]
            elif after in towns and not speech.word(towns[after]).isalpha():
                end = towns[after]
            elif state and lexicon.GRAMMAR.isdisjoint(state[0].split()) and "zip" not in state[0]:
                end += len(state[0].split())
            else:
                break
        whole.append(Span(start, end, kind))
    return whole


def street_words(speech: Speech) -> set[str]:
    """The words of a turn that gives a street address; of any other, none."""
    return set(speech.words) if STREET.search(speech.line) else set()


def reads_back(speech: Speech, span: Span, premises: Iterable[set[str]]) -> bool:
    """Whether this repeats an address that has just been kept as a place's own, perhaps in figures."""
    named = {word for word in speech.words[span.start : span.end] if word.isalpha()} - numerals.NUMBER_WORDS
    return (
        span.start < 6
        and len(named) > 1
        and THEM.isdisjoint(speech.words)
        and any(named <= said for said in premises)
    )


def among_details(speech: Speech, found: Iterable[Span]) -> Iterator[Span]:
    """A street address straight after a birth date or a record number is that patient's."""
    ends = {span.end for span in found if span.kind in (Kind.BIRTH, Kind.IDENTITY)}
    for start, end, _ in speech.find(STREET) if ends else ():
        if not ends.isdisjoint(range(start - 1, end)):
            yield Span(start, end, Kind.ADDRESS)
