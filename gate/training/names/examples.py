"""Make labelled turns from patterns.txt, lines.txt, marked.txt and the judge's training calls."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gate.redaction import lexicon
from gate.redaction.model.features import Tag
from gate.redaction.speech import Speech

HERE = Path(__file__).parent
COPIES = 7
"""Of a pattern, for each unit of its weight."""
CALLS = ("enquiries", "enquiries-2", "enquiries-3", "hard-a", "hard-b", "ordinary")
_GAP = re.compile(r"\{([a-z_]+)\}")
_PERSON = re.compile(r"\{([PQSTN])([1LFTD]?)\}")
_CHOICE = re.compile(r"\(([^()]*/[^()]*)\)")
_MARK = re.compile(r"<([PSNHX]):([^<>]*)>")
_TAGS = {"P": {Tag.PATIENT}, "S": {Tag.STAFF}, "N": {Tag.SOMEONE}, "H": {Tag.HOME}, "X": set(Tag)}
_PRONOUN = re.compile(r"\b(?:[Ss]he|[Hh]e|him|[Tt]he (?:patient|resident|lady|gentleman))\b(?! (?:care|who))")
_STAFF_TALK = re.compile(
    r"manager|nurse|pharmacist|doctor|deputy|office|desk|lunch|meeting|shift|leave|off |ask|speak"
    r"|back (?:at|on|in)|name|deals|handles|driver|colleague|put you|transfer you",
    re.IGNORECASE,
)
_MARKED_AS = {"P": "P", "Q": "P", "S": "S", "T": "S", "N": "N"}


@dataclass(frozen=True)
class Labelled:
    speech: Speech
    allowed: list[set[Tag]]
    """For each word, the tags that would be right."""


def _lines(name: str) -> list[str]:
    lines = (HERE / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _fillers() -> dict[str, list[str]]:
    fillers: dict[str, list[str]] = defaultdict(list)
    for line in _lines("fillers.txt"):
        name, choices = line.split(": ", 1)
        fillers[name] += choices.split("; ")
    for name, listed in (("anytown", "towns"), ("anygiven", "given"), ("anyfamily", "family")):
        fillers[name] = sorted(word.title() for word in lexicon.listed(listed))
    return dict(fillers)


class Writer:
    """Fills in one line. Its choices depend on its seed alone, so editing a pattern leaves the rest alone."""

    def __init__(self, seed: str, fillers: dict[str, list[str]]) -> None:
        self.random, self.fillers = random.Random(seed), fillers
        self.people: dict[str, tuple[str, str]] = {}

    def _any(self, **weights: int) -> str:
        return self.random.choice(self.fillers[self.random.choices(list(weights), list(weights.values()))[0]])

    def person(self, who: str, form: str = "") -> str:
        if who not in self.people:
            self.people[who] = (
                self._any(given=5, wordy=2, anygiven=3),
                self._any(family=4, placey=2, anyfamily=4),
            )
        given, family = self.people[who]
        form = form or self.random.choice("1111FFFFTTD" if who in "ST" else "11111FFFFFTTTL")
        title = (
            self.random.choice(("Dr", "Dr.", "Doctor", "Nurse", "Sister"))
            if form == "D"
            else self._any(title=1)
        )
        titled = [title, *([given] if self.random.random() < 0.25 else []), family]
        middle = [self._any(given=2, anygiven=2, anyfamily=1)] if self.random.random() < 0.1 else []
        parts = {"1": [given], "L": [family], "F": [given, *middle, family]}.get(form, titled)
        pause = self.random.choices((" ", ". ", ", um, ", "... ", " er "), (86, 9, 2, 2, 1))[0]
        name = pause.join(parts).replace(".. ", ". ") if pause == ". " else pause.join(parts)
        return f"<{_MARKED_AS[who]}:{name}>"

    def renamed(self, mark: re.Match[str]) -> str:
        words = mark[2].split()
        if mark[1] not in "PS" or min(map(len, re.split(r"[ -]", mark[2]))) < 2:  # It may be spelt out.
            return mark[0]
        titled = words[0].lower().rstrip(".") in lexicon.TITLES
        if titled and words[0].lower().rstrip(".") not in ("mr", "mrs", "ms", "miss", "mister"):
            return mark[0]  # "Dr" or "Sister" bears on whose name it is.
        name = self.person(mark[1], "T" if titled else "F" if words[1:] else "1")
        return f"{name[:3]}{name[3:].lower()}" if mark[2].islower() else name

    def filled(self, pattern: str) -> str:
        text = pattern.replace("{H}", "<H:{dwelling}>")
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda choice: self.random.choice(choice[1].split("/")), text)
        gender = self.random.randrange(2)
        while _GAP.search(text):
            text = _GAP.sub(lambda gap: self._filler(gap[1], gender), text)
        text = _PERSON.sub(lambda gap: self.person(gap[1], gap[2]), text)
        return re.sub(r" +(?=[ ,?]|\.(?!\.)|'s|'ve)", "", text).replace("?.", "?").strip()

    def _filler(self, name: str, gender: int) -> str:
        choices = self.fillers[name]
        return choices[gender] if name in ("she", "her", "him") else self.random.choice(choices)

    def rambling(self, turn: str, other: str) -> str:
        """As people talk: with a run-up, a tail, or something else said in the same breath."""
        chance = self.random.random
        if turn.endswith(".") and chance() < 0.2:
            turn = turn[:-1] + self.filled("{closer}.")
        if chance() < 0.2:
            turn = f"{self.filled('{opener}')} {turn}"
        if other and turn.endswith((".", "?")) and chance() < 0.2:
            turn = " ".join(self.random.sample([turn, other], 2))
        return turn

    def transcribed(self, turn: str) -> str:
        """As recognisers write: with capitals and stops, or with neither."""
        if self.random.random() < 0.2:
            return _MARK.sub(lambda m: f"<{m[1]}:{m[2].lower()}>", re.sub(r"[,.?!]", "", turn))
        return re.sub(r"(^|[.?] )([a-z])", lambda start: start[1] + start[2].upper(), turn)


def labelled(marked: str, unmarked: set[Tag]) -> Labelled:
    allowed: list[set[Tag]] = []
    text = ""
    for index, piece in enumerate(_MARK.split(f"{marked}<X:>")[:-1]):
        if index % 3 == 1:
            tags = _TAGS[piece]
            continue
        text += piece
        allowed += [tags if index % 3 else unmarked] * (Speech(text).size - len(allowed))
    return Labelled(Speech(text), allowed)


def _from_patterns(fillers: dict[str, list[str]]) -> Iterator[list[Labelled]]:
    weighted = [re.fullmatch(r"(?:(\d+)\* )?(.*)", line) for line in _lines("patterns.txt")]
    patterns = [(int(line[1] or 1), line[2]) for line in weighted if line]
    asides = ["{fact}.", "{P} {verbed} {when}.", "{P} {state_of}.", "Ask for {T}.", "This is {T}."]
    asides += ["{fact}.", "We take {plan}.", "We can manage a {kit}.", "We're in {town}."]
    for weight, pattern in patterns:
        for copy in range(weight * COPIES):
            writer = Writer(f"{pattern}{copy}", fillers)
            *earlier, last = writer.filled(pattern).split(" | ")
            other = "" if "{N" in pattern or earlier else writer.filled(writer.random.choice(asides))
            turns = [*earlier, writer.transcribed(writer.rambling(last, other))]
            yield [labelled(turn, {Tag.OTHER}) for turn in turns]


def _from_lines(name: str, unmarked: set[Tag], fillers: dict[str, list[str]]) -> Iterator[list[Labelled]]:
    """Each line as written; one that marks a person, again with other names."""
    for line in _lines(name):
        renamed = (_MARK.sub(Writer(line + seed, fillers).renamed, line) for seed in ("", "again"))
        for text in dict.fromkeys([line, *renamed]):
            yield [labelled(turn, unmarked) for turn in text.split(" | ")]


def _may_be_named(speech: Speech, at: int) -> bool:
    word, capital = speech.words[at], speech.written[at][0].isupper()
    if word in lexicon.TITLES or lexicon.may_be_name(word) or not word.isalpha():
        return word.isalpha()
    if lexicon.is_ordinary(word):
        return capital and not speech.opens_sentence(at) and word != "i"
    return capital or speech.text[0].islower()


def _said_on_calls() -> list[str]:
    said = set()
    for path in (HERE.parent / "calls" / f"{name}.jsonl" for name in CALLS):
        for line in path.read_text("utf-8").splitlines():
            turns = [turn["text"] for turn in json.loads(line)["transcript"]]
            said |= {text for text in turns if 20 < len(text) < 200 and not set("<>") & set(text)}
    return sorted(said)


def _unchecked(marked: str) -> list[Labelled]:
    """Nobody marked the names in ordinary talk, so a word that could be one is not learnt from."""
    turn = labelled(marked, {Tag.OTHER})
    for at, tags in enumerate(turn.allowed):
        if tags == {Tag.PATIENT}:
            turn.allowed[at] = {Tag.PATIENT, Tag.SOMEONE}
        elif _may_be_named(turn.speech, at):
            turn.allowed[at] = set(Tag)
    return [turn]


def _from_calls(fillers: dict[str, list[str]], count: int = 700) -> Iterator[list[Labelled]]:
    """Ordinary talk; and talk of "she" or "the resident", with a name put in their place."""
    said = _said_on_calls()
    yield from map(_unchecked, random.Random(0).sample(said, count))
    of_someone = [text for text in said if _PRONOUN.search(text) and not _STAFF_TALK.search(text)]
    for text in random.Random(0).sample(of_someone, min(count, len(of_someone))):
        name = Writer(text, fillers).person("P")
        yield _unchecked(_PRONOUN.sub(name if text[0].isupper() else f"<P:{name[3:].lower()}", text, count=1))


def conversations() -> list[list[Labelled]]:
    fillers = _fillers()
    return [
        *_from_patterns(fillers),
        *_from_lines("lines.txt", {Tag.OTHER, Tag.STAFF}, fillers),
        *_from_lines("marked.txt", {Tag.OTHER}, fillers),
        *_from_calls(fillers),
    ]
