"""The turns of a call that bear on one probe's answer."""

from dataclasses import dataclass

from gate.judge.locating.likeness import approved_wording
from gate.judge.transcript.exchanges import Exchange
from gate.judge.transcript.speakers import Line
from gate.schema.records import Probe


@dataclass(frozen=True)
class Passage:
    """One exchange taken as a probe's, with the rest of the call that bears on it."""

    probe: Probe
    anchor: Exchange
    likeness: float
    thread: tuple[Exchange, ...]  # The anchor, its follow-ups, and wherever else the question was put.
    later: tuple[Exchange, ...]  # Exchanges on other matters in which the other end may go back on it.
    lead_in: Exchange | None  # What came just before, when the question cannot be understood alone.
    crowded: bool = False  # More may have been taken back than there is room to read.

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
