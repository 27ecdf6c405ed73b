"""Following a call that its provider has taken, until its first final result is stored."""

import json
import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from calls import queue, transitions
from calls.dialling import outcomes
from calls.models import BatchState, Call, DoNotCall, Pause, State
from calls.policy import accounts
from calls.policy.eligibility import UNRESOLVED_WATCH
from calls.policy.rules import rules_for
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


def check_call(call_id: UUID | str) -> None:
    """Fetch the call. It needs no lease, as only the first final result is kept."""
    followed = Call.objects.filter(pk=call_id, state__in=FOLLOWED, encrypted_result="").exclude(
        provider_id=""
    )
    if (call := followed.select_related("organisation").first()) is None:
        return
    report, wait = Report(reply={}), 0.0  # A look that fails finds the call still going.
    try:
        report = _fetch_with_its_key(call)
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


def _fetch_with_its_key(call: Call) -> Report:
    account = accounts.account_for(call.organisation, simulated=call.simulated)
    if earlier := accounts.earlier_provider(call, account):
        try:
            return _fetch(call, earlier)
        except ProviderError as error:
            # A key that was revoked may have been replaced by another for the same account.
            if error.failure is not Failure.BAD_KEY:
                raise
    try:
        return _fetch(call, accounts.provider_of(call, account))
    except ProviderError as error:
        if error.failure is Failure.BAD_KEY:
            accounts.pause(account, Pause.KEY)
        raise


def _as_fetched(call: Call) -> QuerySet[Call]:
    """A call that was taken back and placed again is not the one that an older look described."""
    return Call.objects.filter(pk=call.pk, idempotency_key=call.idempotency_key)


def _is_blocked(call: Call) -> bool:
    return DoNotCall.objects.filter(phone=call.phone, simulated=call.simulated).exists()


def _fetch(call: Call, provider: Provider) -> Report:
    if not call.too_late_to_stop and (
        call.cancel_requested or rules_for(call.organisation).stopped_at or _is_blocked(call)
    ):
        try:
            report = provider.withdraw(call.provider_id)
        except ProviderError as error:
            if error.failure is Failure.WAIT:
                raise
            if error.failure is Failure.TOO_LATE:
                _note_too_late(call)
        else:
            if not report.cancelled:
                _note_too_late(call)
            return report
    return provider.look_up(call.provider_id)


@until_stored
def _note_too_late(call: Call) -> None:
    _as_fetched(call).update(too_late_to_stop=True)


@until_stored
def note_report(call: Call, report: Report, *, wait: float = 0) -> None:
    """Store a final result, which may never be offered again; otherwise say when to look next."""
    now, name = timezone.now(), kind_of(call).name
    if report.lost_track and call.state == State.UNDER_WAY:
        progress.leave_unresolved(call, f"{name} lost track of this call. The phone may still ring.")
    elif report.final and not report.lost_track:
        if not (report.cancelled and not report.transcript and _hold_until_resumed(call)):
            _store_final(call, report, now)
            queue.nudge_judge(call.organisation_id)
    elif call.state == State.UNDER_WAY and call.deadline_at and now >= call.deadline_at:
        progress.leave_unresolved(call, f"{name} has not said how this call ended. We are still looking.")
    else:
        due_at = _next_look(call, now)
        _as_fetched(call).filter(state=call.state, state__in=FOLLOWED, encrypted_result="").update(
            due_at=due_at and max(due_at, now + timedelta(seconds=wait))
        )


def _next_look(call: Call, now: datetime) -> datetime | None:
    age = now - (call.started_at or now)
    if call.state == State.UNRESOLVED:
        return now + min(max(age / 10, SLOWEST_POLL), SLOWEST_LATE_LOOK) if age < UNRESOLVED_WATCH else None
    return now + max(timedelta(seconds=settings.HOLDLINE_POLL_SECONDS), min(age / 100, SLOWEST_POLL))


@transaction.atomic
def _hold_until_resumed(call: Call) -> bool:
    """A call withdrawn only because all calling was stopped goes back in the queue."""
    accounts.lock_account(call.organisation, simulated=call.simulated)
    wanted = _as_fetched(call).filter(state=State.UNDER_WAY, batch__state=BatchState.RUNNING)
    if not rules_for(call.organisation).stopped_at:
        wanted = wanted.filter(cancel_requested=True)
    if _is_blocked(call) or not wanted.exists():
        return False
    progress.take_back(Call.objects.filter(pk=call.pk))
    return True


@transaction.atomic
def _store_final(call: Call, report: Report, now: datetime) -> None:
    if transitions.move(
        _as_fetched(call),
        transitions.END,
        encrypted_result=encrypt(json.dumps(report.reply)),
        started_at=None if report.cancelled else call.started_at,
        ended_at=outcomes.ended_at(report, call.started_at or now, now),
        cost=report.cost,
        due_at=now,
    ):
        queue.enqueue("admit_calls", call.organisation_id, call.simulated)
