"""Fetching a recording into memory. It is unredacted, and its address may be a secret: neither is logged."""

import time
from collections.abc import Mapping
from datetime import timedelta

import httpx
from django.conf import settings

from calls.providers import http
from gate.hearing.records import MAX_BYTES, OUT_OF_TIME, TOO_LARGE, Unheard

MOST_REDIRECTS = 3


class NotYet(Unheard):
    """Asking again in a moment may bring it."""

    def __init__(self, why: str, retry_after: float | None = None) -> None:
        super().__init__(why)
        self.wait = timedelta(seconds=retry_after or 0)


def none_at(name: str) -> NotYet:
    return NotYet(f"{name} has no recording of this call.")


def download(
    name: str, home: str, url: str, seconds: float, headers: Mapping[str, str] | None = None
) -> bytes:
    """`home` is the provider's own origin, and the only one that gets the `headers`."""
    stop_at = time.monotonic() + seconds
    try:
        for _ in range(1 + MOST_REDIRECTS):
            origin = _approved(httpx.URL(url), home)
            sent = {**(headers or {} if origin == home else {}), "Accept-Encoding": "identity"}
            with (
                http.connection(origin, _left(stop_at), headers=sent) as client,
                client.stream("GET", url) as response,
            ):
                if not response.next_request:
                    return _body(name, response, stop_at)
                url = str(response.next_request.url)
    except httpx.InvalidURL:
        raise Unheard(f"{name} gave an address for the recording that cannot be used.") from None
    except httpx.HTTPError:
        raise NotYet(f"The recording could not be fetched from {name}.") from None
    raise Unheard(f"{name} redirected the request for the recording more than {MOST_REDIRECTS} times.")


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _approved(url: httpx.URL, home: str) -> str:
    if not url.host or url.userinfo:
        raise httpx.InvalidURL("")
    for origin in (home, *settings.HOLDLINE_RECORDING_ORIGINS):
        if _origin(httpx.URL(origin)) == _origin(url):
            return origin
    raise Unheard(
        f"The recording is kept at {_origin(url)[:100]}, which whoever runs Holdline has not approved "
        "in HOLDLINE_RECORDING_ORIGINS."
    )


def _left(stop_at: float) -> float:
    if (left := stop_at - time.monotonic()) <= 0:
        raise Unheard(OUT_OF_TIME)
    return left


def _body(name: str, response: httpx.Response, stop_at: float) -> bytes:
    if (status := response.status_code) in (202, 204, 404):
        raise none_at(name)
    if status != 200:
        passing = status in (408, 409, 425, 429) or status >= 500
        raise (NotYet if passing else Unheard)(f"{name} did not give the recording (HTTP {status}).")
    if int(response.headers.get("Content-Length", 0)) > MAX_BYTES:
        raise Unheard(TOO_LARGE)
    body = bytearray()
    for piece in response.iter_raw():
        body += piece
        if len(body) > MAX_BYTES:
            raise Unheard(TOO_LARGE)
        _left(stop_at)
    return bytes(body)
