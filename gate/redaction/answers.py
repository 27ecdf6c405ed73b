"""Let the question set the default: a patient's detail goes in any form, and a business's stays."""

from collections.abc import Iterator

import numpy as np

from gate.redaction import addresses, letters, lexicon, number_cues, numerals
from gate.redaction.dictation import is_small_talk
from gate.redaction.model.features import Tag
from gate.redaction.names import LIKELY
from gate.redaction.questions import PERSON, PLACE, Asked
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import BREAKS, MARKER, Speech, ending, phrase, words

_LEAD_IN = words("it its that thats 's is 'll 'd be she he her his name surname first last just under hers")
_NO_ANSWER = words(
    "unknown confidential private pardon blank missing illegible same unsure certainly absolutely checking "
    "looking wait speaking unclear redacted withheld anonymous different correct exactly possibly maybe"
)
_SOMEBODY_ELSE = ending(rf"with|about|seeing|helping|for(?<!ask for)|{PERSON}(?: is| 's| ,)?|\w{{3,}}ing")
_A_PLACE = phrase(PLACE)
_RELATED = phrase(rf"(?:her|his|their|a|the|'s) {PERSON}|visiting|visitor|live here")
_BEFORE_A_PERSON = words("under for about name")
_AFTER_A_PERSON = words("has had was needs takes went lives")
_SPELT_AS = {Asked.POSTCODE: Kind.ADDRESS, Asked.ADDRESS: Kind.ADDRESS, Asked.IDENTITY: Kind.IDENTITY}
_SURE = 0.9
_LONGEST_LEAD_IN = 11
_LONGEST_PREFIX = 12


def _people(speech: Speech, chances: np.ndarray) -> Iterator[range]:
    """Neighbouring words that the model takes for one person, whoever that is."""
    named = chances[:, [Tag.PATIENT, Tag.STAFF, Tag.SOMEONE]].sum(axis=1) >= LIKELY
    start = None
    for at in range(speech.size + 1):
        word = speech.word(at)
        joins = start is not None and word in (".", "-") and not speech.closes_sentence(at)
        if word and named[at] and (word[0].isalpha() or joins):
            start = at if start is None else start
        elif start is not None:
            yield range(start, at)
            start = None


def _opening(speech: Speech) -> int:
    """Where the answer starts, after "yes, um, that'll be"."""
    at = 0
    while at < min(speech.size, _LONGEST_LEAD_IN) and (
        speech.words[at] in _LEAD_IN or is_small_talk(speech, at, at + 1)
    ):
        at += 1
    return at


def _bare_name(speech: Speech, asked: Asked) -> range:
    """The words that open the answer, if they could be a name or nothing else is said."""
    start = end = _opening(speech)
    while speech.word(end).isalpha() and end - start < 4:
        word = speech.words[end]
        if (
            word in lexicon.GRAMMAR
            or word in _NO_ANSWER
            or word in numerals.NUMBER_WORDS
            or _A_PLACE.match(word)
        ):
            break
        end += 1
    alone = end == start + 1 and BREAKS.issuperset(speech.words[end:]) and "no" not in speech.words
    if asked is Asked.NAME and alone and not speech.words[start].endswith(("'t", "ed", "ing")):
        return range(start, end)
    named = start
    while named < end and (
        lexicon.may_be_name(speech.words[named]) or not lexicon.is_ordinary(speech.words[named])
    ):
        named += 1
    return range(start, named if named == end else start)


