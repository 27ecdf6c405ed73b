"""Follow one number across turns: read out in pieces, acknowledged and read back."""

from collections import deque
from dataclasses import dataclass, field

from gate.redaction import dates, lexicon
from gate.redaction.numbers import Number
from gate.redaction.numerals import CLOCK
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import BREAKS, FILLERS, Speech, words

_SMALL_TALK = (
    BREAKS
    | FILLERS
    | words(
        "yes yeah yep yup ok okay right sure mhm hm mmhm mmhmm huh uh aha go on ahead got it that 's is "
        "its thats and then the rest next last bit part digits ends ending with in followed by so sorry "
        "thanks thank you i have 've 'm ready continue carry please keep going after correct alright all "
        "good great fine was finally again not say did no listening noted oh number of what comes lovely "
        "perfect we do"
    )
)
_BEFORE_MEASURE = words("till until to by about around only from than") | lexicon.MONTHS
_PATIENCE = 3
"""How many turns of small talk a number stays open for."""


def is_small_talk(speech: Speech, start: int = 0, end: int | None = None) -> bool:
    end = speech.size if end is None else end
    return end - start < 12 and _SMALL_TALK.issuperset(speech.words[start:end])


@dataclass
class _Open:
    text: str
    kind: Kind | None
    hint: Kind | None
    pieces: list[tuple[int, Number]] = field(default_factory=list)
    """Those not yet taken out, each with its turn."""
    waited: int = 0
    strict: bool = False
    """Something else was said meanwhile, so the next number may be the answer to that."""

    def takes(self, number: Number, bare: bool, denial: bool) -> bool:
        """Whether a number that opens the next turn is more of this one."""
        size = len(number.text)
        if self.kind is Kind.PHONE and not number.text.replace("o", "0").isdecimal():
            return False
        if self.strict and not number.spelt_out and number.text[0] != "0":
            return False
        if denial and self.kind and bare and number.dictated and size > 1:
            return True
        if size > 9 and not self.kind:  # whole in itself, though it may start again from the beginning
            return number.text.startswith(self.text)
        longest = (
            16 if self.kind is Kind.CARD else 12 if number.spelt_out else 11 if self.text[0] == "0" else 9
        )
        weighty = (number.dictated and size > 2) or (bare and self.is_under_way() and size > 1)
        return weighty and (len(self.text) < longest or not self.kind)

    def is_under_way(self) -> bool:
        return bool(self.kind or self.hint) or self.text[0] == "0" or len(self.text) > 5

    def is_long_enough(self) -> bool:
        likely = self.hint or self.text[0] == "0" or all(piece.spelt_out for _, piece in self.pieces)
        return len(self.text) >= (7 if likely else 9)


class Dictation:
    def __init__(self) -> None:
        self._open: _Open | None = None
        self._heard: deque[tuple[int, str, Kind]] = deque(maxlen=8)

    def hear(self, turn: int, speech: Speech, numbers: list[Number], memory: int) -> list[tuple[int, Span]]:
        """Spans, in this turn or earlier ones, that only the turns together give away."""
        found = self._continue(turn, speech, numbers)
        if found is None:
            found = []
            self._begin(turn, speech, numbers)
        for number in numbers:
            if number.kind:
                self._heard.append((turn, number.text[:40], number.kind))
            elif not number.explained and number.dictated and len(number.text) > 3:
                found += [
                    (turn, number.span(kind))
                    for when, text, kind in self._heard
                    if turn - when <= memory and number.text in text and not number.text.endswith("00")
                ]
        return found

    def _continue(self, turn: int, speech: Speech, numbers: list[Number]) -> list[tuple[int, Span]] | None:
        state = self._open
        if not state:
            return None
        if not numbers:
            state.waited += 1
            interrupts = (
                state.waited == 1 and speech.size < 9 and state.is_under_way() and len(state.text) < 9
            )
            state.strict = state.strict or not is_small_talk(speech)
            return [] if interrupts or (state.waited < _PATIENCE and is_small_talk(speech)) else None
        first = numbers[0]
        bare = is_small_talk(speech, first.end)
        if (
            first.explained
            or (first.text == "0" and not bare)  # "Oh, ..."
            or dates.BIRTH.search(speech.after(0, 8))
            or (first.listed and not (bare and state.kind and CLOCK.fullmatch(speech.word(first.start))))
            or speech.word(first.end) in ("to", "till", "until")
            or not is_small_talk(speech, 0, first.start)
        ):
            return None
        echo = state.text.endswith(first.text)
        if not echo and not state.takes(first, bare, "no" in speech.words[: first.start]):
            return None
        if not echo:
            state.text = first.text if first.text.startswith(state.text) else state.text[:40] + first.text
        state.waited, state.strict = 0, False
        state.pieces.append((turn, first))
        if (
            not state.kind
            and state.is_long_enough()
            and not all(p.text.endswith("0") and p.text[0] != "0" for _, p in state.pieces)
        ):
            state.kind = state.hint or (Kind.PHONE if state.text[0] == "0" else Kind.NUMBER)
        found = []
        if state.kind:
            found = [(when, piece.span(state.kind)) for when, piece in state.pieces if not piece.kind]
            state.pieces = []
            self._heard.append((turn, state.text[:40], state.kind))
        if not bare:
            self._begin(turn, speech, numbers[1:])
        del state.pieces[:-12]
        return found

    def _begin(self, turn: int, speech: Speech, numbers: list[Number]) -> None:
        self._open = None
        if not numbers:
            return
        last = numbers[-1]
        trails = is_small_talk(speech, last.end) or (last.text[0] == "0" and speech.size - last.end < 10)
        measure = not last.kind and (
            not {".", "/"}.isdisjoint(speech.words[last.start : last.end])
            or speech.word(last.start - 1) in _BEFORE_MEASURE
            or last.listed
        )
        if (
            trails
            and not measure
            and not last.explained
            and (last.kind or (last.dictated and len(last.text) > 1))
        ):
            hint = last.cue.kind if last.cue else None
            self._open = _Open(last.text, last.kind, hint, [] if last.kind else [(turn, last)])
