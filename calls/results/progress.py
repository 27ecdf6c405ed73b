"""Keeping each row's summary and each batch's state in step with its calls and facts."""

import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Case, F, Prefetch, QuerySet, Value, When, prefetch_related_objects
from django.utils import timezone

from calls import transitions
from calls.models import Batch, BatchState, Call, Disposition, Event, Outcome, Row, State
from calls.models.calls import bulky_columns
from calls.policy.eligibility import CANCELLED
from calls.providers import kind_of
from calls.results import summaries
from calls.results.questions import questions_key
from calls.results.rows import results_among, with_calls
from ledger.models import Fact
from ledger.targets import chunks

ONE_RING_A_NUMBER = "It shares its number with another place here, and one search rings a number only once."


def own_call(batch: Batch, row: Row, now: datetime, key: str = "") -> Call:
    """The unsaved first attempt for a row of a confirmed batch."""
    assert row.target_id
    return Call(
        organisation_id=batch.organisation_id,
        batch=batch,
        target_id=row.target_id,
        simulated=batch.simulated,
        phone=row.phone,
        ask=row.ask,
        questions_key=key or questions_key(batch, row.ask),
        route_id=row.route_id,
        detail=row.explanation,
        # Calls are taken by due time, so a microsecond each keeps the plan's order.
        due_at=now - timedelta(seconds=1) + timedelta(microseconds=row.position),
    )


def adopt_facts(rows: QuerySet[Row]) -> None:
    """Give rows the facts that their call proved."""
    if not (ids := set(rows.exclude(call=None).values_list("pk", flat=True))):
        return
    held = list(summaries.locked(rows))
    before = {row.pk: summaries.as_stored(row) for row in held}
    for some in chunks([row for row in held if row.pk in ids]):
        facts = Fact.objects.filter(target__in=[row.target_id for row in some], source=Fact.Source.CALL)
        proved: dict[tuple[UUID | None, UUID | None], list[tuple[str, Fact]]] = defaultdict(list)
        for fact in facts.annotate(call=F("field_verdict__judgement__call_ref")).filter(
            call__in=[row.call_id for row in some]
        ):
            proved[fact.call, fact.target_id].append((fact.name, fact))
        for row in some:
            summaries.point_at(row, proved[row.call_id, row.target_id])
    summaries.save_changes(held, before)


def _joined_call_never_rang(row: Row) -> bool:
    call = row.call
    return row.disposition == Disposition.JOINED and bool(
        call and call.state in (State.QUEUED, State.DONE) and not call.started_at
    )


def _go_alone(row: Row) -> None:
    """The row gets a call of its own, which dialling may yet share, unless its search rings that number."""
    if not row.batch.calls.filter(phone=row.phone).exists():
        row.disposition, row.done = Disposition.RING, False
        row.call = own_call(row.batch, row, timezone.now())
        row.call.save()
    elif row.call and row.call.state == State.DONE:  # Until then, the colleague's call is its only chance.
        row.disposition, row.call, row.done = Disposition.SKIPPED, None, True
        Row.objects.filter(pk=row.pk).update(reason="shared_number", explanation=ONE_RING_A_NUMBER)


def let_joined_rows_go(calls: QuerySet[Call]) -> None:
    """For a call that is back in the queue, where it may wait behind the whole of its own search."""
    refresh(Row.objects.filter(call__in=calls, disposition=Disposition.JOINED))


@transaction.atomic(savepoint=False)
def refresh(rows: QuerySet[Row]) -> None:
    """Work these rows' summaries out afresh, and their kin's, and finish any batch that has nothing left."""
    _refresh(list(summaries.locked(rows).select_related("batch")))


def show_first_judgement(call: Call, proved: Sequence[Fact]) -> None:
    """`adopt_facts` and `refresh` at once, for the transaction that has settled the call, and locked it."""
    its_rows = Row.objects.filter(target__in=call.target_ids, call=call)
    rows = list(with_calls(summaries.locked(its_rows)).select_related("batch"))
    for row in rows:
        if row.call_id != call.pk:
            row.refresh_from_db(fields=["call"])
    _refresh(rows, {call.pk: proved})


