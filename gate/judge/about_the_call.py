"""Who answered, and what they said about the call itself rather than about our questions."""

import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from gate.judge.reader.reading import Listener, Reader
from gate.judge.transcript import speakers
from gate.judge.transcript.polarity import agrees
from gate.judge.transcript.remarks import About, Remark
from gate.judge.transcript.speakers import Line
from gate.judge.transcript.words import pattern
from gate.judge.values.call_backs import moment
from gate.schema.records import CallRecord, Turn
from gate.schema.vocabulary import AnsweredBy, Reached

# How sure the reader must be. Chosen on an author that it never learnt from: see docs/judge.md.
TO_HEAR = {
    About.DO_NOT_CALL: 0.5,
    About.WRONG_PLACE: 0.8,
    About.CALL_BACK: 0.5,
    About.ASSISTANT: 0.7,
    About.RECORDING: 0.5,
    About.ASIDE: 0.5,
}
_OFFER = pattern("i can")


class Hearing:
    def __init__(self, transcript: Sequence[Turn], reader: Reader) -> None:
        lines = speakers.hear(transcript)
        heard = reader.listen(lines) if isinstance(reader, Listener) else speakers.stock_remarks(lines)
        self._remarks = [remark for remark in heard if remark.chance >= TO_HEAR[remark.about]]
        assistant, recorded = self._turns(About.ASSISTANT), self._turns(About.RECORDING)
        aside = self._turns(About.ASIDE)
        self.lines = [
            replace(
                line,
                recording=(line.recording or line.index in recorded) and line.index not in assistant,
                aside=line.index in aside,
            )
            for line in lines
        ]
        if isinstance(reader, Listener):
            self.lines = _with_people_who_sound_recorded(self.lines, recorded)
        self.lines = _with_late_arrivals(self.lines)
        people = {line.index for line in self.lines if line.person}
        wrong = [turn for turn in self._turns(About.WRONG_PLACE) if turn in people]
        self.wrong_place_until = self._put_through_at(wrong[-1]) if wrong else -1
        self.assistant_turns = self._spoken_by(assistant[-1]) if assistant else range(0)
        self.call_back_turn = next(iter(self._turns(About.CALL_BACK)), None)
        self.do_not_call_turn = next(iter(self._turns(About.DO_NOT_CALL)), None)

    def _about(self, about: About) -> list[Remark]:
        return [remark for remark in self._remarks if remark.about is about]

    def _turns(self, about: About) -> list[int]:
        return [remark.turn for remark in self._about(about)]

    def _put_through_at(self, since: int) -> int:
        made = (line for line in speakers.transfers(self.lines) if not self._is_an_offer_let_pass(line))
        return next((line.index for line in made if line.index >= since), sys.maxsize)

    def _is_an_offer_let_pass(self, transfer: Line) -> bool:
        reply = next((line for line in self.lines if line.index > transfer.index), transfer)
        asks_on = reply.agent and "?" in reply.text and not agrees(reply.text)
        return asks_on and bool(_OFFER.search(transfer.text))

    def _spoken_by(self, assistant: int) -> range:
        """Between the transfers on either side of the turn in which their AI says what it is."""
        passed_on = [line.index for line in speakers.transfers(self.lines) if not _OFFER.search(line.text)]
        before = max((turn for turn in passed_on if turn < assistant), default=-1)
        return range(before + 1, next((turn + 1 for turn in passed_on if turn >= assistant), sys.maxsize))

    def by_assistant(self, turns: Sequence[int]) -> bool:
        """Whether their own AI spoke any of these turns, other than to pass the question on."""
        spoken_by = self.assistant_turns[:-1] if len(turns) > 1 else self.assistant_turns
        return any(turn in spoken_by for turn in turns)

    def call_back_at(self, call: CallRecord) -> datetime | None:
        """The last time named counts. Whoever asks never to be rung has named none."""
        if call.called_at is None or self.do_not_call_turn is not None:
            return None
        named = reversed(self._about(About.CALL_BACK))
        moments = (moment(one.words, call.called_at, month_first=call.month_first) for one in named)
        return next(filter(None, moments), None)

    def reached(self, *, answered: bool) -> Reached:
        wrong_place = self.wrong_place_until == sys.maxsize
        reached = speakers.who_answered(self.lines, wrong_place=wrong_place, answered=answered)
        refused = reached is Reached.PERSON and not answered and self.do_not_call_turn is not None
        return Reached.REFUSAL if refused else reached

    def answered_by(self, reached: Reached) -> AnsweredBy:
        if reached is Reached.NOBODY:
            return AnsweredBy.NOBODY
        if reached in (Reached.VOICEMAIL, Reached.MENU):
            return AnsweredBy.MACHINE
        last = max(line.index for line in self.lines if line.person)
        return AnsweredBy.ASSISTANT if last in self.assistant_turns else AnsweredBy.PERSON


def _with_people_who_sound_recorded(lines: Sequence[Line], recorded: Collection[int]) -> list[Line]:
    """Once a person has replied, a set phrase alone ("we are currently closed") hides no words of theirs.

    They can then undo an answer. They still prove none, as they may be an advert.
    """
    asked_at = next((line.index for line in lines if line.agent), sys.maxsize)
    replied_at = next((line.index for line in lines if line.person and line.index > asked_at), sys.maxsize)
    return [
        replace(line, recording=False, unknown=True)
        if line.recording and line.index > replied_at and line.index not in recorded
        else line
        for line in lines
    ]


def _with_late_arrivals(lines: Sequence[Line]) -> list[Line]:
    """Our agent spoke to a machine, which replied. Whoever then picks up has not heard the question."""
    first = next((line for line in lines if line.person), None)
    before = [line for line in lines if first and line.index < first.index]
    spoke_at = next((line.index for line in reversed(before) if line.agent), None)
    if spoke_at is None or not (before[0].recording and before[-1].recording):
        return list(lines)
    until = next((line.index for line in lines if line.agent and line.index > spoke_at), sys.maxsize)
    return [replace(line, aside=True) if line.person and line.index < until else line for line in lines]


def asks_not_to_be_rung(transcript: Sequence[Turn], reader: Reader) -> int | None:
    """The turn in which they do. It needs no probes, and takes a call of any length."""
    return Hearing(transcript, reader).do_not_call_turn
