"""Running Holdline's commands as a user would, in processes of their own."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[1]
HOLDLINE = [sys.executable, str(ROOT / "manage.py")]
OURS = ("HOLDLINE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY")


def environment(data_dir, **extra):
    """With no approved origin but a closed loopback port, nothing can reach a real provider."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}
    safe = {"HOLDLINE_READER": "quick", "HOLDLINE_PROVIDER_ORIGINS": "http://127.0.0.1:9"}
    safe["HOLDLINE_HEARING_LARGER_MODEL"] = "false"
    for name in ("HOLDLINE_MODEL_DIR", "HOLDLINE_NAMES_MODEL_DIR"):
        if folder := os.environ.get(name):
            safe[name] = folder
    return {**inherited, **safe, "HOLDLINE_DATA": str(data_dir), **extra}


def holdline(data_dir, *arguments, stdin="", **extra):
    return subprocess.run(
        [*HOLDLINE, *map(str, arguments)],
        env=environment(data_dir, **extra),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=600,
    )


def wait_until(condition, what, seconds=300):
    """The limit only stops a broken test from hanging; nothing is being timed."""
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, f"Gave up waiting for {what}."
        time.sleep(0.2)
    return result


@contextmanager
def running(command, env, log, cwd=None):
    with open(log, "ab") as output:
        process = subprocess.Popen(command, env=env, stdout=output, stderr=subprocess.STDOUT, cwd=cwd)
    try:
        yield process
    finally:
        process.send_signal(signal.SIGTERM)
        try:
            process.wait(60)
        except subprocess.TimeoutExpired:
            process.kill()
            raise


@contextmanager
def running_demo(data_dir, command=HOLDLINE, **extra):
    data_dir = Path(data_dir)
    data_dir.mkdir(parents=True, exist_ok=True)
    ready, log = data_dir / "demo.json", data_dir / "demo.log"
    ready.unlink(missing_ok=True)
    with running(
        [*command, "demo", "--port", "0"], environment(data_dir, **extra), log, cwd=data_dir
    ) as process:
        wait_until(lambda: ready.exists() or process.poll() is not None, "the demo to start", 900)
        assert process.poll() is None, log.read_text()
        yield json.loads(ready.read_text())
    assert process.returncode == 0, log.read_text()


def api(details, key="api_key"):
    headers = {"Authorization": f"Bearer {details[key]}"}
    return httpx.Client(base_url=f"{details['url']}/api/v1/", headers=headers, timeout=60, trust_env=False)


def run_batch(client, targets, probes, **options):
    """Plan, confirm and wait through the API; returns the result rows."""
    planned = client.post(
        "batches/", json={"simulated": True, "targets": targets, "probes": probes, **options}
    )
    assert planned.status_code == 201, planned.text
    batch = f"batches/{planned.json()['id']}/"
    assert client.post(f"{batch}confirm/", json={"confirm": True}).is_success
    wait_until(lambda: client.get(batch).json()["state"] == "finished", "the batch to finish")
    rows, page = [], f"{batch}results/"
    while page:
        reply = client.get(page).json()
        rows, page = rows + reply["results"], reply["next"]
    return rows
