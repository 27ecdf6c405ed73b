"""The commands in compose.yaml, on PostgreSQL and Redis."""

import json
import shutil

import httpx
import pytest

from gate.hearing.applying import NO_VALUE
from rehearsal.standin import StandIn
from tests.processes import run_batch
from tests.stack import Stack, homes
from tests.world import BED

pytestmark = pytest.mark.services

READ_BACK = """
from django_scopes import scopes_disabled
from calls.dialling.settling import preview_judgement
from calls.models import Call
with scopes_disabled():
    print(*(preview_judgement(call=call).fields["bed_available"].value for call in Call.objects.all()))
"""


@pytest.fixture(scope="module")
def production():
    with (
        StandIn(call_seconds=(1, 2)) as stand_in,
        Stack(stand_in, workers=1, HOLDLINE_READER="model") as stack,
    ):
        targets = homes(3)
        for target in targets:
            stand_in.set_other_end(target["phone"], "always_yes")
        [client] = stack.hospitals(1)
        with client:
            yield stack, stand_in, run_batch(client, targets, [BED], simulated=False)


def test_real_workers_ring_once_and_judge_with_the_model(production):
    _, stand_in, rows = production

    assert [row["fields"]["bed_available"]["value"] for row in rows] == ["yes"] * 3
    assert list(stand_in.dials.values()) == [1, 1, 1]


def test_the_operator_sees_the_calls_in_metrics_and_logs(production):
    stack, _, _ = production

    scraped = httpx.get(
        f"{stack.url}/metrics", headers={"Authorization": "Bearer metrics-token"}, trust_env=False
    )
    lines = [json.loads(line) for line in stack.log.read_text().splitlines() if line.startswith("{")]

    assert 'holdline_calls_last_hour{mode="live",outcome="answered"} 3.0' in scraped.text
    assert sum(line["message"] == "CALL-E took a call" for line in lines) == 3


def test_a_backup_restores_with_its_trail_and_its_encrypted_transcripts(production):
    stack, _, _ = production
    assert shutil.which("pg_dump"), "PostgreSQL's client programs must be on PATH."
    restored = f"{stack.database}_restored"
    stack.on_server(f"CREATE DATABASE {restored}")
    try:
        url = stack.database_url.replace(stack.database, restored)
        stack.back_up()
        stack.run("pg_restore", "--no-owner", f"--dbname={url}", "holdline.dump")

        stack.run("holdline", "migrate", "--check", DATABASE_URL=url)
        stack.run("holdline", "verify_trail", DATABASE_URL=url)
        answers = stack.run("holdline", "shell", "-v", "0", "-c", READ_BACK, DATABASE_URL=url)
    finally:
        stack.on_server(f"DROP DATABASE {restored} WITH (FORCE)")

    assert answers.split() == ["yes"] * 3


@pytest.mark.hearing
def test_the_hearing_worker_withholds_a_mishearing(production):
    stack, stand_in, _ = production
    [client], targets = stack.hospitals(1), homes(7)[3:]
    for target, other_end in zip(targets, ("misheard", *["always_yes"] * 3), strict=True):
        stand_in.set_other_end(target["phone"], other_end)
    stack.query("UPDATE calls_callingrules SET second_hearing = 'again' RETURNING id")
    stack.start("hearing")

    # A question that "Yes, without a referral" plainly answers, or the judge would withhold it first.
    probe = {"name": "new", "type": "yes_no", "question": "Are you taking new patients?"}
    with client:
        fields = [row["fields"]["new"] for row in run_batch(client, targets, [probe], simulated=False)]

    assert [field["reason"] for field in fields] == ["misheard", *["confirmed"] * 3]
    # The line's noise varies, and in one reply of five the recogniser loses a word. But it listens to each.
    assert "twice" in [field["heard"] for field in fields]
    assert all(field["heard"] == "twice" or field["hearing_note"] == NO_VALUE for field in fields[1:])
    assert "referral" not in stack.log.read_text()
