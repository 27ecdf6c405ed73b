"""Requests counted by the minute in the shared cache."""

import logging
import time

from django.core.cache import cache
from redis import RedisError

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 60


def seconds_to_wait(counter: str, limit: int) -> int:
    """Count one more. Zero while within the limit; after that, how long until the count starts again."""
    window, second = divmod(int(time.time()), WINDOW_SECONDS)
    key = f"{counter}:{window}"
    try:
        count = 1 if cache.add(key, 1, 2 * WINDOW_SECONDS) else cache.incr(key)
    except (RedisError, ValueError):
        # Losing Redis must not stop anyone from reading answers or stopping calls.
        logger.warning("Requests are not being limited, because the cache is not answering.")
        return 0
    return WINDOW_SECONDS - second if count > limit else 0
