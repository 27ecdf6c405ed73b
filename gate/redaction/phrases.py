"""Phrases that are nobody's secret: our own words on a call, and well-known plans, funders and towns."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import resources
from itertools import groupby

from gate.redaction import lexicon
from gate.redaction.speech import FILLERS, Speech

_UNHEARD = FILLERS | {"and", "the"}
_SAME = {"saint": "st"}


def _heard(speech: Speech) -> list[tuple[int, str]]:
    """Each word with its position, less what a recogniser may write either way, as in "St. Mary's"."""
    heard: list[tuple[int, str]] = []
    for at, word in enumerate(speech.words):
        if word[0] != "'" and word not in _UNHEARD and any(map(str.isalnum, word)):
            word = _SAME.get(word, word).replace("'", "")
            heard.append((at, word + "s" * (speech.word(at + 1) == "'s")))
    return heard


def spelling(text: str) -> tuple[str, ...]:
    """The same for any two ways of writing one phrase."""
    return tuple(word for _, word in _heard(Speech(text)))


class Phrases:
    def __init__(self, spellings: Iterable[tuple[str, ...]]) -> None:
        self._starting: dict[str, set[tuple[str, ...]]] = {}
        for words in filter(None, spellings):
            for form in (words, (*words[:-1], f"{words[-1]}s")):
                self._starting.setdefault(form[0], set()).add(form)

    def places(self, speech: Speech) -> Iterator[range]:
        """The tokens of each whole phrase that is said."""
        heard = _heard(speech) if self._starting else []
        for index, (start, word) in enumerate(heard):
            for words in self._starting.get(word, ()):
                said = heard[index : index + len(words)]
                if tuple(word for _, word in said) == words:
                    end = said[-1][0] + 1
                    yield range(start, end + (speech.word(end) == "'s"))

    def covered(self, speech: Speech, fewest: int = 1) -> set[int]:
        """The tokens that lie in a phrase of at least this many."""
        return {at for place in self.places(speech) if len(place) >= fewest for at in place}


def _proper_names(text: str) -> Iterator[str]:
    """Two or more capitalised words together, which the callee will say without the words around them."""
    speech = Speech(text)
    for capital, run in groupby(
        range(speech.size),
        lambda at: speech.written[at][0].isupper() and speech.words[at] not in lexicon.GRAMMAR,
    ):
        if capital and len(tokens := list(run)) > 1 and text.rstrip().endswith("?"):
            yield " ".join(speech.written[at] for at in tokens if not speech.opens_sentence(at))


def our_phrases(texts: Iterable[str]) -> Phrases:
    """Each text as a whole, and the proper names inside a question."""
    texts = list(texts)
    inner = [spelling(name) for text in texts for name in _proper_names(text)]
    return Phrases([*map(spelling, texts), *(name for name in inner if len(name) > 1)])


def _written_out(name: str) -> list[tuple[str, ...]]:
    lines = (resources.files("gate.redaction") / "words" / f"{name}.txt").read_text("utf-8").splitlines()
    return [spelling(phrase) for line in lines if not line.startswith("#") for phrase in line.split("; ")]


@cache
def clinical_terms() -> Phrases:
    return Phrases(_written_out("terms"))


@cache
def well_known() -> Phrases:
    """Organisations and towns. Unlike a clinical term, one of these may be a patient's name too."""
    towns = (
        tuple(_SAME.get(word, word) for word in town.split() if word not in _UNHEARD)
        for town in lexicon.listed("towns")
    )
    return Phrases([*_written_out("organisations"), *towns])
