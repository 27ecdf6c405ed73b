import json
import re
import socket
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from calls.models import Batch
from gate.question_sets.built_in import built_in_sets
from rehearsal import live
from rehearsal.callee.persona import bundled
from rehearsal.grading.row import BUNDLED, read_rows
from tests.rehearsal.samples import PHONE, SCHEMA, TASK

SECRET = "a-secret-for-the-tests"
OWN_PERSONA = """
name: night_porter
facts:
  - {about: bed, type: yes_no, value: no, say: "No, we don't."}
"""


def rehearse(*arguments, out=None):
    out = out or StringIO()
    call_command("rehearse", *map(str, arguments), stdout=out)
    return out.getvalue()


@pytest.fixture
def own_task(tmp_path):
    def write(task=TASK, schema=SCHEMA):
        (tmp_path / "task.txt").write_text(task)
        (tmp_path / "schema.json").write_text(json.dumps(schema))
        return "--task", tmp_path / "task.txt", "--schema", tmp_path / "schema.json"

    return write


@pytest.mark.parametrize("name", built_in_sets())
def test_every_built_in_set_plans_without_an_error_or_a_gap_in_its_task(name):
    output = rehearse("plan", "--set", name)

    assert "Nothing was dialled" in output
    assert "does not tell" not in output


def test_a_runs_failures_are_listed_once_each_under_their_question_with_a_remedy():
    output = rehearse("run", "--set", "pharmacy-stock")
    sections = dict(re.findall(r"^== ([^\n]*)\n(.*?)(?=^== |\Z)", output, re.M | re.S))

    assert output.count("\nFAIL  ") == int(re.search(r"(\d+) failed", output)[1])
    for title, words in sections.items():
        assert title.endswith(f"({words.count('FAIL  ')})")
        assert ("What to do: " in words) != title.startswith(("Slips", "Planted"))
    assert any("?" in title for title in sections)
    assert [title[:7] for title, words in sections.items() if "misheard  returned" in words] == ["Planted"]


def test_a_plan_names_what_a_task_forgets(own_task):
    out = StringIO()
    with pytest.raises(CommandError, match="Nothing was dialled"):
        rehearse("plan", *own_task("Ask: Do you have a nursing bed free today?"), out=out)

    assert "Error: Nothing in the task asks for hours" in out.getvalue()
    assert "Error: The task does not have the agent say first that it is an AI" in out.getvalue()
    assert "Warning: The task does not tell the agent to read back" in out.getvalue()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["plan"], "Give either --set"),
        (["plan", "--set", "nowhere"], "neither a file nor a question set"),
        (["run", "--set", "care-home-beds", "--slot", "colour=red"], "care_type, funding"),
        (["run", "--set", "care-home-beds", "--slot", "care_type="], "need a value for {care_type}"),
        (["run", "--set", "care-home-beds", "--persona", "nobody"], "nobody is not a persona"),
        (["replay", "missing.jsonl"], "missing.jsonl cannot be read"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        rehearse(*arguments)


def test_a_schema_that_the_provider_would_refuse_is_refused(own_task):
    with pytest.raises(CommandError, match="additionalProperties"):
        rehearse("plan", *own_task(schema={"type": "object"}))


def test_a_run_meets_every_persona_and_says_that_its_agent_is_simulated(own_task):
    output = rehearse("run", *own_task())

    assert [line.split()[0] for line in output.splitlines()[1:14]] == list(bundled())
    assert "Yes, without a referral." in output
    assert "not how the real agent does" in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_team_can_write_its_own_persona(tmp_path, encoding):
    (tmp_path / "porter.yaml").write_text(OWN_PERSONA, encoding, newline="\r\n")

    output = rehearse("run", "--set", "care-home-beds", "--persona", tmp_path, "--all")

    assert "PASS  night_porter  returned:bed_available\n  Holdline returned “no”" in output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: a\nfacts: [", "not valid YAML"),
        ("name: a\nplanetd: []", "planetd"),
        ("name: a\nplanted: [{label: x, do: dance, say: hi}]", "planted.0.do"),
        ("#" * 200_000, "over the limit"),
    ],
    ids=range(4),
)
def test_a_bad_persona_is_told_where(tmp_path, text, message):
    (tmp_path / "bad.yaml").write_text(text)

    with pytest.raises(CommandError, match=message):
        rehearse("run", "--set", "care-home-beds", "--persona", tmp_path / "bad.yaml")


