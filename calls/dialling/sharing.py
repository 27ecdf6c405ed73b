"""Whether a waiting call is still needed, or a colleague's has since asked that place the same questions."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from calls import transitions
from calls.dialling.outcomes import REACHED_NOBODY
from calls.dialling.second_attempts import MAX_ATTEMPTS
from calls.models import Batch, BatchState, Call, Disposition, Outcome, Row, State
from calls.models.batches import has_begun
from calls.results import progress, summaries
from ledger.targets import chunks

SHARED = "A colleague's call asked the same questions."
# A call that ended before the plan, but was judged after it, counts only while its answers are this young.
SLOWEST_JUDGEMENT = timedelta(hours=1)
JUST_NOW = timedelta(seconds=10)
_SAME = ("target", "phone", "simulated", "questions_key")


def _like(call: Call) -> Q:
    return Q(**{name: call.serializable_value(name) for name in _SAME})


def _unknown_to_the_plan(batch: Batch) -> QuerySet[Call]:
    since = batch.start_at or batch.created_at
    never_taken = Q(outcome=Outcome.FAILED, provider_id="")  # Any other that failed may have rung.
    return Call.objects.filter(
        Q(ended_at__gte=since) | Q(settled_at__gte=since, ended_at__gte=since - SLOWEST_JUDGEMENT),
        state=State.DONE,
        started_at__isnull=False,
    ).exclude(Q(outcome__in=[Outcome.CANCELLED, ""]) | never_taken)


def share(call: Call, batch: Batch) -> bool:
    """Give a waiting call's place a colleague's result, if there is one. Hold the account's lock."""
    same = _unknown_to_the_plan(batch).filter(_like(call))
    twins = list(same.only("batch", "outcome").order_by("-ended_at"))
    theirs = [twin for twin in twins if twin.batch_id != batch.pk]
    serving = [twin for twin in theirs if twin.outcome not in REACHED_NOBODY]
    if not serving and len(twins) >= (MAX_ATTEMPTS if batch.retry_no_answers else 1):
        serving = theirs
    if not serving or not transitions.move(Call.objects.filter(pk=call.pk), transitions.SHARE, detail=SHARED):
        return False
    waiting = [row.pk for row in summaries.locked(Row.objects.filter(call=call)) if row.call_id == call.pk]
    rows = Row.objects.filter(pk__in=waiting)
    rows.update(call=serving[0], disposition=Disposition.JOINED, reason="", explanation="")
    progress.adopt_facts(rows)
    progress.refresh(rows)
    return True


def is_awaited(call: Call) -> bool:
    """Whether a running search has joined this call, or has one waiting that will give way to it."""
    running = Batch.objects.filter(has_begun(timezone.now()), state=BatchState.RUNNING)
    waiting = Call.objects.filter(_like(call), state=State.QUEUED, batch__in=running)
    return call.rows.filter(disposition=Disposition.JOINED, batch__in=running).exists() or waiting.exists()


def share_early(batch: Batch, now: datetime | None = None) -> None:
    """Spare calls the wait for their turn. With `now`, only those whose twin has just been judged."""
    twins = _unknown_to_the_plan(batch).exclude(batch=batch)
    if now:
        twins = twins.filter(settled_at__gte=now - JUST_NOW)
    # In two steps: as one query, with statistics older than a large search, it took a second.
    asked = set(twins.values_list(*_SAME))
    for targets in chunks([*{target for target, *_ in asked}]):
        for call in batch.calls.filter(state=State.QUEUED, target__in=targets):
            if tuple(map(call.serializable_value, _SAME)) in asked:
                share(call, batch)
