"""Following a call that its provider has taken, until its first final result is stored."""

import json
import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Case, F, Q, Value, When
from django.utils import timezone

from calls import queue, transitions
from calls.dialling import outcomes, sharing
from calls.dialling.loading import Loaded, load
from calls.models import BatchState, Call, State
from calls.policy import accounts
from calls.policy.eligibility import UNRESOLVED_WATCH
from calls.providers import kind_of
from calls.providers.base import Failure, Provider, ProviderError, Report
from calls.reporting import vitals
from calls.results import progress
from holdline_lib.storing import until_stored
from organisations.encryption import encrypt
from organisations.errors import Refused

logger = logging.getLogger(__name__)

FOLLOWED = transitions.END.sources
SLOWEST_POLL = timedelta(seconds=30)
SLOWEST_LATE_LOOK = timedelta(hours=6)
LONGEST_WAIT_FOR_CLAIMS = timedelta(minutes=3)
WAIT_AFTER_A_REFUSAL = timedelta(seconds=15)
MOST_HINTS = 5
MAYBE_PLACED_AGAIN = "Holdline was restored from a backup. This call may have been made again since."


def check_call(call_id: UUID | str) -> None:
    """Fetch the call. It needs no lease, as only the first final result is kept."""
    hinted = Q(state=State.PLACING, hinted_ids__isnull=False)
    followed = Call.objects.filter(Q(state__in=FOLLOWED) | hinted, pk=call_id, encrypted_result="")
    if (loaded := load(followed)) is None:
        return
    call, account = loaded.call, loaded.account
    report, wait = Report(reply={}), 0.0  # A look that fails finds the call still going.
    try:
        report = accounts.with_its_key(call, account, lambda provider: _fetch(loaded, provider))
    except ProviderError as error:
        logger.warning(
            "%s did not describe a call",
            kind_of(call).name,
            extra={"call": str(call.pk), "failure": error.failure.value},
        )
        vitals.count_provider_error(error.failure)
        wait = error.retry_after or 0
    except Refused:
        logger.warning("No provider to ask about a call", extra={"call": str(call.pk)})
    note_report(call, report, wait=wait)
    if report.dialled and call.kind == account.kind:
        accounts.note_success(account)


@transaction.atomic
def note_hint(call_id: UUID, kind: str, provider_id: str) -> None:
    """A webhook names a call whose id its provider never gave us. It is kept, as a look may fail."""
    unnamed = Call.objects.filter(
        pk=call_id, kind=kind, provider_id="", open_sends__gt=0, state__in=(State.PLACING, State.UNRESOLVED)
    )
    for organisation_id, earlier in unnamed.select_for_update().values_list("organisation", "hinted_ids"):
        due_at = Case(When(state=State.UNRESOLVED, then=Value(timezone.now())), default=F("due_at"))
        hints = list(dict.fromkeys([provider_id, *(earlier or ())]))
        unnamed.update(hinted_ids=hints[:MOST_HINTS], due_at=due_at)
        queue.enqueue("check_call", organisation_id, call_id)


def learn_its_id(call: Call, provider: Provider) -> bool:
    """By a hint, believed only if the provider says so too when asked with our key, or else by a search."""
    for hinted_id in call.hinted_ids or ():
        try:
            report = provider.look_up(hinted_id)
        except ProviderError as error:
            if error.failure is Failure.WAIT:
                raise
            continue
        # An earlier request for this call may have been withdrawn, and may even read as still going.
        if (report.ours, report.id) == (call.pk, hinted_id) and report.final and not report.cancelled:
            note_acceptance(call, report)
            return True
    if found := provider.find(str(call.idempotency_key)):
        note_acceptance(call, Report(reply={}, id=found))
    return bool(found)


def _fetch(loaded: Loaded, provider: Provider) -> Report:
    call = loaded.call
    if not call.provider_id:
        learn_its_id(call, provider)
        return Report(reply={})
    unwanted = call.cancel_requested
    if unwanted and provider.hangs_up and sharing.is_awaited(call):
        _note_too_late(call)
        unwanted = False
    unwanted = unwanted or bool(loaded.rules.stopped_at) or loaded.blocked
    if unwanted and (provider.hangs_up or not call.too_late_to_stop):
        try:
            report = provider.withdraw(call.provider_id)
        except ProviderError as error:
            if error.failure is Failure.WAIT:
                raise
            if error.failure is Failure.TOO_LATE:
                _note_too_late(call)
        else:
            if not (report.cancelled or report.refused):
                _note_too_late(call)
            return report
    return provider.look_up(call.provider_id)


