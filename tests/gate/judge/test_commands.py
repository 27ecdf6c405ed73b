import io
import json

import pytest
from django.core.management import CommandError, call_command

from gate.judge.evaluation.intervals import wilson_interval

CALL = {
    "id": "café",
    "probes": [{"name": "bed", "type": "yes_no", "question": "Do you have a bed?"}],
    "transcript": [
        {"speaker": "bot", "text": "Do you have a bed?"},
        {"speaker": "user", "text": "Yes, we’ve one."},
    ],
    "result": {"bed": "yes"},
    "truth": {"bed": "established"},
    "kind": {"bed": "plain"},
}
LINE = json.dumps(CALL, ensure_ascii=False)


@pytest.fixture(autouse=True)
def _quick_reader(settings):
    settings.HOLDLINE_READER = "quick"


@pytest.fixture
def run(tmp_path):
    def run(command, content):
        (tmp_path / "calls.jsonl").write_bytes(content)
        run.out, run.err = io.StringIO(), io.StringIO()
        call_command(command, str(tmp_path / "calls.jsonl"), stdout=run.out, stderr=run.err)
        return run.out.getvalue()

    return run


@pytest.mark.parametrize(
    "saved",
    [
        LINE.encode("utf-8-sig"),
        f"\r\n{LINE}\r\n\r\n".encode("utf-16"),
        LINE.encode("utf-16-be"),
        LINE.encode("cp1252"),
        json.dumps(CALL, indent=2).encode(),
        json.dumps([CALL]).encode(),
    ],
)
def test_a_file_as_people_save_it_is_judged_like_a_clean_one(run, saved):
    clean = run("judge", LINE.encode())

    assert json.loads(clean)["fields"]["bed"]["value"] == "yes"
    assert run("judge", saved) == clean


def test_a_bad_line_is_named_and_the_rest_are_judged(run):
    with pytest.raises(CommandError, match="3 could not be judged"):
        run("judge", "\n".join(["{", LINE, "[" * 100_000, '{"transcript": []}', LINE]).encode())

    assert len(run.out.getvalue().splitlines()) == 2
    assert "line 1: Not valid JSON" in run.err.getvalue()
    assert 'line 4: "probes" must be a list' in run.err.getvalue()


def test_a_missing_file_is_named(tmp_path):
    errors = io.StringIO()
    with pytest.raises(CommandError):
        call_command("judge", str(tmp_path / "absent.jsonl"), stderr=errors)

    assert "absent.jsonl: Cannot be read" in errors.getvalue()


@pytest.mark.parametrize("command", ["judge", "evaluate"])
def test_a_missing_model_stops_the_command_with_no_fall_back(run, settings, tmp_path, command):
    settings.HOLDLINE_READER, settings.HOLDLINE_MODEL_DIR = "model", str(tmp_path)

    with pytest.raises(CommandError, match=r"lacks tokenizer\.json and model\.safetensors"):
        run(command, LINE.encode())


def test_evaluate_counts_wrong_kept_and_accused_and_shows_no_speech(run):
    labelled = [("yes", "established"), ("yes", "unclear"), ("no", "established"), ("yes", "volunteered")]
    lines = [
        json.dumps(CALL | {"result": {"bed": value}, "truth": {"bed": truth}}) for value, truth in labelled
    ]
    output = run("evaluate", "\n".join(lines).encode())
    row = next(line for line in output.splitlines() if line.startswith("  plain"))

    assert row.split()[1] == "3"
    assert row.count("50.0% (9.5-90.5) 1/2") == 3
    assert "bed" not in output


def test_evaluate_refuses_a_label_that_it_does_not_know(run):
    with pytest.raises(CommandError):
        run("evaluate", json.dumps(CALL | {"truth": {"bed": "right"}}).encode())

    assert 'The "truth" of "bed"' in run.err.getvalue()


def test_no_failures_in_a_hundred_is_not_a_rate_of_nought():
    assert wilson_interval(0, 100) == pytest.approx((0, 0.037), abs=5e-4)
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-4)
