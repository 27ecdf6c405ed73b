"""What people do to answers: record their own, release a withheld one, withdraw one."""

from collections.abc import Collection, Iterable
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from calls.models import Call, Event, Row
from calls.results import progress
from calls.results.questions import typed_value
from gate.models import FieldVerdict
from gate.schema.parsing import storable
from gate.typed import notes
from ledger.facts import add_fact, fact_keys
from ledger.models import Fact
from organisations import audit
from organisations.actors import Actor
from organisations.errors import Refused
from organisations.models import Action
from organisations.roles import Permission

MAX_NOTE = 1000


def _by_hand(
    rows: list[Row],
    name: str,
    given: object,
    *,
    note: str,
    at: datetime,
    field: FieldVerdict | None,
    by: Actor,
) -> Fact:
    batch, target = rows[0].batch, rows[0].target
    probe = next((probe for probe in batch.probes if probe.name == name), None)
    if probe is None or target is None:
        raise Refused("This search has no such question for that place.", field="name")
    if len(note) > MAX_NOTE:
        raise Refused(f"A note can be at most {MAX_NOTE:,} characters.", field="note")
    value = typed_value(probe, given, field="value")
    ours = [probe.question, *batch.our_words(target)]
    if probe.type == "text" and not probe.contact_details:
        value = notes.redacted(str(value), field="value", question=probe.question, ours=ours)
    fact = add_fact(
        target=target,
        simulated=batch.simulated,
        probe=probe,
        key=fact_keys(batch.probes, batch.background)[name],
        value=value,
        confirmed_at=at,
        field_verdict=field,
        recorded_by=by.label,
        note=notes.redacted(storable(note), field="reason" if field else "note", ours=ours),
        rung=rows[0].phone if field else "",
    )
    chosen = Row.objects.filter(pk__in=[row.pk for row in rows])
    for row in chosen.select_for_update().order_by("pk"):
        row.facts[name] = str(fact.pk)
        row.save(update_fields=["facts"])
    progress.refresh(chosen)
    audit.record(
        Action.ANSWER_RELEASED if field else Action.ANSWER_RECORDED, by=by, subject=fact, batch=batch.pk
    )
    return fact


@transaction.atomic
def record_answer(*, row: Row, name: str, value: object, by: Actor, note: str = "") -> Fact:
    """An answer that a colleague got by ringing the place. It shows as theirs, never as verified."""
    by.require(Permission.RECORD_ANSWERS)
    if not row.batch.confirmed_at:
        raise Refused("Answers can be recorded once the search has been confirmed.")
    return _by_hand([row], name, value, note=note, at=timezone.now(), field=None, by=by)


@transaction.atomic
def release_answer(*, field: FieldVerdict, reason: str, by: Actor) -> Fact:
    """Return what the agent claimed, on an auditor's word. It is as old as the call."""
    by.require(Permission.AUDIT)
    if not reason.strip():
        raise Refused("Say why this answer should be released.", field="reason")
    call = Call.objects.select_for_update().filter(judgement=field.judgement_id).first()
    rows = list(Row.objects.filter(call=call).select_related("batch", "target")) if call else []
    if not rows or not field.withheld:
        raise Refused("Only a withheld answer from a place's latest judgement can be released.")
    if field.claimed is None or str(field.claimed).strip().lower() == "unknown":
        raise Refused("The agent reported no value for this question, so there is nothing to release.")
    if released := field.facts.filter(retracted_at=None).first():
        return released
    return _by_hand(
        rows, field.name, field.claimed, note=reason, at=field.judgement.called_at, field=field, by=by
    )


@transaction.atomic
def retract_fact(*, fact: Fact, why: Fact.Retraction, by: Actor) -> None:
    """Take a fact out of the ledger, and out of every search that shows it, at once."""
    by.require(Permission.AUDIT if why == Fact.Retraction.WRONG else Permission.RECORD_ANSWERS)
    withdrawn = [fact]
    already = Fact.objects.filter(pk=fact.pk).exclude(retracted_at=None)
    # A bed that is taken is taken in every search that found it free.
    if why == Fact.Retraction.GONE and not already.exists():
        same = Fact.objects.filter(
            target=fact.target_id, simulated=fact.simulated, key=fact.key, retracted_at=None
        )
        withdrawn += [other for other in same.exclude(pk=fact.pk) if other.value == fact.value]
    for one in withdrawn:
        _retract(one, why, by)


def _retract(fact: Fact, why: Fact.Retraction, by: Actor) -> None:
    now = timezone.now()
    standing = Fact.objects.filter(pk=fact.pk, retracted_at=None)
    if not standing.update(current=False, retracted_at=now, retracted_by=by.label, retraction=why):
        return
    showing = rows_showing([fact.pk])
    if why == Fact.Retraction.GONE:  # With the free bed goes the count of free beds.
        for dependant in Fact.objects.filter(pk__in=_dependants(fact, showing), retracted_at=None):
            retract_fact(fact=dependant, why=why, by=by)
    progress.refresh(showing)
    Event.objects.create(
        organisation=by.organisation,
        kind=Event.Kind.FACT_RETRACTED,
        subject_id=fact.pk,
        mail_due_at=now if why == Fact.Retraction.WRONG else None,
    )
    audit.record(Action.FACT_RETRACTED, by=by, subject=fact, why=why)
    fact.refresh_from_db()


def rows_showing(fact_ids: Collection[UUID]) -> QuerySet[Row]:
    ids = set(map(str, fact_ids))
    targets = Fact.objects.filter(pk__in=fact_ids).values("target")
    rows = Row.objects.filter(target__in=targets).values_list("pk", "facts")
    return Row.objects.filter(pk__in=[pk for pk, shown in rows if not ids.isdisjoint(shown.values())])


def _dependants(fact: Fact, rows: Iterable[Row]) -> set[str]:
    """The ids of the facts in these rows whose questions apply only because of this one."""
    return {
        row.facts[probe.name]
        for row in rows
        for probe in row.batch.probes
        if probe.only_if and probe.name in row.facts and row.facts.get(probe.only_if.probe) == str(fact.pk)
    }
