"""The turns of a call that bear on one probe's answer."""

from dataclasses import dataclass, replace

from gate.judge.locating.likeness import approved_wording
from gate.judge.transcript.exchanges import Exchange
from gate.judge.transcript.speakers import Line
from gate.schema.records import Probe


@dataclass(frozen=True)
class Passage:
    """One exchange taken as a probe's, with the rest of the call."""

    probe: Probe
    anchor: Exchange
    likeness: float
    thread: tuple[Exchange, ...]  # The anchor, its follow-ups, and wherever else the question was put.
    later: tuple[Exchange, ...]  # Every other exchange from there on. Any of them may undo the answer.
    lead_in: Exchange | None  # What came just before, when the question cannot be understood alone.
    crowded: bool = False  # The thread is too long for the rules to follow.
    opening: tuple[Line, ...] = ()  # What they said before any of our questions, such as who they are.

    @property
    def alone(self) -> "Passage":
        """The question and its replies, which is enough to tell whether it is the probe's."""
        return replace(self, later=(), opening=())

    @property
    def question(self) -> str:
        return approved_wording(self.probe, self.anchor) or self.probe.question

    @property
    def exchanges(self) -> list[Exchange]:
        return sorted((*self.thread, *self.later), key=lambda exchange: exchange.position)

    @property
    def replies(self) -> list[Line]:
        return [line for exchange in self.thread for line in exchange.heard]

    @property
    def heard(self) -> str:
        return " ".join(line.text for line in self.replies)

    @property
    def afterwards(self) -> list[Line]:
        return [line for exchange in self.later for line in exchange.heard]
