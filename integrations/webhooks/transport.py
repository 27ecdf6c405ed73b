"""One POST to an address that a tenant typed: checked as it connects, bounded in time, never redirected."""

import re
import ssl
from dataclasses import dataclass
from http.client import HTTPException
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings

from holdline_lib import guarded_http
from organisations.addresses import public_address
from organisations.errors import Refused

TIMEOUT_SECONDS = 10.0
LONGEST_URL = 1000
HOST_NAME = re.compile(r"(?=.{1,253}$)([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")
NEEDS_HTTPS = "The address must start with https://, unless the operator has allowed its network."


@dataclass(frozen=True)
class Reply:
    status: int | None = None
    problem: str = ""
    retry_after: int = 0


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _checked_address(host: str, port: int, secure: bool) -> str:
    networks = settings.HOLDLINE_WEBHOOK_PRIVATE_NETWORKS
    address = public_address(host, port, allowed=networks)
    if not secure and not any(ip_address(address) in ip_network(network) for network in networks):
        raise Refused(NEEDS_HTTPS)
    return address


def check_url(url: str) -> None:
    """Refuses what can be seen to be wrong with no look-up. The guard proper is in `post`."""
    if len(url) > LONGEST_URL or not re.fullmatch(r"[!-~]+", url):
        raise Refused(f"An address has at most {LONGEST_URL:,} characters, in ASCII with no spaces.")
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise Refused("The address's host or port cannot be read.") from None
    if (
        parts.scheme not in ("http", "https")
        or port == 0
        or not (_is_address(host) or HOST_NAME.fullmatch(host))
    ):
        raise Refused("Give a whole address, such as https://example.org/hooks/holdline.")
    if "@" in parts.netloc or "#" in url:
        raise Refused("Leave out any user name, password or #fragment. The signature shows who is sending.")
    if _is_address(host):
        _checked_address(host, port or 443, secure=parts.scheme == "https")
    elif parts.scheme == "http" and not settings.HOLDLINE_WEBHOOK_PRIVATE_NETWORKS:
        raise Refused(NEEDS_HTTPS)


def post(url: str, body: bytes, headers: dict[str, str]) -> Reply:
    try:
        reply = guarded_http.send(
            "POST", url, body, headers, checked_address=_checked_address, seconds=TIMEOUT_SECONDS
        )
    except Refused as refusal:
        return Reply(problem=str(refusal))
    except TimeoutError:
        return Reply(problem=f"It did not reply within {TIMEOUT_SECONDS:g} seconds.")
    except ssl.SSLCertVerificationError as error:
        return Reply(problem=f"Its certificate was not accepted: {error.verify_message}")
    except OSError as error:
        return Reply(problem=f"The connection failed ({error.strerror or 'closed with no reply'}).")
    except (HTTPException, ValueError):
        return Reply(problem="Its reply was not HTTP.")
    status, wait = reply.status, reply.headers.get("Retry-After", "").strip()
    if 200 <= status < 300:
        return Reply(status)
    why = "It redirected, and redirects are not followed." if 300 <= status < 400 else f"It replied {status}."
    return Reply(status, why, int(wait) if re.fullmatch(r"[0-9]{1,9}", wait) else 0)
