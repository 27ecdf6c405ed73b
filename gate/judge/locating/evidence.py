"""What the other end said, or agreed to, within a passage, and where the reported value is in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from gate.judge.locating.passages import Passage
from gate.judge.transcript.polarity import agrees
from gate.judge.transcript.speakers import Line
from gate.judge.transcript.words import pattern
from gate.judge.values.dates import Calendar, date_mentions
from gate.judge.values.mentions import Mention
from gate.judge.values.numbers import number_mentions
from gate.judge.values.times import time_mentions, written_time
from gate.schema.records import CallRecord, Probe, Value
from gate.schema.rules import asks_about_the_past
from gate.schema.vocabulary import ProbeType

_OPEN_END = pattern(
    r"(?:hundred|thousand|and|point|the|of|next|past|to|half|twenty|thirty|\w+(?:rty|fty|xty|nty|hty|ety))$"
)
_CUT_OFF = re.compile(r"(?i)-|,? (?:and|or|the|of|to|point)(?:\.{3}|-|,)?")
_RUNS_ON = pattern(
    r"hundred|thousand|point|of|and a half|(?:a|per) (?:day|week|month)|the \w+(?:th|st|nd|rd)|week"
)


@dataclass(frozen=True)
class Statement:
    """Words that the other end stands behind: their own, or the agent's once they have agreed to them."""

    text: str
    line: Line  # The other end's turn.
    read_back: bool = False
    late: bool = False  # Made after the agent had moved on to another matter.


@dataclass(frozen=True)
class Said:
    mention: Mention
    statement: Statement
    gives: bool  # Whether it is the reported value.

    @property
    def cut_off(self) -> bool:
        return bool(_CUT_OFF.fullmatch(self.statement.text[self.mention.end :]))


@dataclass(frozen=True)
class Evidence:
    passage: Passage
    value: Value | None
    statements: tuple[Statement, ...]
    figures: tuple[Said, ...] | None  # Every number, date or time, in order; None for other kinds of value.

    @property
    def alone(self) -> "Evidence":
        """Without what was said after the agent had moved on."""
        statements = tuple(statement for statement in self.statements if not statement.late)
        figures = self.figures and tuple(said for said in self.figures if not said.statement.late)
        return replace(self, passage=self.passage.alone, statements=statements, figures=figures)

    @property
    def witness(self) -> Said | None:
        """The mention of the reported value to put to the reader: plain, direct and their own."""
        giving = [said for said in reversed(self.figures or ()) if said.gives]
        return min(giving, key=_indirectness, default=None)

    @property
    def rivals(self) -> list[Said]:
        """The other values that the other end named, the likeliest to be their answer first."""
        own = {
            word for said in self.figures or () if said.gives for word in said.mention.words.lower().split()
        }
        others = [
            said
            for said in reversed(self.figures or ())
            if not (said.gives or said.mention.implied or set(said.mention.words.lower().split()) <= own)
        ]
        return sorted(others, key=_indirectness)

    @property
    def answer(self) -> str:
        """What the reader is asked about. Rules resolve figures, so it gets those as spoken."""
        if self.passage.probe.type is ProbeType.YES_NO:
            return "yes"
        if self.figures is not None:
            named = self.witness or next(iter(self.rivals), None)
            return named.mention.words if named else "unknown"
        return "unknown" if self.value is None else str(self.value).replace("_", " ")


def gather(passage: Passage, value: Value | None, call: CallRecord) -> Evidence:
    probe, statements = passage.probe, tuple(_statements(passage))
    wanted: frozenset[object] | None = None
    if probe.type is ProbeType.NUMBER:
        wanted = frozenset({round(value, 6)} if isinstance(value, int | float) else ())
    elif probe.type is ProbeType.DATE:
        wanted = frozenset({date.fromisoformat(str(value))} if value else ())
    elif probe.type is ProbeType.TEXT and value:
        wanted = written_time(str(value))
    if wanted is None:
        return Evidence(passage, value, statements, None)
    figures = tuple(
        Said(mention, statement, bool(wanted & mention.values))
        for statement in statements
        for mention in _mentions(statement.text, probe, call)
    )
    return Evidence(passage, value, statements, figures)


def _statements(passage: Passage) -> Iterator[Statement]:
    thread = {exchange.position for exchange in passage.thread}
    for exchange in passage.exchanges:
        late = exchange.position not in thread
        people = [line for line in exchange.heard if line.may_prove]
        if people and exchange.said and not (late and exchange.recap) and agrees(people[0].text):
            yield Statement(exchange.said, people[0], read_back=True, late=late)
        text = ""
        for number, line in enumerate(people):
            text = f"{text} {line.text}" if number and _cut_short(people[number - 1], line) else line.text
            if number + 1 == len(people) or not _cut_short(line, people[number + 1]):
                yield Statement(text, line, late=late)


def _cut_short(line: Line, following: Line) -> bool:
    """A recogniser may cut one utterance into several turns, even in the middle of a figure."""
    return line.text[-1].isalnum() and bool(_OPEN_END.search(line.text) or _RUNS_ON.match(following.text))


def _mentions(text: str, probe: Probe, call: CallRecord) -> list[Mention]:
    if probe.type is ProbeType.NUMBER:
        return number_mentions(text, probe)
    if probe.type is ProbeType.TEXT:
        return time_mentions(text, probe.question)
    today = call.called_at.date() if call.called_at else None
    return date_mentions(text, Calendar(today, call.month_first, past=asks_about_the_past(probe)))


def _indirectness(said: Said) -> tuple[bool, ...]:
    return said.statement.late, said.mention.implied, said.statement.read_back, said.mention.loose
