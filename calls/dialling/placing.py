"""Sending a call to its provider, and resending it safely when the reply was lost.

`open_sends` rises before each request and falls only on a clear refusal. While it is above zero the phone may
have rung, whether or not this process lived to hear the reply: the key and body are then fixed for good.
"""

import logging
import uuid
from contextlib import suppress
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from calls import queue, transitions
from calls.dialling.admission import set_aside
from calls.dialling.following import learn_its_id, note_acceptance
from calls.dialling.loading import Loaded, load
from calls.models import BatchState, Call, Outcome, ProviderAccount, Row, State
from calls.policy import accounts
from calls.policy.eligibility import CANCELLED, LOOK_AGAIN, Obstacle
from calls.providers import kind_of
from calls.providers.base import Failure, Provider, ProviderError
from calls.reporting import vitals
from calls.results import progress
from organisations.errors import Refused

logger = logging.getLogger(__name__)

# A provider may store a refusal under its key, and replay it after a person has mended the cause.
# So a key that was refused this often, and only ever refused, is then replaced. Never for a mere wait.
REFUSALS_BEFORE_NEW_KEY = 4
# One refusal of a resend may be chance, and only a resend can give the id of a call that has rung.
REFUSALS_BEFORE_GIVING_UP = 3


def place_call(call_id: UUID | str) -> None:
    """Until a send is opened, which takes the lease, two workers may do the same and no harm."""
    now = timezone.now()
    if (loaded := load(queue.unclaimed(State.PLACING, now).filter(pk=call_id))) is None:
        return
    call, account = loaded.call, loaded.account
    try:
        current = accounts.provider_for(account)
        provider = _for_resending(call, account, current) if call.open_sends else current
    except Refused as error:
        _hold_back(call, Obstacle("no_provider", str(error), queue.backoff(now, 6)), now)
        return
    if call.open_sends:
        if _found(call, provider):
            return
        # Searching takes time, in which calling may have been stopped.
        if (loaded := load(queue.unclaimed(State.PLACING, timezone.now()) & call.this_request())) is None:
            return
        call = loaded.call
    if obstacle := _obstacle(loaded, provider, timezone.now()):
        _hold_back(call, obstacle, now)
    elif _open_a_send(call, provider, timezone.now()):
        # How a replaced key fares says nothing of the account as it is now.
        _send(call, provider, account if provider == current else None)


def _for_resending(call: Call, account: ProviderAccount, current: Provider) -> Provider:
    if call.sent_under == current.fingerprint and call.kind == current.kind:
        return current
    if call.simulated:
        return accounts.provider_of(call, account)
    return accounts.earlier_provider(call, account) or current


def _found(call: Call, provider: Provider) -> bool:
    """So the call that an earlier send made is followed, or hung up, even when it may not be resent."""
    with suppress(ProviderError):
        return call.sent_under == provider.fingerprint and learn_its_id(call, provider)
    return False


def _send(call: Call, provider: Provider, account: ProviderAccount | None) -> None:
    try:
        report = provider.place(call.request_body or {}, str(call.idempotency_key))
    except ProviderError as error:
        extra = {"call": str(call.pk), "failure": error.failure.value}
        logger.warning("%s did not take a call", provider.name, extra=extra)
        vitals.count_provider_error(error.failure)
        _after_failure(call, account, error)
    else:
        logger.info("%s took a call", provider.name, extra={"call": str(call.pk)})
        note_acceptance(call, report)
        if account and not provider.refuses_late:
            accounts.note_success(account)


def _obstacle(loaded: Loaded, provider: Provider, now: datetime) -> Obstacle | None:
    call, account = loaded.call, loaded.account
    if call.cancel_requested or call.batch.state == BatchState.CANCELLED:
        return CANCELLED
    if call.open_sends and (call.sent_under, call.kind) != (provider.fingerprint, provider.kind):
        return Obstacle(
            "account_changed",
            f"The {kind_of(call).name} key has changed, so sending it again could ring twice.",
        )
    changed_since = account.key_checked_at and call.started_at and account.key_checked_at > call.started_at
    if not call.open_sends and (call.kind != provider.kind or (provider.has_station and changed_since)):
        # Back in the queue, it is given a body that fits the account as it is now.
        return Obstacle("provider_changed", f"Waiting for {provider.name}.", now + LOOK_AGAIN)
    if account.pause in accounts.NEEDS_A_PERSON:
        return Obstacle("paused", accounts.why_paused(account), now + LOOK_AGAIN)
    return loaded.eligibility(now).obstacle(call.target, call.phone)


