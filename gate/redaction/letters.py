"""Read what is given a character at a time: "B", "bee", "bravo", "b for bravo", "double you", "seven"."""

from collections.abc import Iterator
from typing import NamedTuple

from gate.redaction import numerals
from gate.redaction.codes import ALPHABET, is_code
from gate.redaction.speech import FILLERS, Speech, words

_SOUNDS = (
    "a:ay,aye b:bee,be c:cee,see,sea d:dee e:ee f:ef,eff g:gee,jee h:aitch,haitch i:eye j:jay k:kay l:el,ell "
    "m:em n:en p:pee,pea q:cue,queue,kew r:ar,are,arr s:es,ess t:tee,tea u:you,yew v:vee x:ex y:why,wye"
)
_NAMES = {name: entry[0] for entry in _SOUNDS.split() for name in entry[2:].split(",")}
_ALSO_WORDS = words("a i aye be see sea eye em queue are tea you why oh ex hotel")
_BETWEEN = FILLERS | words(", . ... - — then and space hyphen dash apostrophe capital")
_LONGEST_GAP = 3


class Piece(NamedTuple):
    start: int
    end: int
    text: str
    plain: bool = True
    """False where it may be an everyday word instead, as "you" and "see" may."""


def _example_ends(speech: Speech, at: int, letter: str) -> int:
    """Past the "for bravo" or "as in bravo" that stands at this token, if one does."""
    for link in (["for"], ["like"], ["as", "in"], ["as", "for"], ["is", "for"]):
        example = at + len(link)
        if speech.words[at:example] == link and speech.word(example).startswith(letter):
            return example + 1
    return at


def _piece(speech: Speech, at: int) -> Piece | None:
    word, following = speech.word(at), speech.word(at + 1)
    if word == "double" and following in ("you", "u"):
        return Piece(at, _example_ends(speech, at + 2, "w"), "w")
    if word in numerals.REPEATS and following not in numerals.REPEATS and (one := _piece(speech, at + 1)):
        return Piece(at, one.end, one.text * numerals.REPEATS[word])
    if following.startswith("'") and len(following) > 1:
        return None
    single = len(word) == 1 and word.isalpha()
    if letter := word[0] if single or word in ALPHABET else _NAMES.get(word):
        end = _example_ends(speech, at + 1, letter)
        return Piece(at, end, letter, word not in _ALSO_WORDS or end > at + 1)
    if word in numerals.TENS:
        unit = numerals.DIGITS.get(following, "0")
        return Piece(at, at + 1 + (unit != "0"), numerals.TENS[word] + unit)
    digits = numerals.DIGITS.get(word) or numerals.TEENS.get(word)
    if digits or word.isdecimal() or is_code(word):
        return Piece(at, at + 1, digits or word, word not in _ALSO_WORDS)
    if word.isalpha() and len(word) == 2 and speech.written[at].isupper() and not speech.text[:200].isupper():
        return Piece(at, at + 1, word, plain=False)
    return None


def strings(speech: Speech) -> Iterator[list[Piece]]:
    """Characters that follow one another, with nothing but pauses between."""
    found: list[Piece] = []
    at = 0
    while at < speech.size:
        if piece := _piece(speech, at):
            found.append(piece)
        elif found and (speech.words[at] not in _BETWEEN or at - found[-1].end >= _LONGEST_GAP):
            yield found
            found = []
        at = piece.end if piece else at + 1
    if found:
        yield found


def trimmed(speech: Speech, pieces: list[Piece]) -> list[Piece]:
    """Without the everyday words at either end: the "Oh," and the "I" of "Oh, K E, I think"."""
    first, last = 0, len(pieces)
    while last and not pieces[last - 1].plain and speech.word(pieces[last - 1].end).isalpha():
        if last > 1 and pieces[last - 2].end == pieces[last - 1].start and pieces[last - 2].plain:
            break
        last -= 1
    if last and speech.words[pieces[0].start : pieces[0].end + 1] == ["oh", ","]:
        first = 1
    return pieces[first:last] if any(piece.plain for piece in pieces) else []
