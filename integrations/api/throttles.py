"""Limits for each key, counted by the minute in the shared cache."""

from typing import TYPE_CHECKING

from django.conf import settings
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