def _hold_back(call: Call, obstacle: Obstacle, now: datetime) -> None:
    if call.open_sends:
        if obstacle.until is None:
            progress.leave_unresolved(
                call, f"We never learned whether {kind_of(call).name} placed it. {obstacle.explanation}"
            )
        elif not _give_up_if_overdue(call, now):
            idle = queue.unclaimed(State.PLACING, timezone.now()) & call.this_request()
            _resend_at(idle, min(obstacle.until, call.deadline_at or obstacle.until), obstacle.explanation)
    elif obstacle is CANCELLED:
        progress.drop_cancelled(Call.objects.filter(pk=call.pk))
    else:
        set_aside(call, obstacle)


def _give_up_if_overdue(call: Call, now: datetime) -> bool:
    """Resending stops at the deadline, or sooner if the provider may have forgotten the key."""
    window = kind_of(call).resends_for
    forgotten = window is not None and now >= (call.started_at or now) + window
    overdue = bool(call.open_sends and call.deadline_at and (forgotten or now >= call.deadline_at))
    if overdue:
        progress.leave_unresolved(
            call, f"{kind_of(call).name} never said whether it placed this call. The phone may have rung."
        )
    return overdue


def _open_a_send(call: Call, provider: Provider, now: datetime) -> bool:
    if _give_up_if_overdue(call, now):
        return False
    unchanged = (call.this_request() & queue.unclaimed(State.PLACING, now)).filter(
        Q(open_sends=0) | Q(sent_under=provider.fingerprint),
        open_sends=call.open_sends,
        cancel_requested=False,
    )
    return bool(
        unchanged.update(
            **queue.lease(now),
            open_sends=F("open_sends") + 1,
            sent_under=provider.fingerprint,
            origin=provider.origin,
            deadline_at=call.deadline_at or now + timedelta(seconds=settings.HOLDLINE_DEADLINE_SECONDS),
        )
    )


def _resend_at(call: QuerySet[Call], moment: datetime, detail: str) -> None:
    # The lease too, so that a repeated message cannot cut the wait short.
    call.filter(state=State.PLACING).update(due_at=moment, lease_ends_at=moment, detail=detail)


def _after_failure(call: Call, account: ProviderAccount | None, error: ProviderError) -> None:
    now = timezone.now()
    failure = error.failure
    retry_at = queue.backoff(now, call.open_sends + call.refusals + 1)
    if error.retry_after is not None:
        retry_at = now + timedelta(seconds=max(error.retry_after, 1))
    if account:
        accounts.note_failure(account, failure, retry_at=retry_at)
    with transaction.atomic():
        key, this_call = call.idempotency_key, call.this_request()
        if failure.placed_nothing:
            this_call.update(open_sends=F("open_sends") - 1, refusals=F("refusals") + 1)
        call.refresh_from_db(from_queryset=Call.objects.select_for_update())
        if call.state != State.PLACING or call.idempotency_key != key:
            return
        hopeless = (
            failure is Failure.CONFLICT
            or (failure is Failure.REJECTED and call.refusals >= REFUSALS_BEFORE_GIVING_UP)
            or (failure in accounts.PAUSES and not account)
        )
        if call.open_sends and hopeless:
            progress.leave_unresolved(call, f"An earlier request may have placed this call. {error}")
        elif call.open_sends:
            _resend_at(this_call, retry_at, f"Checking whether {kind_of(call).name} placed the call. {error}")
        elif failure is Failure.REJECTED:
            transitions.move(
                this_call, transitions.DROP, outcome=Outcome.FAILED, detail=str(error), ended_at=now
            )
            progress.refresh(Row.objects.filter(call=call))
        elif call.cancel_requested:
            progress.drop_cancelled(this_call)
        else:
            if failure in accounts.PAUSES and call.refusals >= REFUSALS_BEFORE_NEW_KEY:
                this_call.update(idempotency_key=uuid.uuid4(), refusals=0)
            set_aside(call, Obstacle("waiting", f"Waiting for {kind_of(call).name}. {error}", retry_at))
        queue.enqueue("admit_calls", call.organisation_id, call.simulated)
