"""Messages to workers. They carry only ids, and a sweep makes up for any that is lost."""

from typing import Any
from uuid import UUID

from celery import current_app
from django.db import transaction


def send_on_commit(task: str, *arguments: UUID | str | bool, **options: Any) -> None:
    """A broker that is down is logged, not raised."""
    plain = [argument if isinstance(argument, bool) else str(argument) for argument in arguments]
    transaction.on_commit(lambda: current_app.send_task(task, plain, retry=False, **options), robust=True)
