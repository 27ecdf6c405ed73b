"""What holds for every request under /api/, whether or not it reaches a view."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import is_valid_path

from integrations.api.errors import error_body


class ApiMiddleware:
    """Gives the API's error shape to refusals and faults that Django would answer with a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not f"{request.path_info}/".startswith("/api/"):
            return self.get_response(request)
        if not is_valid_path(request.path_info):
            # Django would redirect to add the slash, and most clients would then drop a POST's body.
            if is_valid_path(f"{request.path_info}/"):
                return _error(404, "There is no such route. End the path with a slash.")
            return _error(404, "There is no such route. They are listed at /api/v1/docs/.")
        response = self.get_response(request)
        if response.status_code < 400 or response.get("Content-Type", "").startswith("application/json"):
            return response
        shaped = _error(response.status_code, f"{response.reason_phrase}.")
        for header in ("Allow", "Retry-After"):
            if header in response:
                shaped[header] = response[header]
        return shaped


def _error(status: int, message: str) -> JsonResponse:
    return JsonResponse(error_body(status, message), status=status)
