"""Messages to workers. They carry only ids, and a sweep makes up for any that is lost."""

import time
from typing import Any
from uuid import UUID

from celery import current_app
from django.db import transaction

SLOW_SECONDS = 1
REST_SECONDS = 10
_resting_until = 0.0


def send_on_commit(task: str, *arguments: UUID | str | bool, **options: Any) -> None:
    """A broker that is down is logged, not raised."""
    plain = [argument if isinstance(argument, bool) else str(argument) for argument in arguments]
    transaction.on_commit(lambda: _send(task, plain, options), robust=True)


def _send(task: str, arguments: list[str | bool], options: dict[str, Any]) -> None:
    """After a time-out, messages are dropped for a while, or a request would wait once for each."""
    global _resting_until
    if (began := time.monotonic()) < _resting_until:
        return
    try:
        current_app.send_task(task, arguments, retry=False, **options)
    except Exception:
        if time.monotonic() - began > SLOW_SECONDS:
            _resting_until = time.monotonic() + REST_SECONDS
        raise
