"""Decide which numbers in a turn identify someone, and which are fees, doses, times or references."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from gate.redaction import lexicon, number_cues, shapes
from gate.redaction.codes import Code, codes
from gate.redaction.number_cues import Cue
from gate.redaction.numerals import Run
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import MARKER, Speech, ending, phrase

CUE_REACH = 16
_LINK = ending(r"(?:is|'s|its|was|are|be|as|reads|says|:|#|-|—|,|\.\.\.|it|got|have|under|\?)")
_AMOUNT_BEFORE = ending(
    r"since|by|until|till|from|between|before|after|about|around|over|only|than|every|within|half|past|"
    + "|".join(sorted(lexicon.MONTHS | lexicon.WEEKDAYS))
)
_ENDS = phrase(
    r"ends?|ending|last|final|first|starts?|starting|begins?|finishes|finishing|check digit|position"
)
_LETTERS_FOLLOW = ending(r"(?:is|'s|its|starts?|begins?|starting|beginning|prefix|letters|with)(?: [,:])?")
_NAMES_A_CODE = phrase(r"ref|reference|ndc|npi|lot|batch|po|invoice|tracking|serial|sku|barcode|din|pip")
_QUESTION = phrase(r"\?|what|whats|how|which|(?:can|could|may|do) (?:i|you)|(?:is|'s|number)$")
_CORRECTION = re.compile(
    r"(?:(?:[,.?!—-]|\.\.\.|no|not|sorry|i|mean|make|that|'s|it|is|was|wait|hang|on|actually|rather|or|and|"
    r"then|again|yes|yeah|okay|right|so|the|rest|followed|by|version|code|suffix|issue|number|irn|position)"
    r"(?: |$))*"
)


@dataclass
class Number:
    """A number, and what became of it. `kind` is None when it stays."""

    start: int
    end: int
    text: str
    dictated: bool
    kind: Kind | None = None
    cue: Cue | None = None
    explained: bool = False
    """Words nearby say that it is an amount or a reference."""
    spelt_out: bool = False
    """Said digit by digit."""
    listed: bool = False
    """Shaped like a date or a list of amounts, so no piece of a longer number."""

    def span(self, kind: Kind) -> Span:
        return Span(self.start, self.end, kind)


@dataclass
class Reading:
    numbers: list[Number] = field(default_factory=list)
    asks: Cue | None = None
    """A cue that no number followed, so that the next turn may bring one."""


def _holds(speech: Speech, cue: Cue, start: int) -> bool:
    """Whether the cue plainly introduces the number at `start`, as in "the reference for that is"."""
    if start - cue.end > 10:
        return False
    gap = speech.between(cue.end, start)
    if cue.role == "amount":
        return gap in ("", ".", "is", "'s", "are", "of", "number", ":", "at", "from", "#")
    return gap in ("", ".", "no .", "yeah", "yes", "yep", "okay", "ok", "sure", "so") or (
        bool(_LINK.search(gap)) and MARKER not in gap
    )


def _fewest(speech: Speech, cue: Cue, number: Number) -> int | None:
    """How many characters make this number the one that the cue announced."""
    gap = speech.between(cue.end, number.start)
    if (
        MARKER in gap
        or (_AMOUNT_BEFORE.search(gap) and number.text.isdigit())
        or speech.word(number.end) in lexicon.MONTHS
    ):
        return None
    partial = cue.role == "part" or bool(_ENDS.search(f"{cue.words} {gap}"))
    if cue.kind is Kind.PHONE:
        if partial and len(gap) < 20:
            return 3
        spoken = number.end - number.start > 2 and number.dictated
        if (
            spoken
            and cue.role == "phone"
            and cue.words.endswith("number")
            and _holds(speech, cue, number.start)
        ):
            return 4
        return (3 if cue.words == "area code" else 6) if number.dictated else 8
    if partial and len(gap) < 30:
        return 2
    if _holds(speech, cue, number.start):
        return (
            3 if len(gap) < 12 or number.spelt_out else 4 if number.dictated and number.text[-1] != "0" else 5
        )
    return 5 if number.dictated else 8


def _trimmed(speech: Speech, pieces: list[Code], cue_ends: set[int]) -> list[Code]:
    """Drop letters that are a cue's own ("N H S") or that a comma sets apart from the number."""
    first, last = 0, len(pieces)
    for index, piece in enumerate(pieces):
        if not piece.text.isalpha():
            break
        if piece.end in cue_ends or (len(piece.text) > 3 and speech.word(piece.end) == ","):
            first = index + 1
    while last > first and pieces[last - 1].text.isalpha():
        tail = pieces[last - 1]
        if tail.end not in cue_ends and speech.word(tail.end) not in ("'s", "'ll", "'m", "'ve", "'d"):
            break
        last -= 1
    return pieces[first:last]


def _is_reference(speech: Speech, pieces: list[Code]) -> bool:
    """A prefix joined to the figures, as in "PO-2026-004512"."""
    return pieces[0].run is None and all(speech.touches(piece.start) for piece in pieces[1:])


