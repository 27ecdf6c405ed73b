"""Names and addresses in typed text: which are plainly a patient's, and which only might be.

Nothing can get past what is called plain, so that takes a word such as "Mrs" or "lives" as well as the model.
Without the model the word lists stand in for it, so that a search can still be planned.
"""

from collections.abc import Iterator

import numpy as np

from gate.redaction import addresses, lexicon, names
from gate.redaction.model.features import Tag
from gate.redaction.phrases import well_known
from gate.redaction.speech import Speech, ending, opening, words

NAME, ADDRESS, POSTCODE = "a patient's name", "a street address", "a full postcode"
KIN = (
    r"(?:mother|father|mum|mom|dad|wife|husband|spouse|partner|son|daughter|brother|aunt|uncle|niece|nephew|"
    r"cousin|grandson|granddaughter|grandmother|grandfather|relative|next of kin)"
)
_CALLED_A_PATIENT = ending(
    rf"(?:patient|pt|resident|client|service user|(?:her|his) {KIN}|next of kin)"
    r"(?:(?: 's)? name)?(?: is| called| named)?(?: [:,-])?|(?:her|his) name is"
)
_PLACED = ending(r"(?:bed|room|placement|discharge|prescription|referral) for|admit|discharging")
_DESCRIBED = opening(r"(?:[,(] )?(?:aged? \d+|dob|born|nhs (?:no|number)|mrn|\d+ (?:years? old|yo))")
_KINDS_OF_CARE = words(
    "dementia respite reablement rehab palliative bariatric hospice dialysis physio physiotherapy podiatry "
    "cardiology dermatology ensuite mg mcg ml"
)
_Found = tuple[int, int, str, bool]


def _could_be_named(speech: Speech, at: int) -> bool:
    word = speech.words[at]
    capital = speech.written[at].istitle() and not speech.opens_sentence(at) and word not in lexicon.GRAMMAR
    unusual = word in lexicon.TITLES or lexicon.may_be_name(word) or not lexicon.is_ordinary(word)
    return word[0].isalpha() and (capital or unusual) and word not in _KINDS_OF_CARE


def _by_lists(speech: Speech) -> np.ndarray:
    """What the model would say, roughly: a given name with a surname, or anything after a title or a cue."""
    tags = np.full(speech.size, Tag.OTHER)
    for at, word in enumerate(speech.words):
        titled = speech.word(at - 1 - (speech.word(at - 1) == ".")) in lexicon.TITLES
        if (titled or _CALLED_A_PATIENT.search(speech.before(at, 5))) and _could_be_named(speech, at):
            tags[at] = Tag.OTHER if speech.written[at - 1] in ("MS", "MR") else Tag.PATIENT  # Or a medicine.
        elif lexicon.is_given(word) and lexicon.is_family(speech.word(at + 1)):
            tags[at : at + 2] = Tag.SOMEONE
    for start, end, _ in speech.find(addresses.STREET):
        tags[start:end] = Tag.HOME
    return np.eye(len(Tag))[tags]


def _chances(speech: Speech) -> np.ndarray:
    if not any(_could_be_named(speech, at) for at in range(speech.size)) and not addresses.STREET.search(
        speech.line
    ):
        return np.zeros((speech.size, len(Tag)))  # Most questions are all everyday words, and need no model.
    from gate.redaction.model.tagger import installed_tagger  # Its packages are slow to import.

    tagger = installed_tagger()
    if not tagger:
        return names.overruled(speech, _by_lists(speech))
    return names.overruled(speech, tagger.chances(speech.text))


def _with_listed_names(speech: Speech, chances: np.ndarray) -> np.ndarray:
    """Typed text is often too terse for the model, as in "Margaret Thompson ward 7", so the lists help it."""
    for at, word in enumerate(speech.words[:-1]):
        pair = slice(at, at + 2)
        listed = lexicon.is_given(word) and lexicon.is_family(speech.words[at + 1])
        ends = not speech.word(at + 2).isalpha() or speech.word(at + 3).isdigit()
        rare = not any(map(lexicon.is_ordinary, speech.words[pair]))
        if listed and ends and rare and chances[pair, Tag.OTHER].max() > 0.5:
            chances[pair, Tag.SOMEONE] = 1
    return chances


def _is_plain(speech: Speech, mention: names.Mention, chances: np.ndarray) -> bool:
    before = speech.before(mention.start, 5)
    if _DESCRIBED.match(speech.after(mention.end, 5)):
        return True
    if speech.word(mention.start) in lexicon.TITLES:  # Surgeons and managers have titles too.
        return bool(chances[mention.start : mention.end, Tag.STAFF].max() < names.LIKELY)
    cued = _CALLED_A_PATIENT.search(before) or (len(mention.parts) > 1 and _PLACED.search(before))
    return bool(cued) and mention.patient > 0.9


def _names(speech: Speech, chances: np.ndarray, ours: set[int]) -> Iterator[_Found]:
    mentions = list(names.mentions(speech, chances))
    famous = well_known().covered(speech) if mentions else set()
    for mention in mentions:
        tokens = range(mention.start, mention.end)
        plain = _is_plain(speech, mention, chances)
        # "Shirley" is a town, unless more is said that makes her a patient.
        a_patient = len(mention.parts) == 1 and mention.patient > 0.9 and speech.size > 1
        if ours.issuperset(tokens) or (famous.issuperset(tokens) and not a_patient and not plain):
            continue
        yield mention.start, mention.end, NAME, plain and not (famous.issuperset(tokens) and len(tokens) > 1)


def _addresses(speech: Speech, chances: np.ndarray, ours: set[int]) -> Iterator[_Found]:
    lived_in = {at for span in addresses.homes(speech) for at in range(span.start, span.end)}
    streets = [range(start, end) for start, end, _ in speech.find(addresses.STREET)]
    for start, end, _ in speech.find(addresses.POSTCODE):
        # One that ends a street address is a business's or a home's as that is.
        in_address = any(0 <= start - street.stop < 8 for street in streets)
        if start in lived_in or not (in_address or start in ours):
            yield start, end, POSTCODE, True
    for street in streets:
        if street.start in lived_in:
            yield street.start, street.stop, ADDRESS, bool(chances[street, Tag.HOME].max() > 0.5)
    for span in addresses.heard_as_homes(speech, chances):
        tokens = range(span.start, span.end)
        if lived_in.isdisjoint(tokens) and not ours.issuperset(tokens):
            yield span.start, span.end, ADDRESS, False


def found(speech: Speech, ours: set[int]) -> Iterator[_Found]:
    """Each one's first token, the token after its last, what it is, and whether that is plain."""
    chances = _with_listed_names(speech, _chances(speech))
    yield from _names(speech, chances, ours)
    yield from _addresses(speech, chances, ours)
