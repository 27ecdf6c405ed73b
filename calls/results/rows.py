"""A batch's answers, as every door shows them. Nothing here carries what the agent only claimed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.db.models import QuerySet

from calls.models import Batch, Disposition, Outcome, Row, State
from calls.models.calls import bulky_columns
from calls.results.questions import not_applicable
from gate.models import FieldVerdict, Finding
from gate.schema.records import Probe, Value
from gate.schema.vocabulary import Reason, Verdict
from ledger.models import Fact
from ledger.targets import chunks

SIMULATED_NOTICE = "This is a rehearsal: no telephone was involved, and no answer here is about a real place."
SPOKE_TO_SOMEONE = (Outcome.ANSWERED, Outcome.REFUSED)
# Columns of a verdict that no answer shows. Decoding them would take much of a page's time.
UNUSED = ("organisation", "created_at", "called_at", "probe", "claimed", "asked_turns", "answered_turns")
PURGED = "This answer was in the place's own words, which were removed at the end of the retention period."
RETRACTIONS: dict[str, tuple[str, str]] = {
    Fact.Retraction.GONE: ("marked_gone", "{} marked this answer as no longer true."),
    Fact.Retraction.WRONG: ("found_wrong", "{} marked this answer as wrong."),
    Fact.Retraction.PURGED: ("purged", PURGED),
}


class Status(StrEnum):
    """The things that must never look alike."""

    RETURNED = "returned"
    WITHHELD = "withheld"
    NOT_REACHED = "not_reached"
    NOT_APPLICABLE = "not_applicable"
    PENDING = "pending"


@dataclass(frozen=True, kw_only=True)
class Answer:
    probe: Probe
    status: Status
    verdict: str
    reason: str
    explanation: str
    value: Value | None = None
    source: str = "call"  # "call", "ledger" or "person"
    by_assistant: bool = False  # The place's own AI gave it.
    asked: str = ""
    answered: str = ""
    condition: str = ""
    said_at: datetime | None = None
    recorded_by: str = ""
    fact_id: UUID | None = None
    field_verdict_id: UUID | None = None

    @property
    def is_gap(self) -> bool:
        return self.status in (Status.WITHHELD, Status.NOT_REACHED)

    def as_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "value": self.value,
            "reason": self.reason,
            "explanation": self.explanation,
            "asked": self.asked or None,
            "answered": self.answered or None,
            "condition": self.condition or None,
            "source": self.source,
            "by_assistant": self.by_assistant,
            "status": self.status.value,
            "said_at": self.said_at and self.said_at.isoformat(),
            "recorded_by": self.recorded_by or None,
            "fact_id": self.fact_id and str(self.fact_id),
        }


@dataclass(frozen=True)
class Result:
    row: Row
    answers: Mapping[str, Answer]  # Every probe of the batch, in order.

    @property
    def values(self) -> dict[str, Value]:
        return {name: answer.value for name, answer in self.answers.items() if answer.value is not None}

    def as_json(self) -> dict[str, object]:
        row = self.row
        return {
            "id": str(row.pk),
            "target": {"id": row.target_id and str(row.target_id), "name": row.name},
            "simulated": row.batch.simulated,
            "outcome": row.outcome or None,
            "verdict": row.verdict,
            "done": row.done,
            "is_match": row.is_match,
            "skipped": row.explanation if row.disposition == Disposition.SKIPPED else None,
            "call_id": row.call_id and str(row.call_id),
            "fields": {name: answer.as_json() for name, answer in self.answers.items()},
        }


def rows_of(batch: Batch) -> QuerySet[Row]:
    """A batch's rows, ready for `results_for`."""
    return batch.rows.select_related("call").defer(*bulky_columns("call__"))


def results_for(batch: Batch, rows: Iterable[Row] | None = None) -> list[Result]:
    """The answers for these rows (by default all), in a number of queries that does not grow with a page."""
    listed = list(rows_of(batch) if rows is None else rows)
    facts: dict[str, Fact] = {}
    for ids in chunks([fact_id for row in listed for fact_id in row.facts.values()]):
        found = Fact.objects.filter(pk__in=ids).select_related("field_verdict")
        lean = found.defer("organisation", "probe", *(f"field_verdict__{column}" for column in UNUSED))
        facts |= {str(fact.pk): fact for fact in lean}
    verdicts: dict[tuple[UUID | None, str], FieldVerdict] = {}
    for judgements in chunks([row.call.judgement_id for row in listed if row.call and row.call.judgement_id]):
        fields = FieldVerdict.objects.filter(judgement__in=judgements).defer(*UNUSED)
        verdicts |= {(field.judgement_id, field.name): field for field in fields}

    results = []
    for row in listed:
        answers = {}
        for probe in batch.probes:
            field = verdicts.get((row.call.judgement_id, probe.name)) if row.call else None
            if fact := facts.get(row.facts.get(probe.name, "")):
                answers[probe.name] = _from_fact(probe, fact, this_call=field is not None)
            else:
                answers[probe.name] = _from_verdict(probe, field, row) if field else _unasked(probe, row)
        for name in not_applicable(batch.probes, Result(row, answers).values):
            answers[name] = _does_not_apply(answers[name].probe, answers)
        results.append(Result(row, answers))
    return results


