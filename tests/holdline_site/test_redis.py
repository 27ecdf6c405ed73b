"""Production's settings, against a Redis that is frozen or is not who it says."""

import socket
import ssl
import subprocess
import sys
import threading
from contextlib import suppress

import pytest
from cryptography.fernet import Fernet

from tests.integrations.test_address_guard import certificate_file
from tests.processes import ROOT, environment

SEND_AND_COUNT = """
import django; django.setup()
from holdline_lib import counters, queueing
for _ in range(30):
    try:
        queueing._send("calls.tasks.sweep", [], {})
    except Exception:
        print("failed")
print(counters.seconds_to_wait("example", 1))
"""


def run(tmp_path, redis_url):
    settings = {
        "DJANGO_SETTINGS_MODULE": "holdline_site.settings",
        "HOLDLINE_MODE": "production",
        "DATABASE_URL": "postgresql://127.0.0.1:9/unused",
        "REDIS_URL": redis_url,
        "SECRET_KEY": Fernet.generate_key().decode() * 2,
        "HOLDLINE_ENCRYPTION_KEYS": Fernet.generate_key().decode(),
        "HOLDLINE_URL": "https://holdline.example.org",
        "EMAIL_URL": "dummymail://",
    }
    done = subprocess.run(
        [sys.executable, "-c", SEND_AND_COUNT],
        env=environment(tmp_path, **settings),
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_a_frozen_server_is_waited_for_once_and_not_for_each_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        assert run(tmp_path, f"redis://127.0.0.1:{frozen.getsockname()[1]}/0") == ["failed", "0"]


@pytest.mark.parametrize("trusted", [False, True])
def test_nothing_is_said_to_a_server_whose_certificate_is_not_trusted(tmp_path, trusted):
    pem, heard = certificate_file(tmp_path / "redis.pem", "localhost"), []
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)

    def listen(server):
        while server.fileno() >= 0:
            with suppress(OSError), tls.wrap_socket(server.accept()[0], server_side=True) as secure:
                heard.append(secure.recv(100))

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=listen, args=[server], daemon=True).start()
        run(tmp_path, f"rediss://localhost:{server.getsockname()[1]}/0" + f"?ssl_ca_certs={pem}" * trusted)

    assert any(heard) is trusted
