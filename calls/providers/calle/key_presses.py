"""The keys that CALL-E's agent pressed, from a call's events."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from calls.providers.base import Press
from ledger.routes import KEYS


def presses_in(events: Iterable[Mapping[str, Any]]) -> list[Press]:
    """CALL-E documents no shape for a `call.dtmf` event's details, so the likely names are all read."""
    presses, connected = [], None
    for event in events:
        details = event.get("details")
        if event.get("type") == "call.connected":
            connected = _moment(event)
        elif event.get("type") == "call.dtmf" and isinstance(details, Mapping):
            values = (str(details.get(name)) for name in ("digit", "digits", "key", "keys", "dtmf"))
            if keys := next(filter(KEYS.fullmatch, values), None):
                at = _moment(event)
                presses.append(Press(keys, at - connected if at and connected else None))
    return presses


def _moment(event: Mapping[str, Any]) -> float | None:
    """An event can be recorded late, so its own time comes first."""
    details = event.get("details")
    for given in (isinstance(details, Mapping) and details.get("occurred_at"), event.get("created_at")):
        with suppress(ValueError):
            return datetime.fromisoformat(str(given)).timestamp()
    return None