def test_the_bundled_rows_cover_every_persona_and_have_not_regressed():
    assert [row.persona for row in read_rows(BUNDLED)] == list(bundled().values())
    assert "No regression" in rehearse("replay")


def test_a_replay_judges_afresh_and_fails_on_a_regression(tmp_path):
    saved, out = tmp_path / "rows.jsonl", StringIO()
    rehearse("run", "--set", "care-home-beds", "--persona", "confirms", "--save", saved)
    assert "No regression" in rehearse("replay", saved)
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"transcript": []}))

    with pytest.raises(CommandError, match="no longer do"):
        rehearse("replay", saved, out=out)
    assert re.search(r"REGRESSION.*confirms  kept:bed_available", out.getvalue())


@pytest.mark.parametrize(("text", "message"), [("\n", "holds no rows"), ("{}", "line 1, is not a saved row")])
def test_a_replay_of_nothing_is_no_pass(tmp_path, text, message):
    (tmp_path / "rows.jsonl").write_text(text)

    with pytest.raises(CommandError, match=message):
        rehearse("replay", tmp_path / "rows.jsonl")


@pytest.fixture
def ring_own_line(request, engine, stand_in, settings, monkeypatch):
    """Runs `rehearse live` with the stand-in as CALL-E, and its agent put through to the persona endpoint."""
    request.getfixturevalue("live")
    settings.HOLDLINE_OWN_LINES, settings.HOLDLINE_PERSONA_SECRET = [PHONE], SECRET
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    stand_in.connect(PHONE, f"http://127.0.0.1:{port}/v1", SECRET)
    wait_for = live.wait_for
    monkeypatch.setattr(live, "wait_for", lambda batch, by: wait_for(engine.finish(batch), by=by))
    return lambda *more, to=PHONE: rehearse(
        "live", "--set", "care-home-beds", "--to", to, "--port", port, *more
    )


def test_a_live_rehearsal_rings_within_its_budget_and_grades_by_the_personas_own_record(
    ring_own_line, stand_in, hospital, clock, tmp_path
):
    clock.shift(13 * 3600)  # Out of hours: the team's own line keeps neither hours nor cooldowns.
    personas = [f"--persona={name}" for name in ("fishes", "menu", "misheard", "holds")]

    output = ring_own_line("--max-calls", 3, "--yes", "--all", "--save", tmp_path / "rows.jsonl", *personas)

    assert stand_in.dials == {PHONE: 3}
    assert "not played: holds" in output
    assert "PASS  fishes  given_away" in output
    assert "PASS  menu  planted" in output
    assert "PASS  menu  returned:care_level" in output
    assert "NOT SHOWN  misheard  planted" in output
    assert "No regression" in rehearse("replay", tmp_path / "rows.jsonl")
    with hospital.scope():
        assert Batch.objects.filter(simulated=False, confirmed_at__isnull=False).count() == 3


def test_a_live_rehearsal_needs_a_yes_and_a_line_that_the_team_owns(ring_own_line, stand_in):
    with pytest.raises(CommandError, match="Add --yes"):
        ring_own_line("--max-calls", 1)
    with pytest.raises(CommandError, match="not in HOLDLINE_OWN_LINES"):
        ring_own_line("--max-calls", 1, "--yes", to="+442079460002")

    assert stand_in.requests == []


def test_a_live_rehearsal_stops_when_something_else_answers(ring_own_line, stand_in):
    stand_in.set_other_end(PHONE, "always_yes")

    with pytest.raises(CommandError, match="heard 0 calls"):
        ring_own_line("--max-calls", 5, "--yes")
    assert stand_in.dials == {PHONE: 1}


def test_a_call_that_no_worker_starts_is_cancelled(scoped, engine, monkeypatch):
    monkeypatch.setattr(live, "START_SECONDS", -1)
    batch = scoped.start()

    with pytest.raises(live.Refused, match="Is Holdline running"):
        live.wait_for(batch, by=scoped.actor())
    assert Batch.objects.get().state == "cancelled"
