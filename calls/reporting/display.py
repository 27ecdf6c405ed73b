"""Results in words, the same on pages, receipts and exports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

from django.db.models import Case, QuerySet, When
from django.utils.dateformat import format as format_date

from calls.models import Batch, BatchState, Disposition, Outcome, Row, State
from calls.results.conflicts import conflicts_in
from calls.results.rows import Answer, Status, results_for, rows_of
from gate.schema.records import Probe, Value
from gate.schema.vocabulary import ProbeType
from gate.verdicts.wording import OWN_AI, in_words, returned_tag, why_withheld

MATCH_WORDS = {ProbeType.NUMBER: "at least ", ProbeType.DATE: "by ", ProbeType.TEXT: "mentions "}
STEP_AFTER_CALL: dict[str, str] = {
    Outcome.UNRESOLVED: "ring_unresolved",
    Outcome.WRONG_NUMBER: "correct",
    Outcome.REFUSED: "ring_yourself",
}
STEP_AFTER_SKIP = {
    "unresolved_call": "ring_unresolved",
    **dict.fromkeys(["no_time_zone", "number_differs"], "correct"),
    **dict.fromkeys(["not_needed", "shared_number", "waited_too_long", "number_changed"], "ask_again"),
}


@dataclass(frozen=True)
class Cell:
    number: int  # The question's place in its search, from 1.
    answer: Answer
    flags: Sequence[str]

    @property
    def tag(self) -> tuple[str, str]:
        answer = self.answer
        if answer.status is Status.RETURNED and answer.value is not None:
            return returned_tag(answer.probe, answer.value, answer.verdict)
        if answer.status is Status.NOT_REACHED:
            return "unreached", "Not rung" if answer.reason == "not_rung" else "Not reached"
        if answer.status is Status.NOT_APPLICABLE:
            return "na", "Does not apply"
        return ("pending", "Waiting") if answer.status is Status.PENDING else ("withheld", "Withheld")

    @property
    def why(self) -> str:
        return why_withheld(self.answer.reason) if self.answer.status is Status.WITHHELD else ""

    @property
    def is_gap(self) -> bool:
        return self.answer.is_gap

    @property
    def source(self) -> str:
        """Blank where nothing was said."""
        answer = self.answer
        if answer.said_at is None or answer.status not in (Status.RETURNED, Status.WITHHELD):
            return ""
        if answer.source == "person":
            how = "Released" if answer.reason == "released" else "Recorded"
            said_by = f", from {OWN_AI}" if answer.by_assistant else ""
            return f"{how} by {answer.recorded_by or 'a colleague'}{said_by}"
        call = "an earlier call" if answer.source == "ledger" else "this search's call"
        return f"From {OWN_AI}, on {call}" if answer.by_assistant else f"From {call}"

    def dated_source(self, zone: tzinfo) -> str:
        said_at = self.answer.said_at
        return f"{self.source}, {moment(said_at, zone)}" if self.source and said_at else ""


@dataclass(frozen=True)
class ShownRow:
    row: Row
    cells: Sequence[Cell]

    @property
    def state(self) -> str:
        row = self.row
        if row.disposition in (Disposition.SKIPPED, Disposition.KNOWN):
            return Disposition(row.disposition).label
        if row.call is None:
            return "Not rung" if row.done else Disposition(row.disposition).label
        return Outcome(row.outcome).label if row.done and row.outcome else State(row.call.state).label

    @property
    def detail(self) -> str:
        row = self.row
        return row.call.detail if row.call and row.disposition != Disposition.SKIPPED else row.explanation

    @property
    def ending(self) -> str:
        """What there is to add about a call that was judged, such as when they asked us to ring back."""
        call = self.row.call
        return call.detail if call and call.judgement_id else ""

    @property
    def ringing_since(self) -> datetime | None:
        call = self.row.call
        return call.started_at if call and call.state in (State.PLACING, State.UNDER_WAY) else None

    @property
    def next_step(self) -> str:
        """What a person can do about this place's gaps; blank if it has none."""
        row = self.row
        if not (row.done and row.target_id and any(cell.is_gap for cell in self.cells)):
            return ""
        if row.disposition == Disposition.SKIPPED:
            return STEP_AFTER_SKIP.get(row.reason, "see_place")
        return STEP_AFTER_CALL.get(row.outcome, "ask_again")

    @property
    def is_blank(self) -> bool:
        """Nothing is known yet, or nobody was reached, so one line says as much as every cell would."""
        return all(cell.answer.status in (Status.PENDING, Status.NOT_REACHED) for cell in self.cells)


def matches_first(batch: Batch) -> QuerySet[Row]:
    skipped_last = Case(When(disposition=Disposition.SKIPPED, then=1), default=0)
    return rows_of(batch).select_related("target").order_by("-is_match", skipped_last, "position")


def shown_rows(batch: Batch, rows: Iterable[Row], zone: tzinfo) -> list[ShownRow]:
    results = results_for(batch, rows)
    flags = conflicts_in(batch, results, zone)
    return [
        ShownRow(
            result.row,
            [
                Cell(number, answer, flags[result.row.pk].get(name, ()))
                for number, (name, answer) in enumerate(result.answers.items(), 1)
            ],
        )
        for result in results
    ]


def title_of(batch: Batch) -> str:
    return batch.reference or (batch.probe_set.name if batch.probe_set else "Search")


def state_of(batch: Batch, now: datetime) -> tuple[str, str]:
    """The kind of tag and its text."""
    if batch.state == BatchState.RUNNING:
        return "info", "Scheduled" if batch.start_at and batch.start_at > now else "Calling"
    if batch.state == BatchState.PLANNED:
        return "warning", "Not confirmed" if now < batch.plan_expires_at else "Plan out of date"
    if batch.state == BatchState.CANCELLED:
        return "plain", "Stopped" if batch.confirmed_at else "Discarded"
    return "success", "Finished"


def match_in_words(batch: Batch) -> list[tuple[str, str]]:
    """Each question that a match depends on, and the answer it needs."""

    def wanted(probe: Probe, values: list[Value]) -> str:
        return MATCH_WORDS.get(probe.type, "") + " or ".join(in_words(probe, value) for value in values)

    return [(p.question, wanted(p, batch.wanted[p.name])) for p in batch.probes if p.name in batch.wanted]


def ring_back(at: datetime, zone: tzinfo) -> str:
    return f"Asked us to ring back at {format_date(at.astimezone(zone), 'H:i T, D j M Y')}."


def moment(at: datetime, zone: tzinfo) -> str:
    return format_date(at.astimezone(zone), "j M Y, H:i T")
