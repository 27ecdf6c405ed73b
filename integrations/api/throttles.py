"""Limits for each key by the minute, and on the judging that one web process does at once."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from uuid import UUID

from django.conf import settings
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from holdline_lib.counters import seconds_to_wait
from organisations.models import ApiKey

if TYPE_CHECKING:
    from rest_framework.views import APIView


class RequestThrottle(BaseThrottle):
    """One atomic counter. DRF's own throttles rewrite a list of every request's time, and lose races."""

    setting = "HOLDLINE_API_REQUESTS_A_MINUTE"

    def allow_request(self, request: Request, view: "APIView") -> bool:
        assert isinstance(request.auth, ApiKey)
        self.seconds = seconds_to_wait(f"{self.setting}:{request.auth.pk}", getattr(settings, self.setting))
        return not self.seconds

    def wait(self) -> int:
        return self.seconds


class JudgementThrottle(RequestThrottle):
    setting = "HOLDLINE_API_JUDGEMENTS_A_MINUTE"


_judging: Counter[UUID] = Counter()
_counting = threading.Lock()


@contextmanager
def turn_to_judge(organisation_id: UUID) -> Iterator[None]:
    """Nobody queues for a turn, as waiting would hold a thread too. One organisation never has the last."""
    most = settings.HOLDLINE_API_JUDGEMENTS_AT_ONCE
    with _counting:
        if _judging.total() >= most or _judging[organisation_id] >= max(most - 1, 1):
            raise Throttled(5, "Too many calls are being judged at once.")
        _judging[organisation_id] += 1
    try:
        yield
    finally:
        with _counting:
            _judging[organisation_id] -= 1
