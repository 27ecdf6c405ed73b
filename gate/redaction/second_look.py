"""Where the model is unsure of a word, let plain wording and the word lists settle it.

These are a few unambiguous turns of phrase, not a second way to find names.
"""

from collections.abc import Iterator

import numpy as np

from gate.redaction import lexicon
from gate.redaction.model.features import Tag
from gate.redaction.phrases import clinical_terms, well_known
from gate.redaction.speech import Speech, ending, opening, phrase, words

_NAMED, SURE = 0.3, 0.9
_LONGEST_NAME = 5
_JOB = (
    r"(?:(?!(?:her|his|their|of|for|with|to|and|a|an|ex|former|retired|old) )[a-z]+ ){0,2}"
    r"(?:manager|manageress|deputy|owner|proprietor|director|matron|nurse|pharmacist|dispenser|technician|"
    r"co(?: - )?ordinator|administrator|receptionist|secretary|supervisor|assessor|scheduler|driver|"
    r"physio|therapist|dietitian|chef|cook|senior|lead|leader)"
)
_CLAUSE = r"(?:^|[,.!?] |(?:and|but|so) )"
_JOB_IS = ending(rf"{_CLAUSE}(?:the|our) {_JOB}(?: here| today| tonight)? (?:is|'s)")
_JOB_BESIDE = ending(rf"{_CLAUSE}(?:the|our) {_JOB} ,")
_JUST_A_JOB = rf"{_JOB}(?=$| [,.!]| (?:here|on|today|tonight|and|so|who|she|he)\b)"
_IS_OURS = opening(rf"(?:,|is|'s|, (?:who|she|he) (?:is|'s)) (?:our|the) {_JUST_A_JOB}")
_THEN_OURS = opening(
    rf"(?:(?!(?:with|for|to|and|ask|\.) )\S+ ){{0,5}}(?:she|he) (?:is|'s) (?:our {_JUST_A_JOB}|employed by)"
)
_AT_WORK = opening(r"(?:is |'s )(?:not )?(?:at (?:her|his) desk|on (?:shift|duty|annual leave))")
_ANSWERS = ending(r"(?:you 're|youre|you are|you 've come) through to")
_TO_BE_HAD = ending(rf"{_CLAUSE}(?:you 've got|you(?: 'll| 'd)? (?:want|need))")
_GREETS = ending(r"(?:hi|hiya|hello|morning|afternoon)(?: ,)? (?:its|it 's|this is)")
_FROM_A_PLACE = opening(r"(?:here )?(?:from|at) (?!room|bed|number|flat|next|\d)\w+")
_NO_MORE = opening(r"$|[.!]|here|speaking")
_IN_OUR_CARE = opening(
    r"(?:as|is|'s) (?:the|our|a|your) (?:service user|patient|resident|client)(?=$| [,.!?]| and)"
)
_ALSO_CALLED = ending(
    r"(?:she|he) (?:goes by|answers to|likes to be called|prefers to be called|(?:is|'s) known as)|"
    r"(?:we|they|everyone|everybody|family) (?:all )?calls? (?:her|him)"
)
_TO_US = opening(r"to (?:us|everyone|everybody|(?:her|his) (?:friends|family))")
_OURS_IS = ending(r"our (?:lady|gentleman|resident|patient|client) (?:is|'s)")
_PERSON = words("she he her his him shes hes")
_PLACES = words("unit wing suite street road avenue lodge")
_COVERED = phrase(r"(?:we|you)(?: \S+){0,2} cover|too far|out of (?:our )?area|catchment")
_FORMS = words("patch patches pen pens gel cream spray drops syrup liquid pump inhaler sachet sachets")
_DETERMINERS = words("the a an")
_OF_A_FAMILY = words("family lady gentleman woman man referral daughter son girl boy one")


def people(speech: Speech, chances: np.ndarray) -> Iterator[range]:
    """Neighbouring words that the model takes for one person, whoever that is."""
    named = chances[:, [Tag.PATIENT, Tag.STAFF, Tag.SOMEONE]].sum(axis=1) >= _NAMED
    start = None
    for at in range(speech.size + 1):
        word = speech.word(at)
        joins = start is not None and word in (".", "-") and not speech.closes_sentence(at)
        if word and named[at] and (word[0].isalpha() or joins):
            start = at if start is None else start
        elif start is not None:
            yield range(start, at)
            start = None


