"""Blocking a number for a whole organisation."""

from django.db import transaction

from calls.models import DoNotCall
from gate.redaction import redact
from organisations import audit
from organisations.actors import Actor
from organisations.models import Action
from organisations.roles import Permission


@transaction.atomic
def block(*, phone: str, by: Actor, quote: str = "", simulated: bool = False) -> DoNotCall:
    by.require(Permission.PLACE_CALLS)
    entry, created = DoNotCall.objects.get_or_create(
        organisation=by.organisation,
        phone=phone,
        simulated=simulated,
        defaults={"quote": redact(quote), "added_by": by.label},
    )
    if created:
        audit.record(Action.DO_NOT_CALL_ADDED, by=by, subject=entry, simulated=simulated)
    return entry


@transaction.atomic
def lift(*, entry: DoNotCall, by: Actor) -> None:
    by.require(Permission.ADMINISTER)
    if DoNotCall.objects.filter(pk=entry.pk).delete()[0]:
        audit.record(Action.DO_NOT_CALL_LIFTED, by=by, subject=entry, simulated=entry.simulated)
