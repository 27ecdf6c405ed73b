"""Blocking a number for a whole organisation."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import transaction

from calls.models import DoNotCall
from gate.redaction import model_is_installed, redact
from ledger import blocks
from ledger.models import Target
from organisations import audit
from organisations.actors import Actor
from organisations.models import Action
from organisations.roles import Permission


def _targets(phone: str) -> list[UUID]:
    """For the trail, which holds no number and outlives the block."""
    return list(Target.objects.filter(phone=phone).values_list("pk", flat=True))


@blocks.finder
def blocked_among(phones: Sequence[str]) -> Iterable[str]:
    return DoNotCall.objects.filter(phone__in=phones, simulated=False).values_list("phone", flat=True)


@transaction.atomic
def block(
    *, phone: str, by: Actor, quote: str = "", simulated: bool = False, ours: Iterable[str] = ()
) -> DoNotCall:
    """A number is blocked even when the words cannot be redacted, and so cannot be kept."""
    by.require(Permission.PLACE_CALLS)
    quote = redact(quote, ours=ours) if quote and model_is_installed() else ""
    entry, created = DoNotCall.objects.get_or_create(
        organisation=by.organisation,
        phone=phone,
        simulated=simulated,
        defaults={"quote": quote, "added_by": by.label},
    )
    if created:
        audit.record(
            Action.DO_NOT_CALL_ADDED, by=by, subject=entry, simulated=simulated, targets=_targets(phone)
        )
    return entry


@transaction.atomic
def lift(*, entry: DoNotCall, by: Actor) -> None:
    by.require(Permission.ADMINISTER)
    if DoNotCall.objects.filter(pk=entry.pk).delete()[0]:
        audit.record(
            Action.DO_NOT_CALL_LIFTED,
            by=by,
            subject=entry,
            simulated=entry.simulated,
            targets=_targets(entry.phone),
        )
