"""Redact turn by turn, carrying forward what earlier turns asked for and gave away."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np

from gate.redaction import (
    addresses,
    answers,
    dates,
    emails,
    lexicon,
    names,
    number_cues,
    numbers,
    postcodes,
    questions,
)
from gate.redaction.dictation import Dictation, is_small_talk
from gate.redaction.model.features import Tag
from gate.redaction.pauses import without_pauses
from gate.redaction.phrases import Phrases, our_phrases, spelling
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import BREAKS, MARKER, Speech, phrase

_Read = Callable[[str, str], np.ndarray]
_PASSES = 6
_CARD_MEMORY = 4
_HOLDING = phrase(
    r"no need|(?:don't|dont|do not) need (?:it|that)|"  # people give it anyway
    r"hold on|hang on|moment|second|sec|minute|bear with|let me|of course|go ahead|when you 're ready|"
    r"(?:don't|dont|do not) have (?:it|that)|(?:can't|cant|cannot) (?:find|see) (?:it|that)|looking|checking"
)
_ASKING = phrase(r"\?|who|whos|whose|whom|what|whats|which|where|name|surname|address")
_ABOUT_THEM = phrase(r"(?:her|his|their) (?:\w+ )?(?:name|surname)|(?:she|he) called")
_RUN_UP = phrase(r"^(?:\S+ ){0,2}(?:would|'d|'ll|will) be(?: \W+)?$")


def _opens_with_date(speech: Speech) -> bool:
    """Whether the turn could be the rest of a date: short, and with no subject of its own."""
    start, _ = next(dates.candidates(speech), (speech.size, 0))
    return speech.size < 13 and is_small_talk(speech, 0, start)


class _Conversation:
    def __init__(self, texts: Sequence[str], memory: int | None, ours: Phrases) -> None:
        self.turns = [Speech(text) for text in texts]
        self.spans: list[list[Span]] = [[] for _ in texts]
        self.memory = memory
        self.ours = [ours.covered(speech) for speech in self.turns]
        # One word of ours, such as a town, may also be part of somebody's name. A longer phrase may not.
        self.surely_ours = [ours.covered(speech, fewest=2) for speech in self.turns]

    def redacted(self, read: _Read) -> list[str]:
        self._by_rules()
        self._without_pauses()
        self._people(read)
        return [
            speech.without(span for span in spans if not ours.issuperset(range(span.start, span.end)))
            for speech, spans, ours in zip(self.turns, self.spans, self.ours, strict=True)
        ]

    def _by_rules(self) -> None:
        self._numbers()
        self._dates()
        self._emails()

    def _without_pauses(self) -> None:
        """What either hearing finds goes."""
        texts = [without_pauses(*turn) for turn in zip(self.turns, self.spans, strict=True)]
        if texts == [speech.text for speech in self.turns]:
            return
        fluent = _Conversation(texts, self.memory, Phrases(()))
        fluent._by_rules()
        for speech, spans, heard, more in zip(
            self.turns, self.spans, fluent.turns, fluent.spans, strict=True
        ):
            spans += [Span(*speech.tokens(heard.characters(s.start, s.end)), s.kind) for s in more]

    def _holds_question(self, turn: int) -> bool:
        """Whether a question is still open after this turn, as it is after "one moment"."""
        speech = self.turns[turn]
        waiting = speech.size < 14 and _HOLDING.search(speech.line) and MARKER not in speech.words
        return not self.spans[turn] and (is_small_talk(speech) or bool(waiting))

    def _numbers(self) -> None:
        dictation, asked, card_turn = Dictation(), None, -_CARD_MEMORY - 1
        expiry_asked = False
        for turn, speech in enumerate(self.turns):
            if number_cues.CARD_TALK.search(speech.line):
                card_turn = turn
            reading = numbers.read(speech, asked, turn - card_turn <= _CARD_MEMORY)
            spans = self.spans[turn]
            spans += [number.span(number.kind) for number in reading.numbers if number.kind]
            for when, span in dictation.hear(turn, speech, reading.numbers, self.memory or len(self.turns)):
                self.spans[when].append(span)
            cards = [span for span in spans if span.kind is Kind.CARD]
            card_turn = turn if cards else card_turn
            if turn - card_turn <= _CARD_MEMORY:
                spans += dates.expiries(speech, expiry_asked, cards)
            still = expiry_asked and self._holds_question(turn)
            expiry_asked = not spans and (still or dates.asks_for_expiry(speech))
            asked = reading.asks or (asked if not reading.numbers and self._holds_question(turn) else None)

    def _dates(self) -> None:
        asked, under_way = False, False
        for turn, speech in enumerate(self.turns):
            found = dates.births(speech, asked)
            # A birth date takes over from the bare number that its digits also are.
            covered = {index for span in found for index in range(span.start, span.end)}
            self.spans[turn] = [s for s in self.spans[turn] if not {s.start, s.end - 1} <= covered] + found
            if found:
                last = found[-1]
                asked = is_small_talk(speech, last.end) and not dates.is_whole(speech, last)
                asked = asked and turn + 1 < len(self.turns) and _opens_with_date(self.turns[turn + 1])
            else:
                asked = dates.asks_for_birth(speech, under_way) or (asked and self._holds_question(turn))
            under_way = bool(found)

    def _echoes(self, turn: int, earlier: int) -> bool:
        """A prompt such as "At?" whose word the speaker has just said, or goes on to say."""
        speech = self.turns[turn]
        said = [word for word in speech.words if word not in BREAKS]
        if said not in (["at"], ["dot"]):
            return False
        around = [
            word for other in (self.turns[earlier], *self.turns[turn + 1 : turn + 2]) for word in other.words
        ]
        if said == ["at"]:
            return "at" in around or "@" in around
        return "dot" in self.turns[earlier].words[-2:] or "?" in speech.words

    def _emails(self) -> None:
        recent: deque[int] = deque(maxlen=4)
        for turn, speech in enumerate(self.turns):
            self.spans[turn] += emails.find(speech)
            if is_small_talk(speech) or (recent and self._echoes(turn, recent[-1])):
                continue
            recent.append(turn)
            if len(recent) > 1 and emails.could_end(speech):
                for place, span in emails.across([self.turns[earlier] for earlier in recent]):
                    self.spans[recent[place]].append(span)

    def _lead_ins(self) -> list[Speech]:
        """For each turn, the last one before it that said anything."""
        found, last = [], Speech("")
        for turn, speech in enumerate(self.turns):
            found.append(last)
            waits = self._holds_question(turn) and "?" not in speech.words
            if _ABOUT_THEM.search(speech.line) and speech.size < 12:  # Only the turn before says who that is.
                last = Speech(f"{last.text[-200:]} {speech.text}")
            elif not (waits or _RUN_UP.search(speech.line)):
                last = speech
        return found

    def _people(self, read: _Read) -> None:
        lead_ins = self._lead_ins()
        asked = [questions.asks(before) for before in lead_ins]
        chances = []
        for turn, (speech, before) in enumerate(zip(self.turns, lead_ins, strict=True)):
            read_as = read(speech.text, before.text if _is_open(before) else "")
            read_as = names.overruled(speech, read_as, self.surely_ours[turn])
            chances.append(answers.presumed(speech, read_as, asked[turn]))
        known = names.Cast()
        # Within one call a patient is a patient from the first mention, so the cast is learnt first.
        for _ in range(1 if self.memory else 2):
            recent: deque[names.Cast] = deque(maxlen=self.memory or 0)
            found = []
            for turn, speech in enumerate(self.turns):
                if self.memory:
                    known = names.Cast(
                        {name for cast in recent for name in cast.patients},
                        {name for cast in recent for name in cast.staff},
                    )
                spans, cast = names.read(speech, chances[turn], known, self.ours[turn], lead_ins[turn])
                known.patients |= cast.patients
                known.staff |= cast.staff
                recent.append(cast)
                found.append(spans)
        self._details(chances, found, lead_ins)

    def _details(self, chances: list[np.ndarray], named: list[list[Span]], lead_ins: list[Speech]) -> None:
        """Add the names, the homes, and whatever answers a question about a patient."""
        premises: deque[set[str]] = deque(maxlen=3)
        topic = questions.Topic()
        for turn, speech in enumerate(self.turns):
            spans = self.spans[turn]
            taken = {at for span in spans for at in range(span.start, span.end)}
            given = [
                span
                for span in answers.given(speech, topic.wanted, topic.fresh)
                if taken.isdisjoint(range(span.start, span.end))
            ]
            heard = addresses.heard_as_homes(speech, chances[turn])
            homes = [
                *addresses.homes(speech),
                *(s for s in heard if not addresses.reads_back(speech, s, premises)),
                *addresses.among_details(speech, spans),
                *addresses.beside_names(speech, named[turn]),
                *(span for span in given if span.kind is Kind.ADDRESS),
            ]
            premises.append(set() if homes else addresses.street_words(speech))
            of_premises = not homes and (topic.premises_for > 0 or any(premises))
            homes += postcodes.of_homes(speech, lead_ins[turn], of_premises)
            more = [*addresses.completed(speech, homes), *given, *named[turn]]
            spans += [*answers.with_prefixes(speech, spans)]
            spans += [span for span in more if not taken.issuperset(range(span.start, span.end))]
            staff = bool(chances[turn][:, Tag.STAFF].max(initial=0) > 0.5)
            topic.hear(speech, spans, names_staff=staff, waits=self._holds_question(turn))


def _is_open(speech: Speech) -> bool:
    """Whether a turn asks something or breaks off, so that the next may be about the same person."""
    return bool(_ASKING.search(speech.line)) or speech.word(speech.size - 1) not in (".", "!")


def redacted(texts: Sequence[str], memory: int | None = None, *, ours: Iterable[str] = ()) -> list[str]:
    """Redact consecutive texts. `memory` limits how many turns a name or number is remembered for.

    Taking something out can bring a cue nearer to what it announces, so this repeats until nothing changes.
    """
    from gate.redaction.model.tagger import load_tagger  # Its packages are slow to import.

    current, phrases = list(texts), our_phrases(ours)
    if not any(map(str.strip, current)):
        return current
    read = cache(load_tagger().chances)  # A later pass reads only what has changed.
    for _ in range(_PASSES):
        result = _Conversation(current, memory, phrases).redacted(read)
        if result == current:
            break
        current = result
    return current


def redacted_answer(
    answer: str,
    *,
    question: str,
    ours: Iterable[str] = (),
    said: Sequence[str] = (),
    left: Sequence[str] = (),
) -> str:
    """Redact the answer to a question. `said` and `left` are its call's turns, before and after redaction.

    A bare "Susan" looks like staff after "Who should we ask for?", though the call said "her daughter Susan".
    So a name goes if the call lost it, and stays if the call kept it.
    """
    kept, lost = [Speech(text) for text in left], set[str]()
    whole = Phrases([spelling(answer)])
    for raw, text, speech in zip(said, left, kept, strict=True):
        if f"[{Kind.NAME}]" in text:
            lost |= set(Speech(raw).words) - set(speech.words)
    speech = Speech(answer)
    if lost.isdisjoint(speech.words) and any(whole.covered(turn) for turn in kept):
        return answer
    lost -= {word for turn in kept for word in turn.words if lexicon.is_ordinary(word)}
    gone: list[Span] = []
    for at, word in enumerate(speech.words):
        if word in lost and word.isalpha() and (lexicon.may_be_name(word) or not lexicon.is_ordinary(word)):
            gone.append(Span(gone.pop().start if gone and gone[-1].end == at else at, at + 1, Kind.NAME))
    return redacted([question, speech.without(gone)], ours=ours)[1]
