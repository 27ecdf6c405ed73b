"""Finding whatever is due from the rows alone, so that a lost message or a dead worker loses nothing."""

from django.utils import timezone
from django_scopes import scopes_disabled

from calls import queue
from calls.dialling.recovery import halted_calls, rows_behind_their_calls, unsummed_rows
from calls.models import Batch, BatchState, Call, ProviderAccount, Row, State
from calls.policy.accounts import LIFT_THEMSELVES
from calls.reporting import vitals

NEXT_STEP = {
    State.PLACING.value: "place_call",
    State.UNDER_WAY.value: "check_call",
    State.UNRESOLVED.value: "check_call",
}
MOST_NUDGED = 2000


def sweep() -> None:
    """It only sends messages, so one bad row cannot stall it."""
    now = timezone.now()
    vitals.note_sweep()
    with scopes_disabled():
        due = Call.objects.filter(state__in=list(NEXT_STEP), due_at__lte=now)
        found = list(due.order_by("due_at").values_list("pk", "organisation", "state")[:MOST_NUDGED])
        for call_id, organisation_id, state in found:
            # One row at a time: locking many in one statement could deadlock with a worker.
            queue.nudge(NEXT_STEP[state], organisation_id, call_id, state)
        unjudged = Call.objects.filter(state=State.ENDED, due_at__lte=now)
        for organisation_id in unjudged.values_list("organisation", flat=True).distinct():
            queue.nudge_judge(organisation_id)
            queue.nudge_listener(organisation_id)
        behind, *others = (
            rows.order_by().values_list("organisation", flat=True)
            for rows in (rows_behind_their_calls(BatchState.RUNNING), halted_calls(), unsummed_rows())
        )
        for organisation_id in behind.union(*others):
            queue.enqueue("repair_rows", organisation_id)

        running = set(
            Batch.objects.filter(state=BatchState.RUNNING).values_list("organisation", "simulated").distinct()
        )
        for organisation_id, simulated in running:
            queue.enqueue("admit_calls", organisation_id, simulated)

        # With nothing left to ring, an outage is no longer news, and must not count against the next search.
        for account in ProviderAccount.objects.exclude(failing_since=None):
            if (account.organisation_id, account.simulated) not in running:
                this_account = ProviderAccount.objects.filter(pk=account.pk)
                this_account.filter(pause__in=LIFT_THEMSELVES).update(pause="", paused_at=None)
                this_account.update(failing_since=None)


def sweep_ended_searches() -> None:
    """They hold nearly all the rows, so they are read less often. `sweep` repairs those that this marks."""
    with scopes_disabled():
        behind = rows_behind_their_calls(BatchState.FINISHED, BatchState.CANCELLED)
        for row_id in list(behind.values_list("pk", flat=True)):
            Row.objects.filter(pk=row_id).update(shows=None)
