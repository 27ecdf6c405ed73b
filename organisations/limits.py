"""How large and how frequent a request for a page may be. Doors for programs set their own limits."""

from http import HTTPStatus
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from holdline_lib.counters import seconds_to_wait


def _largest_body(request: HttpRequest) -> int:
    is_upload = request.content_type == "multipart/form-data" and getattr(request, "actor", None)
    return int(settings.HOLDLINE_LARGEST_UPLOAD if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


class LimitsMiddleware(MiddlewareMixin):
    """It stands before the CSRF check, which is the first thing to read a body."""

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        if getattr(view, "csrf_exempt", False):
            return None
        length, largest = request.headers.get("Content-Length", ""), _largest_body(request)
        if length.isdecimal() and float(length) > largest:
            return render(
                request, "413.html", {"largest": largest}, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            )
        who = request.user.pk or get_adapter().get_client_ip(request)
        if wait := seconds_to_wait(f"pages:{who}", settings.HOLDLINE_PAGES_A_MINUTE):
            response = render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
            response["Retry-After"] = wait
            return response
        return None
