"""HTTP to an identity provider. Every connection is checked, as the provider names its own endpoints."""

import io
from http.client import HTTPException
from ipaddress import ip_address
from typing import Any

import certifi
import requests
from django.conf import settings
from requests.adapters import HTTPAdapter

from holdline_lib import guarded_http
from organisations.addresses import public_address
from organisations.errors import Refused

TIMEOUT_SECONDS = 10
LARGEST_REPLY = 256 * 1024


def _checked_address(host: str, port: int, secure: bool) -> str:
    address = public_address(host, port, allowed=settings.HOLDLINE_OIDC_PRIVATE_NETWORKS)
    if not secure and not ip_address(address).is_loopback:
        raise Refused("The provider's addresses must start with https://.")
    return address


class _GuardedAdapter(HTTPAdapter):
    def send(self, request: requests.PreparedRequest, *args: Any, **kwargs: Any) -> requests.Response:
        try:
            reply = guarded_http.send(
                str(request.method),
                str(request.url),
                request.body,
                request.headers,
                checked_address=_checked_address,
                seconds=TIMEOUT_SECONDS,
                read_at_most=LARGEST_REPLY + 1,
                ca_file=settings.HOLDLINE_OIDC_CA_FILE or certifi.where(),
            )
        except (OSError, HTTPException) as error:
            raise requests.ConnectionError from error
        response = requests.Response()
        response.status_code = reply.status
        response.raw = io.BytesIO(reply.body)
        response.url = str(request.url)
        response.headers.update(reply.headers.items())
        if response.is_redirect:
            raise Refused("The provider redirected to another address. Give its exact issuer address.")
        if len(reply.body) > LARGEST_REPLY:
            raise Refused("The provider's reply was too large.")
        return response


def guarded_session() -> requests.Session:
    """allauth speaks through a `requests` session, so it is given one that has no other way out."""
    session = requests.Session()
    session.trust_env = False
    for scheme in ("http://", "https://"):
        session.mount(scheme, _GuardedAdapter())
    return session
