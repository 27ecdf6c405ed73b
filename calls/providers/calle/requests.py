"""The body that asks CALL-E for a call."""

from collections.abc import Sequence
from typing import Any

from calls.providers.base import Json, Order
from calls.providers.calle.regions import english_locale
from calls.task_text import quoted
from gate.schema.records import Probe
from gate.schema.vocabulary import ProbeType
from organisations.errors import Refused

ANSWERED_BY = "call_answered_by"
MAX_PROBES = 31  # CALL-E takes 32 result fields, and one is ours.


def body_for(order: Order) -> Json:
    body: Json = {
        "task": order.task,
        "phone": order.phone,
        "region": order.region,
        "locale": order.locale or english_locale(order.region),
        "result_schema": result_schema(order.probes),
        "metadata": {"holdline_call": order.call_id, "timezone": order.timezone},
    }
    if order.webhook_url:
        body["webhook_url"] = order.webhook_url
    return body


def _one_of(answers: Sequence[str], description: str) -> dict[str, Any]:
    return {"type": "string", "enum": list(dict.fromkeys([*answers, "unknown"])), "description": description}


def _property(probe: Probe) -> dict[str, Any]:
    description = f"The answer to {quoted(probe.question)}."
    if probe.type in (ProbeType.YES_NO, ProbeType.CHOICE):
        answers = ("yes", "no") if probe.type is ProbeType.YES_NO else probe.options
        return _one_of(answers, description)
    unit = f" (unit: {quoted(probe.unit)})" if probe.unit else ""
    forms = {ProbeType.NUMBER: f"A number in digits{unit}", ProbeType.DATE: "A date as YYYY-MM-DD"}
    return {
        "type": "string",
        "description": f'{description} {forms.get(probe.type, "Their words")}, or "unknown".',
    }


def result_schema(probes: Sequence[Probe]) -> dict[str, Any]:
    """Every field may be "unknown": otherwise one missing answer can void the whole result."""
    if len(probes) > MAX_PROBES:
        raise Refused(f"One call can ask at most {MAX_PROBES} questions.", field="probes")
    properties = {probe.name: _property(probe) for probe in probes}
    if ANSWERED_BY in properties:
        raise Refused(f"The name {ANSWERED_BY} is reserved. Give that question another.", field="probes")
    properties[ANSWERED_BY] = _one_of(["human", "ivr", "voicemail"], "Who or what answered the call.")
    return {
        "type": "object",
        "additionalProperties": False,
        "required": list(properties),
        "properties": properties,
    }
