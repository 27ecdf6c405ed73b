"""Limits for each key, counted by the minute in the shared cache."""

import logging
import time
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from redis import RedisError
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from organisations.models import ApiKey

if TYPE_CHECKING:
    from rest_framework.views import APIView

logger = logging.getLogger(__name__)


class RequestThrottle(BaseThrottle):
    """One atomic counter. DRF's own throttles rewrite a list of every request's time, and lose races."""

    setting = "HOLDLINE_API_REQUESTS_A_MINUTE"

    def allow_request(self, request: Request, view: "APIView") -> bool:
        assert isinstance(request.auth, ApiKey)
        minute, self.second = divmod(int(time.time()), 60)
        counter = f"{self.setting}:{request.auth.pk}:{minute}"
        try:
            cache.add(counter, 0, timeout=120)
            return bool(cache.incr(counter) <= getattr(settings, self.setting))
        except (RedisError, ValueError):
            # Losing Redis must not stop anyone from reading answers or stopping calls.
            logger.warning("The API is not throttled, because the cache is not answering.")
            return True

    def wait(self) -> int:
        return 60 - self.second


class JudgementThrottle(RequestThrottle):
    setting = "HOLDLINE_API_JUDGEMENTS_A_MINUTE"
