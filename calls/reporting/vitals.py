"""Service-wide figures about calling, for the operator. They name no organisation."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta

from django.core.cache import cache
from django.db.models import Count, Min, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django_scopes import scopes_disabled
from redis import RedisError

from calls.models import Call, Pause, ProviderAccount, State
from calls.providers.base import Failure
from gate.models import FieldVerdict
from gate.schema.vocabulary import Reason

WINDOW = timedelta(hours=1)
LAST_SWEEP = "vitals:last-sweep"


def count_provider_error(failure: Failure) -> None:
    """Kept in the shared cache, as every worker adds to it. Counting must never fail a call."""
    with suppress(RedisError, ValueError):
        cache.add(f"vitals:{failure}", 0, timeout=None)
        cache.incr(f"vitals:{failure}")


def provider_errors() -> dict[str, int]:
    return {failure.value: cache.get(f"vitals:{failure}", 0) for failure in Failure}


def note_sweep() -> None:
    with suppress(RedisError):
        cache.set(LAST_SWEEP, timezone.now().timestamp(), timeout=None)


def last_sweep() -> float:
    return cache.get(LAST_SWEEP, 0)


@scopes_disabled()
def open_calls() -> dict[str, tuple[int, float]]:
    """By state, how many calls there are and how many seconds the oldest has waited in it."""
    now = timezone.now()
    found = {}
    for state in set(State) - {State.DONE}:
        since = Coalesce("due_at" if state is State.QUEUED else "ended_at", "started_at", "created_at")
        totals = Call.objects.filter(state=state).aggregate(count=Count("pk"), oldest=Min(since))
        found[state.value] = totals["count"], max((now - (totals["oldest"] or now)).total_seconds(), 0)
    return found


def _just_ended(simulated: bool) -> QuerySet[Call]:
    return Call.objects.filter(simulated=simulated, ended_at__gte=timezone.now() - WINDOW)


@scopes_disabled()
def recent_outcomes(*, simulated: bool) -> Counter[str]:
    ended = _just_ended(simulated).exclude(outcome="")
    return Counter(dict(ended.values_list("outcome").annotate(Count("pk"))))


@scopes_disabled()
def withheld_share(*, simulated: bool) -> float | None:
    """Of the questions that applied on recent answered calls, the share withheld."""
    answered = _just_ended(simulated).filter(outcome="answered").values("judgement")
    fields = FieldVerdict.objects.filter(judgement__in=answered).exclude(reason=Reason.NOT_APPLICABLE)
    totals = fields.aggregate(asked=Count("pk"), held=Count("pk", filter=Q(withheld=True)))
    return totals["held"] / totals["asked"] if totals["asked"] else None


@scopes_disabled()
def paused_accounts() -> dict[str, int]:
    counts = dict(ProviderAccount.objects.filter(simulated=False).values_list("pause").annotate(Count("pk")))
    return {pause: counts.get(pause, 0) for pause in Pause.values}
