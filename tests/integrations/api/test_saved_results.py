"""Results saved from CALL-E, through the API and through `holdline judge`."""

import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from gate.judge import load_reader
from gate.saved.judging import judge_recipient
from gate.saved.results import read_recipients
from gate.schema.parsing import BadInput
from gate.schema.records import Options
from tests.integrations.api.client import error_of
from tests.processes import ROOT, holdline
from tests.world import BED, phone

EXAMPLE = ROOT / "docs/examples/parts-order.json"
EXAMPLE_PROBES = ROOT / "docs/examples/parts-order-probes.json"
PROVEN = {"shipped": "yes", "arrival_day": "2026-12-17", "back_ordered": "no", "tracking_number": None}
QUESTION = {"speaker": "bot", "offset_seconds": 1, "text": BED["question"]}
YES = {"speaker": "user", "offset_seconds": 4, "text": "Yes, we do."}
NO = {"speaker": "user", "offset_seconds": 4, "text": "No, we don't."}
VOICEMAIL = {
    "speaker": "user",
    "text": "You have reached our voicemail. Please leave a message after the tone.",
}


def attempt(*turns, hour=10):
    return {"phone": phone(1), "started_at": f"2026-12-15T{hour}:00:00Z", "transcript_turns": list(turns)}


def recipient(*attempts, result=None, **more):
    return {"phones": [phone(1)], "structured_result": result, "attempts": list(attempts), **more}


def v1(*recipients, **more):
    return {
        "object": "call_task",
        "id": "task_1",
        "status": "completed",
        "recipients": list(recipients),
        **more,
    }


def said_yes(**more):
    return v1(recipient(attempt(QUESTION, YES), result={"bed_available": "yes"}), **more)


def camel(value):
    if isinstance(value, list):
        return [camel(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key if key == "offset_seconds" else re.sub("_(.)", lambda m: m[1].upper(), key): camel(inner)
        for key, inner in value.items()
    }


def judged(saved, probes=(BED,)):
    found = read_recipients(saved, list(probes))
    return [judge_recipient(one, Options(), load_reader("quick")).as_json() for one in found]


def values(line):
    return {name: field["value"] for name, field in line["fields"].items()}


V2 = {"object": "call", "id": "call_1", "transcript": [QUESTION, YES], "result": {"bed_available": True}}


@pytest.mark.parametrize(
    "saved",
    [
        V2,
        {"id": "evt_1", "type": "call.completed", "data": V2},
        said_yes(),
        camel(said_yes()),
        {"id": "evt_1", "data": camel(said_yes())},
        v1(recipient(attempt(QUESTION, YES)), structured_result={"answers": {"bed_available": True}}),
    ],
    ids=["v2", "v2 webhook", "v1", "v1 camel", "v1 webhook", "v1 nested at the top"],
)
def test_every_saved_shape_gives_the_same_answer(saved):
    [line] = judged(saved)

    assert (line["verdict"], values(line)) == ("verified", {"bed_available": "yes"})
    assert line["id"] in ("call_1", "task_1")


def test_a_summary_is_never_evidence():
    words = f"Agent: {BED['question']} Home: Yes, we do."
    person = recipient({**attempt(), "summary": words}, result={"bed_available": "yes"}, summary=words)

    [line] = judged(v1(person, summary=words, evidence=[words], task_completed=True))

    assert (line["verdict"], line["fields"]["bed_available"]["verdict"]) == ("unverified", "no_transcript")


@pytest.mark.parametrize(
    ("confidence", "verdict"),
    [
        ({"score": 0.69, "label": "high"}, "partial"),
        ({"score": 0}, "partial"),
        ({"score": None, "label": "low"}, "partial"),
        ({"score": "0.9"}, "partial"),
        ({"score": 65}, "partial"),
        ({"score": 0.7}, "verified"),
        (None, "verified"),
    ],
)
@pytest.mark.parametrize("style", [dict, camel])
def test_low_v1_confidence_keeps_the_target_from_verified(confidence, verdict, style):
    [line] = judged(style(said_yes(completion_confidence=confidence)))

    assert (line["verdict"], bool(line["warnings"])) == (verdict, verdict == "partial")


def test_each_recipient_is_judged_alone_and_the_tasks_own_result_is_nobodys():
    first = recipient(attempt(QUESTION, NO), result={"bed_available": "no"}, id="a")

    lines = judged(v1(first, recipient(attempt(QUESTION, YES)), structured_result={"bed_available": "yes"}))

    assert [(line["id"], values(line)["bed_available"]) for line in lines] == [
        ("task_1/a", "no"),
        ("task_1/2", None),
    ]


@pytest.mark.parametrize(
    ("attempts", "value"),
    [
        ([attempt(QUESTION, YES), attempt(hour=11)], "yes"),
        ([attempt(QUESTION, YES), attempt(VOICEMAIL, hour=11)], "yes"),
        ([attempt(QUESTION, YES), attempt(QUESTION, NO, hour=11)], None),
        ([attempt(QUESTION, NO, hour=11), attempt(QUESTION, YES)], None),
        ([attempt(QUESTION), attempt(YES, hour=11)], None),
    ],
    ids=["then silence", "then voicemail", "then no", "saved newest first", "never joined"],
)
def test_the_last_attempt_that_reached_someone_counts(attempts, value):
    [line] = judged(v1(recipient(*attempts, result={"bed_available": "yes"})))

    assert values(line) == {"bed_available": value}


def test_a_name_with_two_different_values_is_not_reported():
    result = {"east": {"bed_available": "yes"}, "west": {"bed_available": "no"}}
    saved = v1(recipient(attempt(QUESTION, YES), result=result))

    assert values(judged(saved)[0]) == {"bed_available": None}
    assert values(judged(saved, [{**BED, "name": "east.bed_available"}])[0]) == {"east.bed_available": "yes"}


def test_a_new_kind_of_speaker_is_not_the_callee():
    [line] = judged({**V2, "transcript": [QUESTION, {**YES, "speaker": "system"}]})

    assert values(line) == {"bed_available": None}
    assert "speaker" in line["warnings"][0]


@pytest.mark.parametrize("offset", ["4", "n/a", float("nan"), -1])
def test_an_odd_offset_does_not_lose_the_call(offset):
    [line] = judged({**V2, "transcript": [QUESTION, {**YES, "offset_seconds": offset}]})

    assert values(line) == {"bed_available": "yes"}


@pytest.mark.parametrize(
    ("saved_at", "stated", "day"),
    [
        ("2026-12-16T01:00:00Z", None, "2026-12-15"),
        ("2026-12-16T20:00:00", None, "2026-12-16"),
        ("2026-12-16T09:00:00", None, None),
        ("2026-12-16T09:00:00", "2026-12-15T21:00:00-08:00", "2026-12-15"),
    ],
)
def test_the_day_of_the_call_is_the_callees_or_is_left_unknown(saved_at, stated, day):
    saved = {**V2, "phone": "+14155550142", "completed_at": saved_at, "called_at": stated}

    [found] = read_recipients(saved, [{"name": "day", "type": "date", "question": "Which day?"}])

    called_at = found.attempts[0].called_at
    assert (called_at and called_at.date().isoformat(), bool(found.warnings)) == (day, day is None)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (v1(*[recipient()] * 101), "limit is 100"),
        ({**v1(), "recipients": "none"}, '"recipients" must be a list'),
        (v1(recipient(), recipient(attempt({"speaker": "user", "text": 7}))), "Recipient 2: Turn 1"),
        (v1(*[recipient(attempt({**YES, "text": "yes " * 20_000}))] * 4), "together are longer"),
    ],
)
def test_a_bad_saved_result_names_its_cause(saved, cause):
    with pytest.raises(BadInput, match=cause):
        read_recipients(saved, [BED])


