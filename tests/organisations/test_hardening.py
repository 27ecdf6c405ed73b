import json
import os
import secrets
import subprocess
import sys

import pytest
from cryptography.fernet import Fernet
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from redis import RedisError

from holdline_lib import counters
from tests.organisations.helpers import url

FORM = "application/x-www-form-urlencoded"
SHOW_HEADERS = """
import json
from django.conf import settings
from django.test import Client
settings.CACHES["default"] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
client = Client(HTTP_HOST="holdline.example.org")
page = client.get("/accounts/login/", HTTP_X_FORWARDED_PROTO="https")
print(json.dumps({
    "plain": client.get("/accounts/login/")["Location"],
    "hsts": page["Strict-Transport-Security"],
    "cookies": [
        page.cookies["csrftoken"]["secure"], settings.SESSION_COOKIE_SECURE, settings.SESSION_COOKIE_HTTPONLY
    ],
}))
"""


def in_production(settings, *arguments):
    """Nothing here connects to the database, Redis or the mail server."""
    environment = {
        "PATH": os.environ["PATH"],
        "HOLDLINE_MODE": "production",
        "HOLDLINE_URL": "https://holdline.example.org",
        "SECRET_KEY": secrets.token_urlsafe(50),
        "HOLDLINE_ENCRYPTION_KEYS": Fernet.generate_key().decode(),
        "DATABASE_URL": "postgresql://holdline@database.invalid/holdline",
        "REDIS_URL": "redis://redis.invalid",
        "EMAIL_URL": "smtp+tls://mail.invalid:587",
    }
    command = [sys.executable, str(settings.BASE_DIR / "manage.py"), *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_djangos_deployment_checks_are_clean_with_none_silenced(settings):
    report = in_production(settings, "check", "--deploy", "--fail-level=DEBUG")

    assert "no issues (0 silenced)" in report


def test_production_speaks_only_https_and_its_cookies_are_secure(settings):
    seen = json.loads(in_production(settings, "shell", "--no-imports", "-c", SHOW_HEADERS))

    assert seen["plain"] == "https://holdline.example.org/accounts/login/"
    assert "max-age=31536000" in seen["hsts"]
    assert seen["cookies"] == [True, True, True]


@pytest.mark.parametrize("path", ["/settings/", "/admin/", "/accounts/2fa/", "/nowhere/"])
def test_pages_allow_nothing_inline_or_from_elsewhere(hospital, path):
    policy = dict(
        part.split(" ", 1) for part in hospital.client().get(path)["Content-Security-Policy"].split("; ")
    )

    assert (policy["default-src"], policy["frame-ancestors"]) == ("'self'", "'none'")
    assert set(" ".join(policy.values()).split()) <= {"'self'", "'none'", "data:"}


def test_an_oversized_form_is_refused_with_the_limit(hospital):
    response = hospital.client().post(url("details"), "name=" + "x" * 3_000_000, content_type=FORM)

    assert response.status_code == 413
    assert "2.5\xa0MB" in response.text


def test_only_a_member_may_send_a_large_file_and_only_up_to_a_limit(hospital, client, settings):
    def upload(client, path):
        return client.post(path, {"file": SimpleUploadedFile("list.csv", b"x" * 3_000_000)}).status_code

    assert upload(client, reverse("account_login")) == 413
    assert upload(hospital.client(), url("details")) != 413
    settings.HOLDLINE_LARGEST_UPLOAD = 2_900_000
    assert upload(hospital.client(), url("details")) == 413


def test_pages_are_limited_for_each_person_each_minute(clock, hospital, settings):
    settings.HOLDLINE_PAGES_A_MINUTE = 3
    busy = hospital.client()

    replies = [busy.get(url("account")) for _ in range(4)]

    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert hospital.client("viewer").get(url("account")).status_code == 200
    clock.shift(int(replies[-1]["Retry-After"]))
    assert busy.get(url("account")).status_code == 200


def test_pages_stay_open_while_the_counter_is_away(hospital, monkeypatch):
    def fail(*args):
        raise RedisError

    monkeypatch.setattr(counters.cache, "add", fail)

    assert hospital.client().get(url("account")).status_code == 200
