"""Putting calls right after their records and the world have parted."""

from django.core.cache import cache
from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from django_scopes import get_scope, scopes_disabled

from calls import transitions
from calls.models import Batch, BatchState, Call, Disposition, Row, State
from calls.models.batches import has_begun
from calls.policy.accounts import lock_account
from calls.providers import KINDS
from calls.results import progress
from organisations import audit
from organisations.actors import Actor
from organisations.models import Action
from organisations.roles import Permission
from organisations.scopes import within

AT_ONCE = 200
LONGEST_REPAIR_SECONDS = 30
SINCE_THE_BACKUP = "Holdline was restored from a backup made before this call. The phone may have rung."


def rows_behind_their_calls(*searches: BatchState) -> QuerySet[Row]:
    shows_another_outcome = ~Q(outcome=F("call__outcome")) & ~Q(disposition=Disposition.SKIPPED)
    return Row.objects.filter(
        Q(done=False) | shows_another_outcome,
        batch__state__in=searches,
        call__state__in=[State.DONE, State.UNRESOLVED],
    )


def unsummed_rows() -> QuerySet[Row]:
    return Row.objects.filter(shows=None)


def halted_calls() -> QuerySet[Call]:
    return Call.objects.filter(state=State.QUEUED, batch__state=BatchState.CANCELLED)


def repair_rows() -> None:
    """One worker at a time. After an upgrade there is minutes of this to do, and the rest must dial."""
    key = f"repairing:{get_scope()['organisation']}"
    if cache.add(key, True, timeout=LONGEST_REPAIR_SECONDS):
        try:
            _repair_rows()
        finally:
            cache.delete(key)


@transaction.atomic
def _repair_rows() -> None:
    for batch in Batch.objects.filter(pk__in=halted_calls().values("batch")).order_by("simulated"):
        lock_account(batch.organisation, simulated=batch.simulated)
        progress.drop_cancelled(batch.calls.all())
    behind = list(rows_behind_their_calls(BatchState.RUNNING).values_list("pk", flat=True)[:AT_ONCE])
    unsummed_rows().filter(target=None).update(shows="")
    unsummed = list(unsummed_rows().order_by("-created_at").values_list("pk", flat=True)[:AT_ONCE])
    progress.adopt_facts(rows := Row.objects.filter(pk__in=[*behind, *unsummed]))
    progress.refresh(rows)


@transaction.atomic
def doubt_waiting_calls(*, by: Actor) -> int:
    """After a restore: whatever was waiting in the backup may since have been made. Returns how many."""
    by.require(Permission.ADMINISTER)
    for simulated in (False, True):
        lock_account(by.organisation, simulated=simulated)
    now = timezone.now()
    begun = Batch.objects.filter(has_begun(now))
    # The second attempt after a call that was under way may have been made too.
    begun.filter(state=BatchState.RUNNING).update(retry_no_answers=False)
    calls = Call.objects.filter(batch__in=begun)
    # The latest that it can have rung, so that it guards its number for longest.
    started_at = Coalesce("started_at", now)
    searched = [kind for kind, provider in KINDS.items() if provider.searches]
    may_be_found = Q(hinted_ids__isnull=False) | Q(state=State.PLACING, kind__in=searched)
    due_at = Case(When(may_be_found, then=Value(now)))
    calls.filter(state__in=[State.PLACING, State.UNDER_WAY]).update(restored=True)
    count = transitions.move(
        calls, transitions.DOUBT, detail=SINCE_THE_BACKUP, started_at=started_at, due_at=due_at
    )
    if count:
        progress.refresh(Row.objects.filter(call__detail=SINCE_THE_BACKUP, done=False))
        audit.record(Action.CALLS_DOUBTED, by=by, calls=count)
    return count


def replay_rehearsals() -> None:
    """A new stand-in knows nothing of the last one's calls. They rang nobody, so they begin again."""
    with scopes_disabled():
        lost = Call.objects.filter(simulated=True, state__in=transitions.TAKE_BACK.sources)
        found = list(lost.values_list("organisation", "pk"))
    for organisation_id, call_id in found:
        with within(organisation_id):
            progress.take_back(Call.objects.filter(pk=call_id))