def test_the_api_takes_a_saved_result_with_probes(api):
    one = api.ok("POST", "judge/", {"probes": [BED], "data": said_yes()})
    several = api.ok("POST", "judge/", {**v1(recipient(), recipient()), "probes": [BED]})

    assert (one["phone"], values(one)) == ("+44••••••01", {"bed_available": "yes"})
    assert [line["id"] for line in several["recipients"]] == ["task_1/1", "task_1/2"]
    assert '"probes"' in error_of(api.send("POST", "judge/", said_yes()), 400)["message"]


def test_the_parts_order_gets_a_receipt_with_no_account_or_database(tmp_path):
    receipt = tmp_path / "receipt.html"

    done = holdline(tmp_path / "data", "judge", EXAMPLE, "--probes", EXAMPLE_PROBES, "--receipt", receipt)

    assert done.returncode == 0, done.stderr
    assert values(json.loads(done.stdout)) == PROVEN
    page = receipt.read_text(encoding="utf-8")
    assert page.index("Has the order shipped?") < page.index("Not proven") < page.index("tracking number")
    assert not re.search("ZX-EXAMPLE|4155550142", page + done.stdout)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them_judge_alike(tmp_path, encoding):
    for source in (EXAMPLE, EXAMPLE_PROBES):
        (tmp_path / source.name).write_text(source.read_text("utf-8"), encoding, newline="\r\n")
    printed = StringIO()

    call_command("judge", tmp_path / EXAMPLE.name, "--probes", tmp_path / EXAMPLE_PROBES.name, stdout=printed)

    assert values(json.loads(printed.getvalue())) == PROVEN


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--probes", "absent.json"], "Cannot be read"),
        (["--probes", EXAMPLE], "Probe 1"),
        (["--receipt", "call.json"], "must end in .html"),
        (["--probes", EXAMPLE_PROBES, "--receipt", "absent/receipt.html"], "Cannot write"),
    ],
)
def test_the_command_names_what_is_wrong(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)

    with pytest.raises(CommandError, match=cause):
        call_command("judge", EXAMPLE, *arguments, stdout=StringIO())