def _with_prefix(speech: Speech, cue: Cue, start: int) -> int:
    """Some cues are part of the number itself: "MRN-7730412", "area code 503"."""
    joined = start - cue.end == 1 and speech.word(cue.end) in ("-", "/") and speech.touches(cue.end)
    if joined and speech.touches(start) and cue.end and cue.role == "identity":
        return cue.end - 1
    return cue.start if cue.words == "area code" and 0 < cue.end == start else start


class _Reader:
    def __init__(self, speech: Speech, asked: Cue | None, card_talk: bool) -> None:
        self.speech, self.asked, self.card_talk = speech, asked, card_talk
        self.cues = list(number_cues.cues(speech))
        self.ends = [cue.end for cue in self.cues]
        self.numbers: list[Number] = []

    def read(self) -> Reading:
        cue_ends = set(self.ends)
        inside = {index for cue in self.cues for index in range(cue.start, cue.end)}
        for gathered in codes(self.speech):
            pieces = _trimmed(self.speech, self._outside(gathered, inside), cue_ends)
            if any(not piece.text.isalpha() for piece in pieces):
                self._judge(pieces)
            elif pieces and self._is_lettering(pieces):
                text = "".join(piece.text for piece in pieces)
                self.numbers.append(Number(pieces[0].start, pieces[-1].end, text, True, Kind.IDENTITY))
        self._gather_fragments()
        last = next((cue for cue in reversed(self.cues) if cue.role != "vague"), None)
        last = last or (self.cues[-1] if self.cues else None)
        answered = last and any(n.start >= last.end and len(n.text) > 2 for n in self.numbers)
        answered = answered or bool(
            last
            and self.numbers
            and self.numbers[-1].kind
            and number_cues.NAMED_AFTERWARDS.match(self.speech.after(self.numbers[-1].end))
        )
        # "4481 is what I have down as the NHS number." has given its number, and asks for no other.
        closing = self.speech.before(self.speech.size, CUE_REACH)
        given = MARKER in closing or any(number.kind for number in self.numbers)
        answered = answered or (given and closing.endswith(" .") and not _QUESTION.search(closing))
        near = (
            last and self.speech.size - last.end <= CUE_REACH and MARKER not in self.speech.words[last.end :]
        )
        # A passing mention of fees or an order must not shield whatever number comes next.
        meant = last and (last.kind or self._asks_for_reference(last))
        return Reading(self.numbers, last if near and meant and not answered else None)

    def _asks_for_reference(self, cue: Cue) -> bool:
        sought = cue.role == "amount" or " " in cue.words or _NAMES_A_CODE.match(cue.words)
        asking = _QUESTION.search(self.speech.before(self.speech.size, CUE_REACH))
        return bool(asking and (sought or self.speech.size - cue.end < 3))

    def _is_lettering(self, pieces: list[Code]) -> bool:
        """Letters of an identifier said apart from its digits."""
        before = self.speech.before(pieces[0].start, 4)
        if before.endswith(("version code", "version code is")):
            return True
        cue = self.cues[-1] if self.cues else self.asked
        if not cue or cue.role != "identity" or self.numbers or self.speech.size - pieces[-1].end > 1:
            return False
        text = "".join(piece.text for piece in pieces)
        single = all(len(piece.text) == 1 for piece in pieces)
        if (
            len(pieces) == 1
            and len(pieces[0].text) in (2, 3, 4)
            and self.speech.written[pieces[0].start].isupper()
        ):
            return not before or bool(
                _LETTERS_FOLLOW.search(before) and self.speech.word(pieces[0].end) != "."
            )
        return single and (bool(_LETTERS_FOLLOW.search(before)) or (not before and text not in "aio"))

    def _gather_fragments(self) -> None:
        """Digits broken up by "hang on" or a false start still make one number."""
        chains: list[list[Number]] = []
        for number in self.numbers:
            if number.kind or (
                not number.explained and (number.spelt_out or re.fullmatch(r"0\d{3,}", number.text))
            ):
                if not chains or number.start - chains[-1][-1].end > 5:
                    chains.append([])
                chains[-1].append(number)
        for chain in chains:
            kind = next((number.kind for number in chain if number.kind), None)
            digits = "".join(number.text for number in chain)
            # Nothing but part of a telephone number is said as "oh one six one".
            dialled = chain[0].spelt_out and re.match(r"0(?![5-9][0-5][05])\d{3}", digits)
            if kind or dialled or (len(chain) > 1 and len(digits) > 8 and chain[0].spelt_out):
                for number in chain:
                    number.kind = number.kind or kind or (Kind.PHONE if dialled else Kind.NUMBER)

    def _outside(self, pieces: list[Code], inside: set[int]) -> list[Code]:
        """Leave the "four" of "last four, 4471" to its cue."""
        kept = []
        for piece in pieces:
            start = piece.start
            if start in inside and (not piece.run or len(piece.text) < 2):
                continue
            while start < piece.end and (
                start in inside or self.speech.word(start) in (",", "-", "...", ".")
            ):
                start += 1
            if start < piece.end:
                kept.append(
                    piece if start == piece.start else Code(start, piece.end, piece.text[1:], piece.run)
                )
        return kept

    def _judge(self, pieces: list[Code]) -> None:
        speech = self.speech
        text = "".join(piece.text for piece in pieces)
        dictated = all(piece.run is None or piece.run.dictated for piece in pieces) or not text.isdigit()
        number = Number(pieces[0].start, pieces[-1].end, text, dictated)
        number.spelt_out = (
            len(text) > 2 and sum(piece.run.singles for piece in pieces if piece.run) >= len(text) - 1
        )
        run = pieces[0].run if len(pieces) == 1 else None
        number.listed = bool(re.fullmatch(r"\d+x\d+", text)) or bool(run and shapes.is_amounts(speech, run))
        at = bisect_right(self.ends, number.start)
        nearby = [cue for cue in self.cues[max(at - 4, 0) : at] if number.start - cue.end <= CUE_REACH]
        if self.asked and number.start <= CUE_REACH and (not nearby or nearby[-1].role == "vague"):
            nearby = [self.asked._replace(start=0, end=0)]
        if nearby and nearby[-1].kind is None and _holds(speech, nearby[-1], number.start):
            number.cue = nearby[-1]
            number.explained = not self._outweighs(nearby[-1], pieces[0].run)
        if not number.explained:
            number.kind = self._by_context(number, nearby, pieces)
        if number.kind or number.explained or _is_reference(speech, pieces):
            number.explained = not number.kind
            self.numbers.append(number)
            return
        runs = [(piece.run, shapes.kind_of(speech, piece.run)) for piece in pieces if piece.run]
        hits = [Number(run.start, run.end, run.digits, True, kind, number.cue) for run, kind in runs if kind]
        self.numbers += hits or [number]

    def _outweighs(self, cue: Cue, run: Run | None) -> bool:
        """A telephone number is one even after "order" or "room", unless it is called a reference."""
        shape = shapes.kind_of(self.speech, run) if run else None
        if not run or not shape:
            return False
        if cue.role == "amount":
            short = all(len(numeral) < 4 for numeral in run.numerals)
            listed = cue.words.endswith("s") and (len(run.groups) > 1 or short) and shape is Kind.NUMBER
            return len(run.digits) > 8 and not (listed and run.singles < 7)
        named = " " in cue.words or _NAMES_A_CODE.match(cue.words)
        return (
            shape is Kind.PHONE
            and len(run.digits) > 9
            and run.digits[:2] != "00"
            and not (named and cue.end > 0)
        )

    def _by_context(self, number: Number, nearby: list[Cue], pieces: list[Code]) -> Kind | None:
        speech, size = self.speech, len(number.text)
        run = pieces[0].run if len(pieces) == 1 else None
        amounts = run is not None and shapes.is_amounts(speech, run)
        if size > 2 and (named := number_cues.NAMED_AFTERWARDS.match(speech.after(number.end))):
            return Kind.CARD if named["card"] or named["back"] else Kind.IDENTITY
        announcing = [cue for cue in nearby if cue.kind]
        specific = [cue for cue in announcing if cue.role != "vague"]
        for cue in (specific or announcing)[-1:]:
            fewest = _fewest(speech, cue, number)
            plain = cue.kind is not Kind.PHONE and cue.end > 0
            if run and shapes.is_clock_times(speech, run):  # Nobody gives a time as their number.
                plain = plain or cue.words.endswith(("number", "mobile", "digits"))
            plain = plain and _holds(speech, cue, number.start)
            lettered_phone = cue.kind is Kind.PHONE and _is_reference(speech, pieces)
            if fewest and size >= fewest and (plain or not amounts) and not lettered_phone:
                number.cue = cue
                number.start = _with_prefix(speech, cue, number.start)
                return cue.kind
        last = self.numbers[-1] if self.numbers else None
        if last and last.kind and number.start - last.end < 8 and number.dictated and not amounts:
            gap = speech.between(last.end, number.start)
            if _CORRECTION.fullmatch(gap) and size >= (1 if gap.endswith(("irn", "position")) else 3):
                return last.kind
        if self.card_talk and size in (3, 4) and number_cues.CARD_CODE.search(speech.before(number.start, 4)):
            return Kind.CARD
        if shapes.is_national_code(number.text) or any(shapes.is_national_code(p.text) for p in pieces):
            return Kind.IDENTITY
        if re.fullmatch(r"[a-z]\d{7,}", number.text) and len(pieces) == 1:
            return Kind.NUMBER
        return None


def read(speech: Speech, asked: Cue | None = None, card_talk: bool = False) -> Reading:
    """Judge every number. `asked` is a cue left open by an earlier turn."""
    return _Reader(speech, asked, card_talk).read()
