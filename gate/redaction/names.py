"""Take out everyone whom the model finds, except those whom the words show to be staff."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import numpy as np

from gate.redaction import lexicon, spelling
from gate.redaction.model.features import Tag
from gate.redaction.phrases import clinical_terms, well_known
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import FILLERS, MARKER, Speech, phrase, words

LIKELY = 0.3
"""A word goes at less than even odds, because a leak costs more than a lost word."""
_POSSIBLE = 0.03
"""Enough beside a name, or for a word that has already been a patient's name."""
_PAUSES = FILLERS | {".", "...", "-", "'"}
_LONGEST_PAUSE = 3
_PARTICLES = words(
    "o oh mac mc de del della di da dos du la le van von der den ter al el bin binti ibn abu ap st"
)
_TIERS = words("bronze silver gold platinum")
_NEVER_A_NAME = phrase(r"date of birth|d (?:[.-] )?o (?:[.-] )?b|n h s|m r n|(?<=the )(?:lady|gentleman)")


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    parts: frozenset[str]
    """Its words, less titles and marks."""
    patient: float
    """The chance that what is said shows a patient or their family, rather than showing nothing."""


@dataclass
class Cast:
    """The words of the names that have come up."""

    patients: set[str] = field(default_factory=set)
    staff: set[str] = field(default_factory=set)


def _plan_tiers(speech: Speech) -> Iterator[int]:
    """The "Gold" of "Molina Gold"."""
    for plan in () if _TIERS.isdisjoint(speech.words) else well_known().places(speech):
        if speech.word(plan.stop) in _TIERS and not lexicon.is_given(speech.words[plan.start]):
            yield plan.stop


def _unsettled_by_markers(speech: Speech, chances: np.ndarray) -> Iterator[int]:
    """The model never learnt from markers, and in a turn that has one it starts at harmless words."""
    for at, word in enumerate(speech.words if MARKER in speech.words else ()):
        if chances[at, Tag.STAFF] < 0.5 and not lexicon.is_given(word):
            everyday = speech.written[at].islower() and lexicon.is_ordinary(word)
            everyday = everyday and chances[at, Tag.HOME] < 0.5 and not lexicon.is_family(word)
            if everyday or chances[at, [Tag.PATIENT, Tag.SOMEONE, Tag.HOME]].sum() < 0.9:
                yield at


def overruled(speech: Speech, chances: np.ndarray, ours: Collection[int] = ()) -> np.ndarray:
    """The same chances, but with none at all for a clinical term, a cue, or these tokens of our own."""
    chances = chances.copy()
    cues = [at for start, end, _ in speech.find(_NEVER_A_NAME) for at in range(start, end)]
    cues += [at for at, word in enumerate(speech.words) if lexicon.is_clinical(word)]
    cues += [*_plan_tiers(speech), *_unsettled_by_markers(speech, chances)]
    chances[[*ours, *cues, *clinical_terms().covered(speech)]] = 0
    return chances


def _is_word(speech: Speech, at: int) -> bool:
    return speech.word(at)[:1].isalpha() and speech.word(at) not in FILLERS


def _after_pause(speech: Speech, at: int, step: int) -> int:
    """The next token this way, past any pause that may fall inside a name: "Edna. Um, Threlfall"."""
    for distance in range(1, _LONGEST_PAUSE + 1):
        index = at + step * distance
        beside_filler = not FILLERS.isdisjoint((speech.word(index - 1), speech.word(index + 1)))
        if speech.word(index) not in _PAUSES and not (speech.word(index) == "," and beside_filler):
            return index
    return at + step * (_LONGEST_PAUSE + 1)


def _is_particle(speech: Speech, at: int, name: int) -> bool:
    """The "van" of "van Dijk", or the "oh" that a recogniser makes of O'Sullivan."""
    word, rest = speech.word(at), speech.word(name)
    if word not in _PARTICLES or rest in lexicon.TITLES or speech.word(at - 1) in ("the", "a", "our"):
        return False
    exclaims = word == "oh" and lexicon.is_given(rest) and not lexicon.is_family(rest)
    return not exclaims and (name - at == 1 or speech.word(at + 1) in ("'", "-"))


