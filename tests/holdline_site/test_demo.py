import json
import signal
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.processes import HOLDLINE, api, environment, holdline, run_batch, running, running_demo, wait_until
from tests.stack import confirm
from tests.world import BED, FUNDING, phone


def dials(details):
    return httpx.get(f"{details['rehearsal_url']}/_dials", trust_env=False).json()


def test_the_demo_rings_each_number_once_and_a_second_batch_uses_the_ledger(demo):
    targets = [{"name": f"Demo Example Home {n}", "phone": f"+441134960{n}"} for n in range(700, 712)]
    with api(demo) as client:
        first = run_batch(client, targets, [FUNDING])
        rung = dials(demo)
        proven = [row["target"]["id"] for row in first if row["verdict"] == "verified"]
        second = run_batch(client, proven, [FUNDING])

    assert [rung[target["phone"]] for target in targets] == [1] * 12
    assert {(row["outcome"], row["fields"]["takes_funding"]["source"]) for row in second} == {
        (None, "ledger")
    }
    assert [dials(demo)[target["phone"]] for target in targets] == [1] * 12


def test_the_demo_has_a_sample_stays_a_rehearsal_whatever_is_set_and_keeps_its_data(tmp_path, stand_in):
    hostile = {
        "HOLDLINE_MODE": "production",
        "DATABASE_URL": "postgresql://nobody@127.0.0.1:9/none",
        "HOLDLINE_PROVIDER_ORIGINS": stand_in.url,
        "HOLDLINE_REHEARSAL_URL": stand_in.url,
    }
    live = {"simulated": False, "targets": [{"name": "Example Home", "phone": phone(1)}], "probes": [BED]}
    with (
        running_demo(tmp_path, **hostile) as first,
        api(first) as client,
        api(first, "other_api_key") as other,
    ):
        [sample] = client.get("batches/").json()["results"]
        refusal = client.post("batches/", json=live)
        assert (sample["state"], sample["simulated"]) == ("finished", True)
        cases = client.get("cases/").json()["results"]
        assert {"await_answer", "choose", "round"} <= {case["next_step"]["code"] for case in cases}
        options = client.get(f"cases/{cases[0]['id']}/options/").json()["results"]
        assert options and None not in [one["miles"] for one in options]
        assert other.get("batches/").json()["results"] == []
        assert (refusal.status_code, "cannot place live calls" in refusal.text) == (400, True)
        assert (dials(first), stand_in.requests) == ({}, [])
        assert "already running" in holdline(tmp_path, "demo", "--port", "0").stderr

    with running_demo(tmp_path) as second, api(second) as client:
        assert [batch["id"] for batch in client.get("batches/").json()["results"]] == [sample["id"]]
        assert (second["password"], second["api_key"]) == (first["password"], first["api_key"])


def test_a_rehearsal_that_was_killed_with_calls_on_the_line_goes_on_at_the_next_start(sample_data):
    folder = sample_data()
    ready = folder / "demo.json"
    ready.unlink(missing_ok=True)
    targets = [{"name": f"Example Home {n}", "phone": f"+441134960{n}"} for n in range(700, 703)]
    with running([*HOLDLINE, "demo", "--port", "0"], environment(folder), folder / "first.log") as process:
        wait_until(ready.exists, "the demo to start")
        with api(details := json.loads(ready.read_text())) as client:
            planned = client.post("batches/", json={"simulated": True, "targets": targets, "probes": [BED]})
            confirm(client, batch := f"batches/{planned.json()['id']}/")
        wait_until(lambda: dials(details), "a call")
        process.kill()
    with closing(sqlite3.connect(folder / "demo.sqlite3")) as database:
        assert database.execute("SELECT 1 FROM calls_call WHERE state IN ('placing', 'under_way')").fetchone()

    with running_demo(folder) as details, api(details) as client:
        wait_until(lambda: client.get(batch).json()["state"] == "finished", "the search to finish")
        outcomes = [row["outcome"] for row in client.get(f"{batch}results/").json()["results"]]

    assert len(outcomes) == 3 and "unresolved" not in outcomes


def test_a_port_in_use_is_named(sample_data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = holdline(sample_data(), "demo", "--port", taken.getsockname()[1])

    assert result.returncode == 1
    assert "Choose another with --port" in result.stderr


def test_serve_starts_empty_and_stops_cleanly(tmp_path):
    log = tmp_path / "serve.log"
    with running([*HOLDLINE, "serve", "--port", "0"], environment(tmp_path), log) as process:
        wait_until(
            lambda: "create_organisation" in log.read_text() or process.poll() is not None, "serve to start"
        )
        url = next(word for word in log.read_text().split() if word.startswith("http://"))
        assert httpx.get(f"{url}/accounts/login/", trust_env=False).status_code == 200
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0


def test_a_first_invitation_has_the_port_that_serve_took_whichever_command_came_first(tmp_path):
    def found(name):
        return holdline(tmp_path, "create_organisation", name, "--admin", f"{name}@example.org").stdout

    log, earlier = tmp_path / "serve.log", found("earlier")
    assert f"only saved in {tmp_path / 'mail'}" in earlier
    with running([*HOLDLINE, "serve", "--port", "0"], environment(tmp_path), log) as process:
        wait_until(lambda: "can join" in log.read_text() or process.poll() is not None, "serve to start")
        url = next(word for word in log.read_text().split() if word.startswith("http://"))
        links = [
            next(word for word in said.split() if "/join/" in word)
            for said in (log.read_text(), found("later"))
        ]

        assert all(link.startswith(f"{url}/join/") for link in links)
        assert [httpx.get(link, trust_env=False).status_code for link in links] == [200, 200]


PRODUCTION = {
    "DATABASE_URL": "postgresql://nobody@127.0.0.1:9/none",
    "REDIS_URL": "redis://127.0.0.1:9/0",
    "SECRET_KEY": "not-a-real-secret-0123456789-abcdefghijklmnopqrstuvwxyz",
    "HOLDLINE_ENCRYPTION_KEYS": "A" * 43 + "=",
    "HOLDLINE_URL": "https://holdline.example.org",
    "EMAIL_URL": "smtp://127.0.0.1:9",
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("REDIS_URL", ""),
        ("SECRET_KEY", "short"),
        ("HOLDLINE_ENCRYPTION_KEYS", "not-a-key"),
        ("HOLDLINE_URL", "http://holdline.example.org"),
        ("EMAIL_URL", ""),
        ("DATABASE_URL", "sqlite:///db"),
        ("DEBUG", "true"),
        ("HOLDLINE_PROVIDER_ORIGINS", "http://provider.invalid"),
        ("HOLDLINE_POLL_SECONDS", "soon"),
    ],
)
def test_a_missing_or_unsafe_setting_stops_production_with_its_name(tmp_path, name, value):
    result = holdline(tmp_path, "check", **{**PRODUCTION, name: value})

    assert result.returncode == 1
    assert result.stderr.startswith("Holdline cannot start:")
    assert name in result.stderr


def test_commands_that_need_no_database_write_nothing(tmp_path):
    data = Path(tmp_path, "never-made")

    assert holdline(data, "redact", stdin="Ring 020 7946 0001.\n").stdout == "Ring [phone number].\n"
    assert not data.exists()
