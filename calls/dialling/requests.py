"""The body sent to CALL-E for a call. It is built once, and stored before it is first sent."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.urls import reverse

from calls import task_text
from calls.models import Batch, Call
from calls.policy import numbers
from calls.policy.hours import zones_of
from calls.providers.calle.client import Json
from gate.schema.records import Probe
from ledger.models import Route


def task_for(batch: Batch, probes: Sequence[Probe], *, place: str, route: Route | None) -> task_text.Task:
    return task_text.compile_task(
        probes,
        caller_name=batch.caller_name,
        callback_number=batch.callback_number,
        background=batch.background,
        place=place,
        route=route.steps if route else (),
        limit=settings.HOLDLINE_TASK_MAX_CHARACTERS,
    )


def local_zone(call: Call, now: datetime) -> ZoneInfo:
    return next(iter(zones_of(call.target, now)), call.organisation.zone)


def request_body(call: Call, probes: Sequence[Probe], now: datetime) -> Json:
    body: Json = {
        "task": task_for(call.batch, probes, place=call.target.name, route=call.route).text,
        "phone": call.phone,
        "region": call.target.region,
        "locale": call.batch.locale or numbers.english_locale(call.target.region),
        "result_schema": task_text.result_schema(probes),
        "metadata": {"holdline_call": str(call.pk), "timezone": local_zone(call, now).key},
    }
    if settings.HOLDLINE_PROVIDER_WEBHOOKS:
        body["webhook_url"] = settings.HOLDLINE_URL + reverse("calls:doorbell")
    return body
