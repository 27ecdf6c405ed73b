"""Queueing deliveries, sending them, and deciding when to try again."""

import logging
import random
import time
from collections.abc import Sequence
from datetime import timedelta
from http import HTTPStatus
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django_scopes import scopes_disabled
from standardwebhooks import Webhook

from calls.models import Batch, Event
from integrations.models import Attempt, Delivery, Endpoint
from integrations.webhooks import endpoints, transport
from integrations.webhooks.payloads import body_of
from ledger.models import Fact
from organisations.actors import Actor

logger = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600
RETRY_SECONDS = (
    5,
    MINUTE,
    5 * MINUTE,
    30 * MINUTE,
    2 * HOUR,
    5 * HOUR,
    10 * HOUR,
    14 * HOUR,
    20 * HOUR,
    24 * HOUR,
)
# A worker gives one endpoint this long, then lets the others have a turn.
TURN_SECONDS = 5
LEASE = timedelta(minutes=2)
REST_AFTER_SILENCE_SECONDS = 15
LONGEST_REST_SECONDS = HOUR
KEPT = timedelta(days=30)
PRUNED_AT_A_TIME = 500


def add_deliveries(events: Sequence[Event]) -> None:
    """The events are one organisation's, and it is in scope."""
    if not (listening := list(Endpoint.objects.all())):
        return
    batches = Batch.objects.filter(pk__in={e.batch_id for e in events if e.batch_id}, simulated=True)
    facts = Fact.objects.filter(pk__in={event.subject_id for event in events}, simulated=True)
    simulated = {*batches.values_list("pk", flat=True), *facts.values_list("pk", flat=True)}
    deliveries = [
        Delivery(
            organisation_id=event.organisation_id, endpoint=endpoint, event=event, due_at=event.created_at
        )
        for event in events
        for endpoint in listening
        if event.kind in endpoint.events
        and endpoint.created_at <= event.created_at
        and (endpoint.rehearsals or (event.batch_id or event.subject_id) not in simulated)
    ]
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)


def send_due(endpoint_id: UUID) -> None:
    """The lease is on the endpoint, so however slow a receiver is, it holds one thread at most."""
    now = timezone.now()
    this_endpoint = Endpoint.objects.filter(pk=endpoint_id)
    if not this_endpoint.filter(free_at__lte=now).update(free_at=now + LEASE):
        return
    waiting = Delivery.objects.filter(endpoint=endpoint_id, endpoint__paused=False, due_at__lte=now)
    turn_ends, rest = time.monotonic() + TURN_SECONDS, 0
    while not rest and time.monotonic() < turn_ends:
        delivery = waiting.select_related("endpoint", "event").order_by("due_at").first()
        if delivery is None:
            break
        rest = _attempt(delivery)
    this_endpoint.filter(free_at=now + LEASE).update(free_at=timezone.now() + timedelta(seconds=rest))


def _headers(delivery: Delivery, body: bytes) -> dict[str, str]:
    now = timezone.now()
    secrets = endpoints.signing_secrets(delivery.endpoint)
    return {
        "Content-Type": "application/json",
        "User-Agent": "Holdline",
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(Webhook(one).sign(delivery.message_id, now, body) for one in secrets),
    }


def _attempt(delivery: Delivery) -> int:
    """Send once and log it. Returns how many seconds the endpoint should be left alone."""
    try:
        body = body_of(delivery)
        headers = _headers(delivery, body)
    except ObjectDoesNotExist:
        _log(delivery, transport.Reply(problem="What this event was about has been deleted."), last=True)
        return 0
    except Exception:  # One bad row must not stand at the head of the queue for ever.
        logger.exception("Delivery %s could not be prepared", delivery.pk)
        _log(delivery, transport.Reply(problem="Holdline could not prepare this message."))
        return 0
    started = time.monotonic()
    reply = transport.post(delivery.endpoint.url, body, headers)
    _log(delivery, reply, seconds=time.monotonic() - started)
    if reply.status is None:
        return REST_AFTER_SILENCE_SECONDS
    return min(reply.retry_after, LONGEST_REST_SECONDS)


@transaction.atomic
def _log(delivery: Delivery, reply: transport.Reply, *, seconds: float = 0, last: bool = False) -> None:
    state, due_at = Delivery.State.FAILED if reply.problem else Delivery.State.DELIVERED, None
    if reply.problem and not last and delivery.tries < len(RETRY_SECONDS):
        wait = RETRY_SECONDS[delivery.tries] * random.uniform(1, 1.1)
        state, due_at = Delivery.State.PENDING, timezone.now() + timedelta(seconds=wait)
    if not Delivery.objects.filter(pk=delivery.pk).update(
        state=state, due_at=due_at, tries=delivery.tries + 1
    ):
        return  # The endpoint was removed meanwhile.
    Attempt.objects.create(
        organisation_id=delivery.organisation_id,
        delivery=delivery,
        status=reply.status,
        problem=reply.problem[:400],
        milliseconds=round(seconds * 1000),
    )
    if reply.status == HTTPStatus.GONE:
        endpoints.change_endpoint(
            endpoint=delivery.endpoint, paused=True, by=Actor.system(delivery.organisation)
        )


def prune() -> None:
    """Old lines of the log, and what has waited as long for a paused endpoint."""
    before = timezone.now() - KEPT
    with scopes_disabled():
        old = Delivery.objects.filter(Q(due_at=None) | Q(due_at__lt=before), created_at__lt=before)
        while ids := list(old.values_list("pk", flat=True)[:PRUNED_AT_A_TIME]):
            Delivery.objects.filter(pk__in=ids).delete()