@until_stored
def note_acceptance(call: Call, report: Report) -> None:
    now = timezone.now()
    this_call = call.this_request().filter(provider_id="")
    look_at = Case(When(cancel_requested=True, then=Value(now)), default=Value(next_look(call, now) or now))
    taken = {"provider_id": report.id, "copy_kept": kind_of(call).deletes and not call.simulated}
    if not transitions.move(this_call, transitions.ACCEPT, **taken, due_at=look_at):
        # A reply so late that the call was given up still lets us look for its result.
        this_call.filter(state=State.UNRESOLVED).update(**taken, due_at=now)
    if report.final or report.lost_track:
        placed = Call.objects.filter(pk=call.pk, provider_id=report.id).select_related("organisation")
        for one in placed:
            note_report(one, report)


@until_stored
def _note_too_late(call: Call) -> None:
    call.this_request().update(too_late_to_stop=True)


@until_stored
def note_report(call: Call, report: Report, *, wait: float = 0) -> None:
    """Store a final result, which may never be offered again; otherwise say when to look next."""
    now, name = timezone.now(), kind_of(call).name
    if call.restored and (report.refused or (report.cancelled and not report.transcript)):
        progress.leave_unresolved(call, MAYBE_PLACED_AGAIN)
        call.this_request().filter(state=State.UNRESOLVED).update(due_at=None)
    elif report.lost_track and call.state == State.UNDER_WAY:
        progress.leave_unresolved(call, f"{name} lost track of this call. The phone may still ring.")
    elif report.refused and call.state == State.UNDER_WAY:
        _wait_after_a_refusal(call, report.refused, now)
    elif (report.final or _waited_long_enough(call, report, now)) and not report.lost_track:
        if not (report.cancelled and not report.transcript and _hold_until_resumed(call)):
            _store_final(call, report, now)
            queue.nudge_judge(call.organisation_id)
    elif call.state == State.UNDER_WAY and call.deadline_at and now >= call.deadline_at:
        progress.leave_unresolved(call, f"{name} has not said how this call ended. We are still looking.")
    else:
        due_at = next_look(call, now)
        as_it_was = call.this_request().filter(state=call.state, provider_id=call.provider_id)
        as_it_was.filter(state__in=FOLLOWED, encrypted_result="").update(
            due_at=due_at and max(due_at, now + timedelta(seconds=wait))
        )


def _waited_long_enough(call: Call, report: Report, now: datetime) -> bool:
    """Without its agent's claims every answer is withheld, but the call is still heard."""
    waited = now - outcomes.ended_at(report, call.started_at or now, now)
    return report.claims_to_come and waited >= LONGEST_WAIT_FOR_CLAIMS


@transaction.atomic
def _wait_after_a_refusal(call: Call, failure: Failure, now: datetime) -> None:
    account = accounts.lock_account(call.organisation, simulated=call.simulated)
    refused = call.this_request().filter(state=State.UNDER_WAY)
    if refused.exists():
        retry_at = now + WAIT_AFTER_A_REFUSAL
        if call.kind == account.kind:
            accounts.note_failure(account, failure, retry_at=retry_at)
        progress.take_back(refused, due_at=retry_at, detail=f"Waiting for {kind_of(call).name}.")


def next_look(call: Call, now: datetime) -> datetime | None:
    age = now - (call.started_at or now)
    if call.state == State.UNRESOLVED:
        return now + min(max(age / 10, SLOWEST_POLL), SLOWEST_LATE_LOOK) if age < UNRESOLVED_WATCH else None
    return now + max(timedelta(seconds=settings.HOLDLINE_POLL_SECONDS), min(age / 100, SLOWEST_POLL))


@transaction.atomic
def _hold_until_resumed(call: Call) -> bool:
    """A call withdrawn only because all calling was stopped goes back in the queue."""
    accounts.lock_account(call.organisation, simulated=call.simulated)
    wanted = call.this_request().filter(state=State.UNDER_WAY, batch__state=BatchState.RUNNING)
    loaded = load(wanted)
    if loaded is None or loaded.blocked or not (loaded.rules.stopped_at or loaded.call.cancel_requested):
        return False
    progress.take_back(Call.objects.filter(pk=call.pk))
    return True


@transaction.atomic
def _store_final(call: Call, report: Report, now: datetime) -> None:
    if transitions.move(
        call.this_request(),
        transitions.END,
        encrypted_result=encrypt(json.dumps(report.reply)),
        started_at=None if report.cancelled else call.started_at,
        ended_at=outcomes.ended_at(report, call.started_at or now, now),
        cost=report.cost,
        due_at=now,
    ):
        queue.enqueue("fill_lines", call.organisation_id, call.simulated)