def _refresh(rows: Sequence[Row], proved: Mapping[UUID | None, Sequence[Fact]] | None = None) -> None:
    # Each call is read after its row is locked: read with it, the call could be as it was before the wait.
    for some in chunks(rows):
        prefetch_related_objects(some, Prefetch("call", Call.objects.defer(*bulky_columns())))
    before = {row.pk: summaries.as_stored(row) for row in rows}
    batches = {row.batch_id: row.batch for row in rows}
    # So is a plan that was confirmed during the wait.
    batches |= Batch.objects.in_bulk([pk for pk, batch in batches.items() if not batch.confirmed_at])
    searches: dict[UUID, list[Row]] = defaultdict(list)
    for row in rows:
        row.batch = batch = batches[row.batch_id]
        its = [fact for fact in (proved or {}).get(row.call_id, ()) if fact.target_id == row.target_id]
        summaries.point_at(row, [(fact.name, fact) for fact in its])
        if _joined_call_never_rang(row) and batch.state == BatchState.RUNNING:
            _go_alone(row)
        if call := row.call:
            row.done = call.state in (State.DONE, State.UNRESOLVED) or row.done
            row.outcome = "" if row.disposition == Disposition.SKIPPED else call.outcome
        searches[batch.search_id if batch.confirmed_at else batch.pk].append(row)
    for search in searches.values():
        for result in results_among(search[0].batch.probes, search, search):
            summaries.summarise(result, result.row.batch)
    if summaries.save_changes(rows, before) and any(map(_is_in_past_reports, batches.values())):
        summaries.new_edition(rows[0].organisation_id)
    for batch in batches.values():
        finish_if_done(batch)


def _is_in_past_reports(batch: Batch) -> bool:
    if batch.first_id or not batch.confirmed_at or batch.state == BatchState.RUNNING:
        return False
    zone = batch.organisation.zone
    return batch.confirmed_at.astimezone(zone).date() < timezone.now().astimezone(zone).date()


@transaction.atomic(savepoint=False)
def finish_if_done(batch: Batch) -> None:
    now = timezone.now()
    if Row.objects.filter(batch=batch, done=False).exists():
        return
    if Batch.objects.filter(pk=batch.pk, state=BatchState.RUNNING).update(
        state=BatchState.FINISHED, ended_at=now
    ):
        Event.objects.create(
            organisation_id=batch.organisation_id,
            kind=Event.Kind.BATCH_FINISHED,
            subject_id=batch.pk,
            batch=batch,
            mail_due_at=now,
        )


@transaction.atomic
def drop_calls(calls: QuerySet[Call], *, reason: str, explanation: str, cancelled: bool = False) -> None:
    """Give up calls that cannot have rung. A dropped second attempt leaves the first one's result showing."""
    now = timezone.now()
    outcome = Outcome.CANCELLED if cancelled else ""
    if not transitions.move(calls, transitions.DROP, outcome=outcome, detail=explanation, ended_at=now):
        return
    rows = Row.objects.filter(call__in=calls.filter(state=State.DONE, started_at=None, ended_at=now))
    summaries.lock(rows)
    refresh(rows.filter(disposition=Disposition.JOINED))
    rows = rows.exclude(disposition=Disposition.JOINED)
    for row in rows.filter(call__attempt__gt=1).select_related("call"):
        assert row.call
        earlier = Call.objects.get(
            batch=row.call.batch_id, target=row.call.target_id, attempt=row.call.attempt - 1
        )
        Row.objects.filter(pk=row.pk).update(call=earlier, done=True, outcome=earlier.outcome, shows=None)
    again = list(rows.exclude(batch__first=None).values_list("pk", flat=True))
    if cancelled:
        rows.update(done=True, outcome=outcome)
    else:
        rows.update(done=True, disposition=Disposition.SKIPPED, reason=reason, explanation=explanation)
    for ids in chunks(again):  # They show what was withheld before, now that they wait for nothing.
        Row.objects.filter(pk__in=ids).update(shows=None)


def drop_cancelled(calls: QuerySet[Call]) -> None:
    drop_calls(calls, reason=CANCELLED.reason, explanation=CANCELLED.explanation, cancelled=True)


@transaction.atomic
def take_back(call: QuerySet[Call], **changes: Any) -> None:
    """One call that its provider never dialled waits again, as a new request, unless its search is over."""
    key, changes = uuid.uuid4(), {"due_at": timezone.now()} | changes
    if transitions.move(call, transitions.TAKE_BACK, idempotency_key=key, **changes):
        taken = Call.objects.filter(idempotency_key=key)
        let_joined_rows_go(taken)
        drop_cancelled(taken.filter(batch__state=BatchState.CANCELLED))


@transaction.atomic
def leave_unresolved(call: Call, detail: str) -> None:
    """The batch stops waiting. The machine will not ring again, but looks for a late result if it can."""
    now = timezone.now()
    waiting = call.this_request().filter(state=call.state)
    can_look = call.provider_id or kind_of(call).searches
    soon = Value(now + timedelta(seconds=30))
    due_at = soon if can_look else Case(When(hinted_ids__isnull=False, then=soon))
    if transitions.move(waiting, transitions.LOSE_TRACK, detail=detail, due_at=due_at):
        refresh(Row.objects.filter(call=call))


@transaction.atomic
def leave_unjudged(call_ids: Sequence[UUID], detail: str) -> None:
    """Finish ended calls whose transcripts cannot be checked."""
    ended = Call.objects.filter(pk__in=call_ids)
    failed = {"outcome": Outcome.FAILED, "detail": detail, "settled_at": timezone.now()}
    if transitions.move(ended, transitions.SETTLE, **failed):
        refresh(Row.objects.filter(call__in=call_ids))
