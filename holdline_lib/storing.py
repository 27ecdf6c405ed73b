"""Writes that must outlast a restart of the database, because what they store cannot be fetched again."""

from django.db import InterfaceError, OperationalError, connection
from tenacity import retry, retry_if_exception, stop_after_delay, wait_exponential

LONGEST_SECONDS = 3600


def _worth_repeating(error: BaseException) -> bool:
    return isinstance(error, OperationalError | InterfaceError) and not connection.in_atomic_block


# A decorator, for a function that is safe to repeat.
until_stored = retry(
    retry=retry_if_exception(_worth_repeating),
    before_sleep=lambda _: connection.close(),
    wait=wait_exponential(0.25, max=5),
    stop=stop_after_delay(LONGEST_SECONDS),
    reraise=True,
)
