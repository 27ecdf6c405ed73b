"""What needs a person: gaps to chase, calls of unknown outcome, and whatever holds calling up."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from calls.models import (
    Batch,
    Call,
    CallingRules,
    Disposition,
    Outcome,
    ProviderAccount,
    Row,
    State,
    TargetVerdict,
)
from calls.policy.eligibility import UNRESOLVED_WATCH
from calls.results.rows import SPOKE_TO_SOMEONE

# Long enough to carry Friday's loose ends over a bank-holiday weekend.
WORTH_CHASING = timedelta(days=4)

REACHED = Q(outcome__in=SPOKE_TO_SOMEONE)
WITHHELD = Q(withheld__gt=0)
NOT_REACHED = Q(done=True, disposition__in=[Disposition.RING, Disposition.JOINED]) & ~REACHED
NOT_RUNG = Q(disposition=Disposition.SKIPPED)
# Ringing these again in bulk would bother a stranger, ignore a refusal, or risk a second call.
NEEDS_ITS_OWN_STEP = Q(outcome__in=[Outcome.WRONG_NUMBER, Outcome.REFUSED, Outcome.UNRESOLVED])


@dataclass(frozen=True)
class Tally:
    places: int = 0
    done: int = 0
    matches: int = 0
    reached: int = 0
    known: int = 0
    with_withheld: int = 0
    withheld: int = 0
    not_reached: int = 0
    not_rung: int = 0


def tallies(batches: Sequence[Batch]) -> dict[UUID, Tally]:
    counted = (
        Row.objects.filter(batch__in=batches)
        .order_by()
        .values_list("batch")
        .annotate(
            Count("batch"),
            n_done=Count("batch", filter=Q(done=True)),
            n_matches=Count("batch", filter=Q(is_match=True)),
            n_reached=Count("batch", filter=REACHED),
            n_known=Count("batch", filter=Q(disposition=Disposition.KNOWN)),
            n_with_withheld=Count("batch", filter=WITHHELD),
            n_withheld=Sum("withheld"),
            n_not_reached=Count("batch", filter=NOT_REACHED),
            n_not_rung=Count("batch", filter=NOT_RUNG),
        )
    )
    return {batch.pk: Tally() for batch in batches} | {pk: Tally(*counts) for pk, *counts in counted}


def followed_up(batch: Batch | OuterRef) -> QuerySet[Row]:
    """Rows of the confirmed searches that asked this one's places again."""
    return Row.objects.filter(batch__parent=batch, batch__confirmed_at__isnull=False).exclude(
        NOT_RUNG | Q(outcome=Outcome.CANCELLED)
    )


def _not_asked_again(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.filter(~Exists(followed_up(OuterRef("batch")).filter(target=OuterRef("target"))))


def gaps_in(batch: Batch) -> QuerySet[Row]:
    """The places that “ask again” rings when it is pressed for a whole search."""
    missing = WITHHELD | (NOT_REACHED & ~Q(verdict=TargetVerdict.VERIFIED))
    rows = batch.rows.filter(missing, done=True).exclude(NEEDS_ITS_OWN_STEP | NOT_RUNG)
    return rows.exclude(target__in=followed_up(batch).exclude(target=None).values("target"))


def to_chase(now: datetime, limit: int) -> list[tuple[Batch, int]]:
    """Searches that ended lately with withheld answers that nobody has asked for again, newest first."""
    since = now - WORTH_CHASING
    recent = list(
        Batch.objects.filter(ended_at__gt=since).exclude(confirmed_at=None).values_list("pk", flat=True)
    )
    followed = list(Batch.objects.filter(parent__in=recent).values_list("parent", flat=True))
    withheld = Row.objects.filter(WITHHELD).order_by()
    counts = {
        pk: count
        # Looking for a follow-up of each row is slow, so it is done only where there may be one.
        for rows in (
            withheld.filter(batch__in=set(recent) - set(followed)),
            _not_asked_again(withheld.filter(batch__in=followed)),
        )
        for pk, count in rows.values_list("batch").annotate(Sum("withheld"))
    }
    batches = Batch.objects.filter(pk__in=counts).select_related("probe_set").defer("plan")
    return [(batch, counts[batch.pk]) for batch in batches.order_by("-ended_at")[:limit]]


def unresolved(now: datetime) -> QuerySet[Row]:
    rows = Row.objects.filter(call__state=State.UNRESOLVED, call__started_at__gt=now - UNRESOLVED_WATCH)
    open_rows = rows.exclude(batch__confirmed_at=None).exclude(verdict=TargetVerdict.VERIFIED)
    return (
        _not_asked_again(open_rows).select_related("batch__probe_set", "call").order_by("-call__started_at")
    )


@dataclass(frozen=True)
class HoldUps:
    stopped: CallingRules | None
    paused: list[ProviderAccount]
    waiting_for_model: int


def hold_ups() -> HoldUps:
    return HoldUps(
        stopped=CallingRules.objects.exclude(stopped_at=None).first(),
        paused=list(ProviderAccount.objects.exclude(pause="").order_by("simulated")),
        waiting_for_model=Call.objects.filter(state=State.ENDED, waiting_for_model=True).count(),
    )
