"""Choosing which waiting calls get a line, within an organisation's limits."""

import uuid
from collections import Counter
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Subquery
from django.utils import timezone

from calls import queue, transitions
from calls.dialling import listings, sharing, trimming
from calls.dialling.loading import load
from calls.dialling.requests import request_body
from calls.models import Batch, BatchState, Call, Pause, ProviderAccount, Row, State
from calls.models.batches import has_begun
from calls.models.calls import HOLDS_A_LINE, IN_FLIGHT
from calls.policy import accounts, spend
from calls.policy.eligibility import Obstacle
from calls.providers import kind_of, worst_cost
from calls.results import progress
from calls.results.listings import probes_of
from gate.schema.parsing import probe_as_json
from organisations.errors import Refused
from organisations.models import Organisation

# One turn looks at no more calls than this, so that it holds the account's lock briefly.
MOST_EXAMINED = 100
# During an outage this many calls keep trying; the first to get through lifts the pause.
OUTAGE_SCOUTS = 2
# A confirmation does not last for ever: a batch that has placed nothing for this long gives up.
LONGEST_IDLE = timedelta(days=7)


@transaction.atomic
def admit_calls(organisation: Organisation | UUID, *, simulated: bool, tidy: bool = True) -> None:
    """Without `tidy` it only fills free lines, and leaves sharing early and ending batches to the sweep."""
    ours = ProviderAccount.objects.filter(organisation=organisation, simulated=simulated)
    if (account := ours.select_for_update(of=["self"]).select_related("organisation").first()) is None:
        return
    now = timezone.now()
    # Read before the matches are counted: a call judged in between then counts twice, never not at all.
    in_flight = Call.objects.filter(simulated=simulated, state__in=IN_FLIGHT, may_match=True)
    busy: Counter[UUID] = Counter()
    states: Counter[str] = Counter()
    for batch_id, state, count in in_flight.values_list("batch", "state").annotate(Count("pk")):
        busy[batch_id] += count
        states[state] += count
    free = _free_lines(account, states, now)
    if free <= 0 and not tidy:
        return
    running = Batch.objects.filter(has_begun(now), state=BatchState.RUNNING, simulated=simulated)
    batches = list(running.select_related("organisation").order_by("confirmed_at"))
    for batch in batches * tidy:
        sharing.share_early(batch, now)
    room = {batch: _room_in(batch, now) for batch in _longest_unserved_first(batches, simulated)}

    for _ in range(MOST_EXAMINED):
        wanting = [batch for batch, most in room.items() if busy[batch.pk] < most]
        if free <= 0 or not wanting:
            break
        # The batch with fewest calls going is next, so a long search never shuts out a short one.
        batch = min(wanting, key=lambda candidate: busy[candidate.pk])
        # Calls that waited for the same opening time were queued in the plan's order, and keep it.
        due = batch.calls.filter(state=State.QUEUED, due_at__lte=now).order_by("due_at", "created_at")
        if (loaded := load(Call.objects.filter(pk=Subquery(due.values("pk")[:1])))) is None:
            del room[batch]
            continue
        if loaded.rules.stopped_at:
            break
        if listings.leave_out_changed(loaded.call, batch):
            continue
        # In this order: a twin that is judged between the two is seen by both, never by neither.
        call, eligibility = loaded.call, loaded.eligibility(now)
        obstacle = eligibility.obstacle(call.target, call.phone)
        shared = eligibility.history and sharing.share(call, batch)
        if shared or (batch.tailored and not call.listings and trimming.trim(call, batch, now)):
            room[batch] = _room_in(batch, now)
        elif obstacle:
            set_aside(call, obstacle)
        elif not _within_spend_cap(account, now, calls_going=bool(busy.total())):
            break
        elif _admit(call, account, now):
            free -= 1
            busy[batch.pk] += 1
    for batch in batches * tidy:
        progress.finish_if_done(batch)