def _withdrawn(probe: Probe, why: str, by: str, *, field_verdict_id: UUID | None) -> Answer:
    reason, explanation = RETRACTIONS[Fact.Retraction(why)]
    return Answer(
        probe=probe,
        status=Status.WITHHELD,
        verdict=Verdict.ASKED_BUT_UNCLEAR.value,
        reason=reason,
        explanation=explanation.format(by),
        field_verdict_id=field_verdict_id,
    )


def _from_fact(probe: Probe, fact: Fact, *, this_call: bool) -> Answer:
    by_person = fact.source == Fact.Source.PERSON
    source = "person" if by_person else "call" if this_call else "ledger"
    if fact.retracted_at:
        withdrawn = _withdrawn(
            probe, fact.retraction, fact.retracted_by, field_verdict_id=fact.field_verdict_id
        )
        return replace(withdrawn, source=source, said_at=fact.confirmed_at)
    field = fact.field_verdict
    if by_person:
        verdict, reason = Verdict.BY_PERSON, "released" if field else "recorded"
        explanation = f"{fact.recorded_by} {reason} this answer. Holdline did not prove it."
    else:
        verdict, reason = Verdict.VERIFIED, field.reason if field else Reason.CONFIRMED.value
        explanation = field.explanation if field and this_call else "They confirmed this on an earlier call."
    return Answer(
        probe=probe,
        status=Status.RETURNED,
        verdict=verdict.value,
        reason=reason,
        explanation=explanation,
        value=fact.value,
        source=source,
        by_assistant=bool(field and field.by_assistant),
        asked=field.asked if field else "",
        answered=field.answered if field else "",
        condition=field.condition if field else "",
        said_at=fact.confirmed_at,
        recorded_by=fact.recorded_by,
        fact_id=fact.pk,
        field_verdict_id=fact.field_verdict_id,
    )


def _from_verdict(probe: Probe, field: FieldVerdict, row: Row) -> Answer:
    if field.value is not None and field.review and field.review.finding == Finding.WRONG:
        return _withdrawn(probe, Fact.Retraction.WRONG, field.review.reviewed_by, field_verdict_id=field.pk)
    explanation = field.explanation
    if field.value is not None:
        status = Status.RETURNED
    elif not field.withheld:
        status = Status.NOT_APPLICABLE
    elif row.call and row.call.outcome not in SPOKE_TO_SOMEONE:
        status = Status.NOT_REACHED
        explanation = f"{Outcome(row.call.outcome).label}. {row.call.detail or explanation}"
    else:
        status = Status.WITHHELD
    return Answer(
        probe=probe,
        status=status,
        verdict=field.verdict,
        reason=field.reason,
        explanation=explanation,
        value=field.value,
        by_assistant=field.by_assistant,
        asked=field.asked,
        answered=field.answered,
        condition=field.condition,
        said_at=row.call.ended_at if row.call else None,
        field_verdict_id=field.pk,
    )


def _unasked(probe: Probe, row: Row) -> Answer:
    call = row.call
    if row.disposition == Disposition.SKIPPED:
        status, reason, explanation = Status.NOT_REACHED, "not_rung", f"Not rung. {row.explanation}"
    elif row.disposition == Disposition.KNOWN or (call and call.judgement_id):
        status, reason = Status.WITHHELD, Reason.NOT_ASKED.value
        explanation = "This was not asked, because an answer that has since been withdrawn ruled it out."
    elif call and call.state in (State.DONE, State.UNRESOLVED):
        outcome = Outcome(call.outcome or Outcome.CANCELLED)
        status, reason = Status.NOT_REACHED, outcome.value
        explanation = f"{outcome.label}. {call.detail}".strip()
    elif row.done:
        status, reason, explanation = Status.NOT_REACHED, "not_rung", "Not rung: the search was cancelled."
    else:
        status, reason = Status.PENDING, "pending"
        explanation = (
            (call.detail or f"{State(call.state).label}.") if call else "The plan has not been confirmed."
        )
    return Answer(
        probe=probe,
        status=status,
        verdict=Verdict.NO_TRANSCRIPT.value,
        reason=reason,
        explanation=explanation,
    )


def _does_not_apply(probe: Probe, answers: Mapping[str, Answer]) -> Answer:
    assert probe.only_if
    parent, answer = answers[probe.only_if.probe], probe.only_if.equals
    return Answer(
        probe=probe,
        status=Status.NOT_APPLICABLE,
        verdict=Verdict.NEVER_ASKED.value,
        reason=Reason.NOT_APPLICABLE.value,
        explanation=f"This applies only if the answer to “{parent.probe.question}” is {answer}.",
        source=parent.source,
    )
