"""One request to an address that a tenant typed: checked as it connects, bounded, never redirected."""

import socket
import ssl
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPMessage
from typing import Any, NamedTuple
from urllib.parse import urlsplit


class Response(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes


@contextmanager
def _cut_off_in_time(line: socket.socket, seconds: float) -> Iterator[None]:
    """A socket's own timeout starts again at every byte, so a server could drip its reply for hours."""
    late = threading.Event()
    with line.dup() as same_line:  # TLS takes over the first handle.

        def cut() -> None:
            late.set()
            with suppress(OSError):
                same_line.shutdown(socket.SHUT_RDWR)

        watchdog = threading.Timer(seconds, cut)
        watchdog.start()
        try:
            yield
        finally:
            watchdog.cancel()
            watchdog.join()
            if late.is_set():
                raise TimeoutError


def send(
    method: str,
    url: str,
    body: Any,
    headers: Mapping[str, Any],
    *,
    checked_address: Callable[[str, int, bool], str],
    seconds: float,
    read_at_most: int = 0,
    ca_file: str | None = None,
) -> Response:
    """Connects only to what `checked_address(host, port, secure)` gives, and through no proxy."""
    parts = urlsplit(url)
    secure, host = parts.scheme == "https", parts.hostname or ""
    port = parts.port or (443 if secure else 80)
    address = checked_address(host, port, secure)
    with (
        socket.create_connection((address, port), seconds) as line,
        _cut_off_in_time(line, seconds),
        closing(HTTPConnection(address, port)) as connection,
    ):
        connection.sock = (
            ssl.create_default_context(cafile=ca_file).wrap_socket(line, server_hostname=host)
            if secure
            else line
        )
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        ours = {"Host": parts.netloc.rpartition("@")[2], "Connection": "close", "Accept-Encoding": "identity"}
        connection.request(method, path, body, {**headers, **ours})
        with connection.getresponse() as reply:
            return Response(reply.status, reply.headers, reply.read(read_at_most) if read_at_most else b"")
