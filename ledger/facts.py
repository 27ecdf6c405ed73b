"""The freshness ledger: storing facts, and finding those that can spare a call."""

import hashlib
import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from gate.models import FieldVerdict
from gate.schema.parsing import probe_as_json
from gate.schema.records import Probe, Value
from gate.schema.rules import allowed
from ledger.models import Fact, Target
from ledger.targets import chunks


class Known(NamedTuple):
    fact_id: UUID
    value: Value
    fresh_until: datetime


def fact_keys(probes: Sequence[Probe], background: str = "") -> dict[str, str]:
    """By probe name, a digest of the question as asked. A probe's own name is no part of it.

    The background is, since it can say what "it" means in "Do you have it in stock?".
    """
    keys: dict[str, str] = {}
    for probe in probes:
        parts = [
            " ".join(probe.question.casefold().split()),
            probe.type.value,
            sorted(probe.options),
            probe.unit.casefold(),
            [keys[probe.only_if.probe], probe.only_if.equals] if probe.only_if else None,
            probe.contact_details,
            " ".join(background.casefold().split()),
        ]
        keys[probe.name] = hashlib.sha256(json.dumps(parts).encode()).hexdigest()
    return keys


def fresh_facts(
    target_ids: Sequence[UUID],
    probes: Sequence[Probe],
    *,
    simulated: bool,
    at: datetime,
    background: str = "",
) -> dict[UUID, dict[str, Known]]:
    """By target and probe name, the facts whose age at that moment is under the probe's ttl."""
    keys = fact_keys(probes, background)
    known: dict[UUID, dict[str, Known]] = {}
    for probe in probes:
        if not probe.ttl_seconds:
            continue
        ttl = timedelta(seconds=probe.ttl_seconds)
        facts = Fact.objects.filter(
            current=True, simulated=simulated, key=keys[probe.name], confirmed_at__gt=at - ttl
        ).values_list("target", "pk", "value", "confirmed_at")
        for chunk in chunks(target_ids):
            for target_id, fact_id, value, confirmed_at in facts.filter(target__in=chunk):
                # Limits are no part of the key, so a fact proved under looser ones is checked again.
                if allowed(probe, value):
                    known.setdefault(target_id, {})[probe.name] = Known(fact_id, value, confirmed_at + ttl)
    return known


@transaction.atomic(savepoint=False)
def add_fact(
    *,
    target: Target,
    simulated: bool,
    probe: Probe,
    key: str,
    value: Value,
    confirmed_at: datetime,
    field_verdict: FieldVerdict | None = None,
    recorded_by: str = "",
    note: str = "",
    rung: str = "",
) -> Fact:
    """Store a fact. A late result never displaces something learned, or marked gone, since it was said.

    `rung` is the number that gave the answer: once the target has another, the fact is never reused.
    """
    phone = Target.objects.select_for_update(no_key=True).get(pk=target.pk).phone
    same = Fact.objects.filter(target=target, simulated=simulated, key=key)
    gone_later = Q(retraction=Fact.Retraction.GONE, retracted_at__gt=confirmed_at)
    later = same.filter(gone_later | Q(confirmed_at__gt=confirmed_at))
    since = list(later.annotate(gone_later=gone_later))
    gone = next((fact for fact in since if fact.gone_later and fact.value == value), None)
    newest = rung in ("", phone) and not since
    if newest:
        same.filter(current=True).update(current=False)
    return Fact.objects.create(
        organisation_id=target.organisation_id,
        target=target,
        simulated=simulated,
        key=key,
        name=probe.name,
        question=probe.question,
        probe=probe_as_json(probe),
        value=value,
        source=Fact.Source.PERSON if recorded_by else Fact.Source.CALL,
        field_verdict=field_verdict,
        recorded_by=recorded_by,
        note=note,
        confirmed_at=confirmed_at,
        fresh_until=confirmed_at + timedelta(seconds=probe.ttl_seconds),
        current=newest,
        retracted_at=gone.retracted_at if gone else None,
        retracted_by=gone.retracted_by if gone else "",
        retraction=gone.retraction if gone else "",
    )
