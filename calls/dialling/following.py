"""Following a call that its provider has taken, until its first final result is stored."""

import json
import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from calls import queue, transitions
from calls.dialling import outcomes
from calls.models import BatchState, Call, DoNotCall, Row, State
from calls.policy import accounts
from calls.policy.eligibility import UNRESOLVED_WATCH
from calls.policy.rules import rules_for
from calls.providers import kind_of
from calls.providers.base import Failure, Provider, ProviderError, Report
from calls.reporting import vitals
from calls.results import progress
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
    account = accounts.account_for(call.organisation, simulated=call.simulated)
    report = Report(reply={})  # A look that fails finds the call still going.
    try:
        report = _fetch(call, accounts.provider_of(call, account))
    except ProviderError as error:
        logger.warning(
            "%s did not describe a call",
            kind_of(call).name,
            extra={"call": str(call.pk), "failure": error.failure.value},
        )
        vitals.count_provider_error(error.failure)
        if error.failure is Failure.BAD_KEY:
            accounts.pause(account, accounts.PAUSES[error.failure])
    except Refused:
        logger.warning("No provider to ask about a call", extra={"call": str(call.pk)})
    note_report(call, report)


def _fetch(call: Call, provider: Provider) -> Report:
    blocked = DoNotCall.objects.filter(phone=call.phone, simulated=call.simulated)
    if not call.too_late_to_stop and (
        call.cancel_requested or rules_for(call.organisation).stopped_at or blocked.exists()
    ):
        try:
            report = provider.withdraw(call.provider_id)
        except ProviderError as error:
            if error.failure is Failure.TOO_LATE:
                Call.objects.filter(pk=call.pk).update(too_late_to_stop=True)
        else:
            if not report.cancelled:
                Call.objects.filter(pk=call.pk).update(too_late_to_stop=True)
            return report
    return provider.look_up(call.provider_id)


def note_report(call: Call, report: Report) -> None:
    """Store a final result; otherwise say when to look next."""
    now, name = timezone.now(), kind_of(call).name
    if report.lost_track and call.state == State.UNDER_WAY:
        progress.leave_unresolved(call, f"{name} lost track of this call. The phone may still ring.")
    elif report.final and not report.lost_track:
        _store_final(call, report, now)
        queue.nudge_judge(call.organisation_id)
    elif call.state == State.UNDER_WAY and call.deadline_at and now >= call.deadline_at:
        progress.leave_unresolved(call, f"{name} has not said how this call ended. We are still looking.")
    else:
        Call.objects.filter(pk=call.pk, state=call.state, state__in=FOLLOWED, encrypted_result="").update(
            due_at=_next_look(call, now)
        )


def _next_look(call: Call, now: datetime) -> datetime | None:
    age = now - (call.started_at or now)
    if call.state == State.UNRESOLVED:
        return now + min(max(age / 10, SLOWEST_POLL), SLOWEST_LATE_LOOK) if age < UNRESOLVED_WATCH else None
    return now + max(timedelta(seconds=settings.HOLDLINE_POLL_SECONDS), min(age / 100, SLOWEST_POLL))


@transaction.atomic
def _store_final(call: Call, report: Report, now: datetime) -> None:
    first = transitions.move(
        Call.objects.filter(pk=call.pk),
        transitions.END,
        encrypted_result=encrypt(json.dumps(report.reply)),
        started_at=None if report.cancelled else call.started_at,
        ended_at=outcomes.ended_at(report, call.started_at or now, now),
        cost=report.cost,
        due_at=now,
    )
    if not first:
        return
    if report.ran_its_course:
        _join_waiting_twins(call, now, picked_up=report.picked_up)
    queue.enqueue("admit_calls", call.organisation_id, call.simulated)


def _join_waiting_twins(call: Call, now: datetime, *, picked_up: bool) -> None:
    """Colleagues who were waiting to ask this place the same questions take this call's answers instead."""
    twins = Call.objects.filter(
        Q(batch__start_at=None) | Q(batch__start_at__lte=now),
        batch__state=BatchState.RUNNING,
        target=call.target_id,
        phone=call.phone,
        simulated=call.simulated,
        questions_key=call.questions_key,
        state=State.QUEUED,
    )
    if not picked_up:
        twins = twins.filter(batch__retry_no_answers=False)
    shared = "A colleague's call asked the same questions."
    for twin_id in twins.values_list("pk", flat=True):
        if transitions.move(Call.objects.filter(pk=twin_id), transitions.SHARE, detail=shared):
            progress.join(Row.objects.filter(call=twin_id), call)