def _longest_unserved_first(batches: list[Batch], simulated: bool) -> list[Batch]:
    """So that searches take turns even on a single line."""
    if len(batches) < 2:
        return batches
    begun = Call.objects.filter(simulated=simulated, started_at__isnull=False).order_by("-started_at")
    latest = list(begun.values_list("batch", flat=True)[: len(batches)])
    return sorted(batches, key=lambda batch: -[*latest, batch.pk].index(batch.pk))


def set_aside(call: Call, obstacle: Obstacle) -> None:
    """Put a call that cannot have rung back in the queue, or drop it if waiting will not help."""
    this_call = Call.objects.filter(pk=call.pk)
    if obstacle.until is None:
        progress.drop_calls(this_call, reason=obstacle.reason, explanation=obstacle.explanation)
        return
    transitions.move(this_call, transitions.SET_ASIDE, due_at=obstacle.until, detail=obstacle.explanation)
    if call.state != State.QUEUED:
        progress.let_joined_rows_go(this_call)


def _room_in(batch: Batch, now: datetime) -> float:
    """How many calls the batch may have going. One that needs no more has its waiting calls dropped."""
    begun = batch.start_at or batch.confirmed_at or now
    if now - begun > LONGEST_IDLE and not batch.calls.filter(started_at__gt=now - LONGEST_IDLE).exists():
        why = f"It could not be rung within {LONGEST_IDLE.days} days."
        progress.drop_calls(batch.calls.all(), reason="waited_too_long", explanation=why)
        return 0
    if not batch.stop_after:
        return batch.wave_size or float("inf")
    matches = Row.objects.filter(batch=batch.search_id, is_match=True).count()
    needed = batch.stop_after + batch.plan.get("matches_had", 0) - matches
    if needed <= 0:
        progress.drop_calls(
            batch.calls.all(), reason="not_needed", explanation="Enough matches had been found."
        )
        return 0
    return batch.wave_size or needed


def _free_lines(account: ProviderAccount, states: Counter[str], now: datetime) -> int:
    waiting = account.wait_until is not None and account.wait_until > now
    if waiting or account.pause in accounts.NEEDS_A_PERSON:
        return 0
    free = account.concurrency - sum(states[state] for state in HOLDS_A_LINE)
    return min(free, OUTAGE_SCOUTS - states[State.PLACING]) if account.pause == Pause.OUTAGE else free


def _within_spend_cap(account: ProviderAccount, now: datetime, *, calls_going: bool) -> bool:
    cap = account.monthly_cap
    if cap is None or spend.spent_this_month(account.organisation, now) + worst_cost(account) <= cap:
        if account.pause == Pause.SPEND_CAP:
            accounts.lift_pause(account, Pause.SPEND_CAP)
        return True
    if not calls_going:  # Calls under way are counted at the worst case, and may yet leave room.
        accounts.pause(account, Pause.SPEND_CAP)
    return False


def _admit(call: Call, account: ProviderAccount, now: datetime) -> bool:
    # A body that names a station names a day too, and either may have changed while the call waited.
    if (earlier := call.request_body) is None or call.kind != account.kind or kind_of(account).has_station:
        call.kind = account.kind
        if call.route and not call.route.is_usable(now):
            call.route = None
        probes = probes_of(call)
        try:
            call.request_body = request_body(call, probes, now, account)
        except Refused as error:
            set_aside(call, Obstacle("task_too_long", str(error)))
            return False
        call.definition = [probe_as_json(probe) for probe in probes]
        if earlier not in (None, call.request_body):  # It was never sent, or only ever refused.
            call.idempotency_key = uuid.uuid4()
    admitted = transitions.move(
        Call.objects.filter(pk=call.pk),
        transitions.ADMIT,
        kind=call.kind,
        idempotency_key=call.idempotency_key,
        request_body=call.request_body,
        definition=call.definition,
        route=call.route,
        started_at=now,
        cost=worst_cost(account),
        due_at=now + queue.NUDGE_INTERVAL,
    )
    if admitted:
        queue.enqueue("place_call", call.organisation_id, call.pk)
    return bool(admitted)