def presumed(speech: Speech, chances: np.ndarray, asked: Asked | None) -> np.ndarray:
    """The same chances, leaning the way that the question does. What the model is sure of stands."""
    chances, certain = chances.copy(), np.eye(len(Tag))
    if asked in (Asked.NAME, Asked.WHO) and MARKER not in speech.words:
        for at in _bare_name(speech, asked):
            if chances[at].any() and chances[at, Tag.STAFF] < _SURE:
                chances[at] = certain[Tag.PATIENT]
        for name in list(_people(speech, chances)):
            if name.start <= _opening(speech) + 2 and chances[name, Tag.STAFF].min() < _SURE:
                chances[name] = certain[Tag.PATIENT]
    if asked not in (Asked.STAFF, Asked.PREMISES, Asked.THING):
        return chances
    for name in list(_people(speech, chances)):
        before = speech.before(name.start, 3)
        if chances[name, Tag.PATIENT].max() >= _SURE or speech.word(name.stop) == "'s":
            continue
        related = _RELATED.search(speech.after(name.stop, 9))
        if asked is Asked.STAFF and not (related or _SOMEBODY_ELSE.search(before)):
            chances[name] = certain[Tag.STAFF]
        elif asked is not Asked.STAFF and chances[name, Tag.STAFF].max() < 0.5:
            personal = addresses.THEM.intersection(speech.words[max(name.start - 6, 0) : name.stop + 6])
            acts = (
                speech.word(name.start - 1) in _BEFORE_A_PERSON or speech.word(name.stop) in _AFTER_A_PERSON
            )
            if not (personal or acts) and lexicon.TITLES.isdisjoint(
                speech.words[max(name.start - 2, 0) : name.stop]
            ):
                chances[name] = 0
    if asked is Asked.PREMISES and addresses.THEM.isdisjoint(speech.words):
        chances[:, Tag.HOME] *= chances[:, Tag.HOME].max(initial=0) >= _SURE
    return chances


def _spelt(speech: Speech, asked: Asked, first: bool) -> Iterator[Span]:
    opening = _opening(speech)
    cues = {at for cue in number_cues.cues(speech) for at in range(cue.start, cue.end)}
    for string in letters.strings(speech):
        pieces = letters.trimmed(speech, string)
        if not pieces:
            continue
        start, end = pieces[0].start, pieces[-1].end
        text = "".join(piece.text for piece in pieces)
        alone = start <= opening and is_small_talk(speech, end)
        if asked in _SPELT_AS:
            counts = numerals.UNIT.match(speech.after(pieces[-1].start + 1, 4))
            coded = first and start <= opening and len(text) > 3 and asked is not Asked.ADDRESS
            if (alone or coded) and not counts and speech.word(start - 1) not in ("after", "in", "by"):
                yield Span(start, end, _SPELT_AS[asked])
            continue
        spelt = [piece for piece in pieces if piece.text.isalpha() or speech.word(piece.start) == "oh"]
        enough = len(spelt) > 1 or (
            spelt and asked is Asked.SPELLING and (alone or spelt[0].end - spelt[0].start > 1)
        )
        if enough and (first or alone) and any(piece.plain for piece in spelt):
            start, end = spelt[0].start, spelt[-1].end
            if start not in cues and text != "dob":
                yield Span(start, end, Kind.NAME)


def given(speech: Speech, asked: Asked | None, first: bool) -> Iterator[Span]:
    """The patient's detail that was asked for. After the `first` turn, more of it must stand by itself."""
    if asked in (Asked.NAME, Asked.SPELLING, *_SPELT_AS):
        yield from _spelt(speech, asked, first)
    if asked in (Asked.ADDRESS, Asked.WHERE):
        opening = _opening(speech)
        for span in addresses.shaped(speech, opening, named=asked is Asked.ADDRESS):
            if first or span.start <= opening:
                yield span


def with_prefixes(speech: Speech, spans: list[Span]) -> Iterator[Span]:
    """Letters that lead up to a number or mailbox are part of it, unless they name it, as "M R N" does."""
    numbers = {span.start: span for span in spans if span.kind in (Kind.IDENTITY, Kind.NUMBER, Kind.EMAIL)}
    if not numbers:
        return
    cues = {at for cue in number_cues.cues(speech) for at in range(cue.start, cue.end)}
    for pieces in letters.strings(speech):
        for index, piece in enumerate(pieces):
            if piece.start not in numbers:
                continue
            start, plain = piece.start, False
            for letter in reversed(pieces[max(index - _LONGEST_PREFIX, 0) : index]):
                if (
                    not letter.text.isalpha()
                    or letter.start in cues
                    or "." in speech.words[letter.end : start]
                ):
                    break
                start, plain = letter.start, plain or letter.plain
            if plain:
                yield numbers[piece.start]._replace(start=start)
