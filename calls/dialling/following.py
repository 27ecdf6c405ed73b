"""Following a call that CALL-E has taken, until its first final result is stored."""

import json
import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from calls import queue, transitions
from calls.models import BatchState, Call, Disposition, DoNotCall, Row, State
from calls.policy import accounts
from calls.policy.eligibility import UNRESOLVED_WATCH
from calls.policy.rules import rules_for
from calls.providers.calle import replies
from calls.providers.calle.client import Failure, Json, Provider, ProviderError, is_final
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
    reply: Json = {}
    try:
        reply = _fetch(call, accounts.provider_for(account))
    except ProviderError as error:
        logger.warning(
            "CALL-E did not describe a call", extra={"call": str(call.pk), "failure": error.failure.value}
        )
        vitals.count_provider_error(error.failure)
        if error.failure is Failure.BAD_KEY:
            accounts.pause(account, accounts.PAUSES[error.failure])
    except Refused:
        logger.warning("No provider to ask about a call", extra={"call": str(call.pk)})
    note_reply(call, reply)


def _fetch(call: Call, provider: Provider) -> Json:
    blocked = DoNotCall.objects.filter(phone=call.phone, simulated=call.simulated)
    if not call.too_late_to_stop and (
        call.cancel_requested or rules_for(call.organisation).stopped_at or blocked.exists()
    ):
        try:
            reply = provider.cancel(call.provider_id)
        except ProviderError as error:
            if error.failure is Failure.TOO_LATE:
                Call.objects.filter(pk=call.pk).update(too_late_to_stop=True)
        else:
            if reply.get("status") != "canceled":
                Call.objects.filter(pk=call.pk).update(too_late_to_stop=True)
            return reply
    return provider.fetch(call.provider_id)


def note_reply(call: Call, reply: Json) -> None:
    """Store a final result; otherwise say when to look next. An empty reply is a look that failed."""
    now = timezone.now()
    lost_track = replies.may_still_ring(reply)
    if lost_track and call.state == State.UNDER_WAY:
        progress.leave_unresolved(call, "CALL-E lost track of this call. The phone may still ring.")
    elif is_final(reply) and not lost_track:
        _store_final(call, reply, now)
        queue.nudge_judge(call.organisation_id)
    elif call.state == State.UNDER_WAY and call.deadline_at and now >= call.deadline_at:
        progress.leave_unresolved(call, "CALL-E has not said how this call ended. We are still looking.")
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
def _store_final(call: Call, reply: Json, now: datetime) -> None:
    first = transitions.move(
        Call.objects.filter(pk=call.pk),
        transitions.END,
        encrypted_result=encrypt(json.dumps(reply)),
        started_at=None if reply.get("status") == "canceled" else call.started_at,
        ended_at=replies.ended_at(reply, call.started_at or now, now),
        cost=replies.estimated_cost(reply),
        due_at=now,
    )
    if not first:
        return
    if reply.get("status") == "completed":
        _join_waiting_twins(call, now, picked_up=reply.get("call_outcome") == "completed")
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
            Row.objects.filter(call=twin_id).update(
                call=call, disposition=Disposition.JOINED, reason="", explanation=""
            )
