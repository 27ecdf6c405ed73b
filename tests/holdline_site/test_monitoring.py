import json
import logging
import sys

import pytest
from django.core.cache import cache
from redis import RedisError

from holdline_site.monitoring.logs import JsonFormatter
from tests.world import phone

SECRETS = [phone(1), "hl_a-secret-key", "we have a bed for Mrs Example"]


def test_health_needs_no_host_name_session_or_database(client):
    assert client.get("/healthz", HTTP_HOST="10.0.0.7:8000").status_code == 200


def test_readiness_names_what_is_failing(client, db, monkeypatch):
    def down(*arguments):
        raise RedisError

    assert client.get("/readyz").json() == {"ready": True, "failing": []}
    monkeypatch.setattr(cache, "get", down)

    reply = client.get("/readyz")

    assert (reply.status_code, reply.json()["failing"]) == (503, ["cache"])


def test_metrics_are_off_without_a_token_and_closed_with_one(client, db, settings):
    assert client.get("/metrics").status_code == 404
    settings.HOLDLINE_METRICS_TOKEN = "token"

    assert client.get("/metrics", headers={"Authorization": "Bearer other"}).status_code == 401


def test_metrics_count_outcomes_withheld_answers_errors_and_waits(
    client, hospital, engine, stand_in, clock, settings
):
    settings.HOLDLINE_METRICS_TOKEN = "token"
    for number, other_end in enumerate(["always_yes", "hedges", "busy"], 1):
        stand_in.set_other_end(phone(number), other_end)
    stand_in.set_fault("rate_limit_exceeded", times=1)
    engine.finish(hospital.start(3), clock)
    hospital.start(1)
    clock.shift(100)

    text = client.get("/metrics", headers={"Authorization": "Bearer token"}).content.decode()

    values = {
        name: float(value) for name, value in (line.split() for line in text.splitlines() if line[0] != "#")
    }
    assert values['holdline_calls_last_hour{mode="simulated",outcome="answered"}'] == 2
    assert values['holdline_withheld_share{mode="simulated"}'] == 0.5
    assert values['holdline_provider_errors_total{failure="wait"}'] == 1
    assert values['holdline_queue_age_seconds{state="queued"}'] >= 100
    assert "northmere" not in text


def line(name, message, *arguments, error=None):
    record = logging.LogRecord(name, logging.ERROR, __file__, 1, message, arguments, error)
    return JsonFormatter().format(record)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_librarys_arguments_and_any_exceptions_words_stay_out_of_the_logs(secret):
    try:
        raise ValueError(secret)
    except ValueError:
        error = sys.exc_info()
    task = {"name": "calls.tasks.judge_call", "exc": repr(error[1])}

    logged = [
        line("celery.app.trace", "Task %(name)s: %(exc)s", task, error=error),
        line("httpx", "Sent %s", secret),
    ]

    assert secret not in "".join(logged)
    assert json.loads(logged[0])["message"] == "Task calls.tasks.judge_call: [hidden]"
    assert json.loads(logged[0])["error"] == "ValueError"


def test_a_number_or_key_already_in_a_message_is_hidden_but_ids_are_kept():
    call = "12345678-1234-1234-1234-123456789012"

    logged = json.loads(line("calls", f"Call {call} to {SECRETS[0]} with {SECRETS[1]}"))

    assert logged["message"] == f"Call {call} to [hidden] with [hidden]"