def _is_staff(speech: Speech, name: range, chances: np.ndarray) -> bool:
    """Introduced, to be asked for, or named with a job."""
    if len(name) > _LONGEST_NAME:
        return False
    before, after = speech.before(name.start, 8), speech.after(name.stop, 14)
    owns = speech.word(name.stop) == "'s"  # "The cook is Edna's niece."
    if not owns and (_ANSWERS.search(before) or (after.startswith(", ") and _THEN_OURS.match(after))):
        return True
    if _GREETS.search(before) and _FROM_A_PLACE.match(after):
        return True
    if chances[name, Tag.STAFF].max() < 0.03:  # The rest could be said of a patient too.
        return False
    if _IS_OURS.match(after) or _THEN_OURS.match(after) or _AT_WORK.match(after):
        return True
    return not owns and bool(
        _JOB_IS.search(before)
        or (_JOB_BESIDE.search(before) and speech.word(name.stop) == ",")
        or (_TO_BE_HAD.search(before) and _NO_MORE.match(after))
    )


def _is_clinical(word: str) -> bool:
    return lexicon.is_clinical(word) or bool(clinical_terms().covered(Speech(word)))


def _is_a_thing(speech: Speech, name: range, chances: np.ndarray) -> bool:
    """An everyday word, a part of the building or a town, in the place where a name might have stood."""
    at, word = name.start, speech.words[name.start]
    private = (chances[name, Tag.PATIENT] + chances[name, Tag.SOMEONE]).max()
    if speech.word(at - 1) in lexicon.TITLES or word in lexicon.TITLES:
        return False
    if not _PLACES.isdisjoint(speech.words[at + 1 : name.stop + 1]) or speech.written[at + 1 : at + 2] == [
        "ward"
    ]:
        labelled = speech.word(name.stop + 1).isdigit()  # "Rose ward 7" is a patient and her ward.
        return bool(private < (0.5 if speech.word(at + 1) == "ward" else SURE)) and not labelled
    if len(name) > 1:
        return False
    if speech.written[at].islower() and not lexicon.may_be_name(word):
        everyday = lexicon.is_ordinary(word)
        if word in _FORMS and _is_clinical(speech.word(at - 1)):
            return True
        a_noun = speech.word(at - 1) in _DETERMINERS and speech.word(at + 1) not in _OF_A_FAMILY
        if private < SURE and (a_noun or (everyday and not speech.text[:200].islower())):
            return True
    near = speech.between(at - 12, at + 12)
    of_places = _COVERED.search(near)
    unsure = bool(private < 0.75)
    return bool(of_places) and unsure and _PERSON.isdisjoint(near.split()) and speech.word(at + 1) != "'s"


def _overlooked(speech: Speech, chances: np.ndarray) -> Iterator[int]:
    """Words that the model passed over, which are nothing if they are not somebody's name."""
    private = chances[:, Tag.PATIENT] + chances[:, Tag.SOMEONE]
    for at, word in enumerate(speech.words):
        if not word.isalpha() or max(private[at], chances[at, Tag.STAFF]) >= _NAMED or not chances[at].any():
            continue
        capital = speech.written[at].istitle() and not speech.opens_sentence(at)
        rare = not lexicon.is_ordinary(word)
        if not (capital or rare) or word in lexicon.GRAMMAR or word in lexicon.TITLES:
            continue
        before = speech.before(at, 6)
        nickname = _ALSO_CALLED.search(before) or (
            before.endswith(("he 's", "he is")) and _TO_US.match(speech.after(at + 1, 4))
        )
        a_home = capital and speech.word(at - 1) in ("at", "to", "round") and speech.word(at + 1) == "'s"
        a_home = a_home and (rare or lexicon.is_given(word)) and private[at] > 0.02
        # A brand may begin with a name: "Kay-Cee-L".
        listed = rare and lexicon.may_be_name(word) and private[at] > 0.1 and speech.word(at + 1) != "-"
        # "Dimitrov, hospital, and Pocock, hospital": the next in a list of patients.
        and_then = speech.word(at - 1) in ("and", "or") and private[max(at - 6, 0) : at].max() >= _NAMED
        in_a_list = capital and rare and and_then and not speech.word(at + 1).isalpha()
        a_family = speech.between(at - 1, at + 2) == f"the {word} family" and private[at] > 0.02
        if (
            nickname
            or a_family
            or ((listed or a_home or in_a_list) and not well_known().covered(Speech(word)))
        ):
            yield at


def settled(speech: Speech, chances: np.ndarray) -> np.ndarray:
    """The same chances, with those that the wording decides made certain."""
    chances, certain = chances.copy(), np.eye(len(Tag))
    for name in list(people(speech, chances)):
        if _IN_OUR_CARE.match(speech.after(name.stop, 6)) or _OURS_IS.search(speech.before(name.start, 4)):
            chances[name] = certain[Tag.PATIENT]
        elif _is_staff(speech, name, chances):
            chances[name] = certain[Tag.STAFF]
        elif chances[name, Tag.STAFF].max() < 0.5 and _is_a_thing(speech, name, chances):
            chances[name] = 0
    chances[list(_overlooked(speech, chances))] = certain[Tag.SOMEONE]
    return chances