def _belongs(speech: Speech, chances: np.ndarray, at: int, beside: int) -> bool:
    """Whether the token is more of the name beside it. Half a name left is a name leaked."""
    if not _is_word(speech, at) or chances[at, Tag.STAFF] > 0.9 or not chances[at].any():
        return False
    word, adjoins = speech.word(at), abs(at - beside) == 1
    private = chances[at, Tag.PATIENT] + chances[at, Tag.SOMEONE]
    if private >= LIKELY:
        return True
    if at < beside and _is_particle(speech, at, beside):
        return True
    if word in lexicon.TITLES:
        return at < beside and (word != "miss" or speech.written[at] == "Miss")
    if len(word) == 1 and speech.written[at].isupper() and speech.word(at + 1) == ".":  # An initial.
        return at < beside or _is_word(speech, at + 2)
    capital = speech.written[at].istitle() and not speech.opens_sentence(at)
    if adjoins and capital and not lexicon.is_ordinary(word):
        return True
    could_be = capital or lexicon.may_be_name(word) or not lexicon.is_ordinary(word)
    return private > _POSSIBLE and could_be and word not in lexicon.GRAMMAR


def _edge(speech: Speech, chances: np.ndarray, at: int, step: int, floor: int) -> int:
    """The name's last token this way. Those before `floor` are another name's."""
    while (further := _after_pause(speech, at, step)) >= floor and _belongs(speech, chances, further, at):
        at = further
    return at


def mentions(speech: Speech, chances: np.ndarray, patients: Collection[str] = ()) -> Iterator[Mention]:
    """Everyone who is not plainly staff. `patients` are the words of names already heard."""
    private = chances[:, Tag.PATIENT] + chances[:, Tag.SOMEONE]
    done = 0
    for at, word in enumerate(speech.words):
        known = word in patients and chances[at, Tag.STAFF] < 0.5
        if at < done or not _is_word(speech, at) or private[at] < (_POSSIBLE if known else LIKELY):
            continue
        first, done = _edge(speech, chances, at, -1, done), _edge(speech, chances, at, 1, done) + 1
        named = [
            i for i in range(first, done) if _is_word(speech, i) and speech.words[i] not in lexicon.TITLES
        ]
        a_day = done - first == 1 and word in lexicon.WEEKDAYS and private[at] < 0.95
        if named and not a_day:
            parts = frozenset(speech.words[i] for i in named)
            yield Mention(first, done, parts, float(chances[named, Tag.PATIENT].max()))


def read(
    speech: Speech, chances: np.ndarray, known: Cast, ours: set[int], before: Speech
) -> tuple[list[Span], Cast]:
    """The names that go from one turn, and whom it names. `ours` are the tokens of our own phrases."""
    staff = {at for at in np.flatnonzero(chances[:, Tag.STAFF] > 0.5).tolist() if _is_word(speech, at)}
    # A name that is in doubt must not vouch for itself, as if it were being read back.
    colleagues = {speech.words[at] for at in staff if chances[at, Tag.STAFF] > 1 - LIKELY}
    cast, spans = Cast(staff=colleagues - lexicon.TITLES), []
    found = list(mentions(speech, chances, known.patients))
    if again := {part for mention in found for part in mention.parts} - known.patients:
        found = list(mentions(speech, chances, known.patients | again))
    famous = well_known().covered(speech, fewest=2) if found else set()
    for mention in found:
        tokens = range(mention.start, mention.end)
        read_back = mention.patient < 0.5 and mention.parts <= (known.staff | cast.staff) - known.patients
        if (staff or known.staff) and all(len(part) == 1 for part in mention.parts):
            continue  # Letters are whoever's name they spell.
        a_namesake = famous.issuperset(tokens) and mention.patient < 0.9  # "Marie Curie", "Milton Keynes"
        if not (read_back or a_namesake or ours.issuperset(tokens)):
            spans.append(Span(mention.start, mention.end, Kind.NAME))
            if mention.patient >= 0.5:
                cast.patients |= mention.parts
    gone = {span.end - 1 for span in spans}
    spelt = spelling.of_patients(speech, before, gone, staff, known.patients | cast.patients, known.staff)
    return [*spans, *spelt], cast
