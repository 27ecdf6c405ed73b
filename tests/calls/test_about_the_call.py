"""What the other end says about the call itself: who they are, when to ring back, and never to ring."""

import json
from datetime import timedelta
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone
from safetensors.numpy import save_file

from calls.dialling import settling
from calls.dialling.stored import stored_reply
from calls.models import Call, DoNotCall, Outcome, State
from calls.policy import do_not_call
from calls.reporting.exports import export_batch
from calls.reporting.receipts import receipt_html
from gate import judge
from gate.judge.reader.quick_reader import QuickReader
from gate.judge.reader.reading import load_reader
from gate.judge.transcript.remarks import About, Remark
from gate.models import Judgement
from gate.schema.parsing import MAX_TRANSCRIPT, MAX_TURNS, readable_turns
from gate.schema.records import Turn
from gate.verdicts.judging import reader
from holdline_site.terminal import result_lines
from integrations.mcp.shapes import Result
from organisations.encryption import encrypt
from tests.calls.views.helpers import url, words
from tests.integrations.api.client import Api
from tests.world import BED, FUNDING, phone

pytestmark = pytest.mark.usefixtures("clock")

OWN_AI = "Hello, I'm Ava, the home's AI."
STOP = "Lose this number, will you."
STOCK_STOP = "Please don't call this number again."
VOICEMAIL = "Please leave a message after the tone, or try us {}."
MEANINGS = {
    OWN_AI: About.ASSISTANT,
    STOP: About.DO_NOT_CALL,
    "at three o'clock": About.CALL_BACK,
    "in 1 minute": About.CALL_BACK,
    "on the 1st of March": About.CALL_BACK,
}
RING_BACK = "Asked us to ring back at 15:00 GMT, Tue 12 Jan 2027."


class Listener(QuickReader):
    def listen(self, lines):
        return [
            Remark(about, line.index, said)
            for line in lines
            for said, about in MEANINGS.items()
            if said in line.text
        ]


@pytest.fixture(autouse=True)
def _listening(monkeypatch, settings):
    settings.HOLDLINE_READER = "listener"
    monkeypatch.setattr(
        judge, "load_reader", lambda kind, *_: QuickReader() if kind == "quick" else Listener()
    )


@pytest.fixture
def api(hospital, engine):
    return Api(hospital, engine)


def turns(*texts):
    """They speak first."""
    return [{"speaker": "bot" if at % 2 else "user", "text": text} for at, text in enumerate(texts)]


@pytest.fixture
def ended(scoped, engine, stand_in):
    """Gives a call that has ended with this transcript, and is yet to be judged."""

    def end(transcript, probes=(FUNDING,), **options):
        stand_in.set_other_end(phone(1), "always_yes")
        scoped.start(1, probes, **options)
        while Call.objects.get().state != State.ENDED:
            engine.step() if engine.messages else engine.sweep()
        engine.messages.clear()
        reply = stored_reply(Call.objects.get()) | {"transcript": transcript}
        Call.objects.update(encrypted_result=encrypt(json.dumps(reply)))
        return Call.objects.get()

    return end


def judged(call):
    settling.judge_call(call.pk)
    call.refresh_from_db()
    return call


def test_an_answer_from_the_places_own_ai_is_marked_wherever_it_is_shown(scoped, ended, api):
    call = judged(ended(turns(OWN_AI, FUNDING["question"], "Yes, we do.")))
    reused, browser = scoped.start(1, [FUNDING]), scoped.client()

    assert api.ok("GET", f"calls/{call.pk}/")["judgement"]["answered_by"] == "assistant"
    assert api.ok("GET", "facts/?simulated=true")["results"][0]["by_assistant"] is True
    for page in (url("place", call.target), reverse("ledger:known")):
        assert "by the place's own AI" in words(browser.get(f"{page}?rehearsal=1"))
    for batch, source in ((call.batch, "call"), (reused, "ledger")):
        [row] = api.ok("GET", f"batches/{batch.pk}/results/")["results"]
        answer = Result.of(row).fields["takes_funding"]
        assert (answer.value, answer.source, answer.by_assistant) == ("yes", source, True)
        for text in (
            words(browser.get(url("batch", batch))),
            words(browser.get(url("answer", batch, row["id"], 1))),
            export_batch(batch=batch, kind="csv", by=scoped.actor()).content.decode(),
            receipt_html(batch=batch, by=scoped.actor()),
        ):
            assert "s own AI" in text
        assert "[their AI]" in " ".join(result_lines(batch))


def test_a_persons_answer_is_not_marked_and_an_older_judgement_names_nobody(scoped, ended, api):
    call = judged(ended(turns("Hello?", FUNDING["question"], "Yes, we do.")))
    [row] = api.ok("GET", f"batches/{call.batch_id}/results/")["results"]

    assert (row["fields"]["takes_funding"]["by_assistant"], row["call_back_at"]) == (False, None)
    assert "own AI" not in words(scoped.client().get(url("batch", call.batch)))
    assert call.judgement.answered_by == "person"
    Judgement.objects.update(answered_by="")
    assert api.ok("GET", f"calls/{call.pk}/")["judgement"]["answered_by"] is None


def test_a_time_to_ring_back_is_shown_and_dials_nothing(scoped, ended, api, engine, stand_in, clock):
    call = judged(ended(turns("Hello?", FUNDING["question"], "Try at three o'clock."), retry_no_answers=True))
    settling.judge_again(call=call, by=scoped.actor())
    shown = api.ok("GET", f"calls/{call.pk}/")
    [row] = api.ok("GET", f"batches/{call.batch_id}/results/")["results"]

    assert (shown["detail"], shown["judgement"]["call_back_at"]) == (RING_BACK, "2027-01-12T15:00:00Z")
    assert Result.of(row).call_back_at == "2027-01-12T15:00:00+00:00"
    pages = url("batch", call.batch), url("answer", call.batch, row["id"], 1), url("place", call.target)
    for page in pages:
        assert words(scoped.client().get(f"{page}?rehearsal=1")).count(RING_BACK) == 1
    clock.shift(timedelta(hours=6))
    engine.tick()
    assert stand_in.dials == {phone(1): 1}


def test_a_second_attempt_waits_for_the_time_that_they_named(ended, engine, stand_in, clock):
    call = judged(ended(turns(VOICEMAIL.format("at three o'clock")), retry_no_answers=True))

    assert RING_BACK in Call.objects.get(attempt=2).detail
    clock.move_to(call.judgement.call_back_at - timedelta(minutes=1))
    engine.tick()
    assert stand_in.dials == {phone(1): 1}
    engine.finish(call.batch, clock, seconds=30)
    assert stand_in.dials == {phone(1): 2}


def test_a_named_time_never_shortens_the_cooldown(ended, live):
    judged(ended(turns(VOICEMAIL.format("in 1 minute")), retry_no_answers=True, simulated=False))

    assert Call.objects.get(attempt=2).due_at > timezone.now() + timedelta(minutes=59)


def test_a_search_does_not_wait_weeks_for_a_second_attempt(ended):
    call = judged(ended(turns(VOICEMAIL.format("on the 1st of March")), retry_no_answers=True))

    assert (Call.objects.count(), call.batch.rows.get().done) == (1, True)
    assert "1 Mar 2027" in call.detail


@pytest.mark.parametrize(
    "filler",
    [["Hello?"] * (MAX_TURNS + 2), ["la " * MAX_TRANSCRIPT, "Hello?", "Hi.", "Hello?"]],
    ids=range(2),
)
def test_a_request_is_heeded_in_a_call_past_the_limits(ended, filler):
    call = judged(ended(turns(*filler, f"{STOP} And Doris died.")))

    assert (call.outcome, call.judgement) == (Outcome.FAILED, None)
    assert DoNotCall.objects.get(phone=phone(1)).quote == f"{STOP} And [name] died."


@pytest.mark.parametrize("heard_at_first", [True, False])
def test_judging_again_heeds_only_a_request_that_was_missed(scoped, ended, monkeypatch, heard_at_first):
    call = ended(turns("Hello?", FUNDING["question"], STOP))
    with monkeypatch.context() as first:
        if not heard_at_first:
            first.delitem(MEANINGS, STOP)
        judged(call)
    entry = do_not_call.block(phone=phone(1), simulated=True, by=scoped.actor())
    do_not_call.lift(entry=entry, by=scoped.actor())

    settling.judge_again(call=call, by=scoped.actor())

    assert DoNotCall.objects.exists() is not heard_at_first


def test_a_turn_too_long_to_redact_blocks_the_number_without_a_quote(ended):
    judged(ended(turns(STOP + " la" * MAX_TRANSCRIPT)))

    assert DoNotCall.objects.get().quote == ""


def test_a_call_past_the_limits_with_no_request_blocks_nothing(ended):
    assert judged(ended(turns(*["Hello?"] * (MAX_TURNS + 1)))).state == State.DONE
    assert not DoNotCall.objects.exists()


def test_whatever_turns_can_be_read_are():
    given = [
        None,
        {"speaker": "user"},
        {"speaker": [], "text": "Stop\0", "offset_seconds": "x"},
        *turns("Hi"),
    ]

    assert readable_turns(given) == (Turn("unknown", "Stop\ufffd"), Turn("user", "Hi"))
    assert readable_turns("Hi") == ()


@pytest.mark.parametrize(
    ("fatal", "deaths", "quotes"),
    [
        ([(judge, "judge_call")], 8, [f"{STOP} {STOCK_STOP}"]),
        ([(Listener, "listen")], 9, [""]),
        ([(judge, "judge_call"), (judge, "asks_not_to_be_rung")], 10, []),
    ],
)
def test_a_call_that_kills_its_workers_is_listened_to_and_ends(
    ended, clock, monkeypatch, fatal, deaths, quotes
):
    def die(*arguments):
        raise SystemExit

    call = ended(turns(f"{STOP} {STOCK_STOP}"))
    for owner, name in fatal:
        monkeypatch.setattr(owner, name, die)
    for _ in range(deaths):
        with pytest.raises(SystemExit):
            settling.judge_call(call.pk)
        clock.shift(settling.LAST_LEASE)

    assert judged(call).state == State.DONE
    assert [entry.quote for entry in DoNotCall.objects.all()] == quotes


@pytest.mark.parametrize("lease", [12, 90])
def test_a_ten_minute_judgement_is_stored_however_many_workers_begin_it_again(
    ended, clock, monkeypatch, settings, lease
):
    settings.HOLDLINE_LEASE_SECONDS = lease
    call, judge_call = ended(turns("Hello?", FUNDING["question"], "Yes, we do.")), judge.judge_call
    finish = timezone.now() + timedelta(minutes=10)

    def slowly(*arguments):
        while timezone.now() < finish:
            clock.shift(10)
            settling.judge_call(call.pk)  # Another worker, whenever the lease allows.
        return judge_call(*arguments)

    monkeypatch.setattr(judge, "judge_call", slowly)

    assert judged(call).judge_attempts > 1
    assert Judgement.objects.get().fields.get().value == "yes"


@pytest.mark.parametrize(
    ("transcript", "heard"),
    [
        (turns(OWN_AI, BED["question"], "Yes."), ("assistant", None, False)),
        (turns("Hello?", BED["question"], STOP), ("person", None, True)),
        (turns(VOICEMAIL.format("at three o'clock")), ("machine", "2027-01-12T15:00:00+01:00", False)),
        ([], ("nobody", None, False)),
    ],
)
def test_the_command_and_the_api_give_what_was_heard(api, tmp_path, transcript, heard):
    call = {"probes": [BED], "transcript": transcript, "called_at": "2027-01-12T10:00:00+01:00"}
    path, out = tmp_path / "call.json", StringIO()
    path.write_text(json.dumps(call))
    call_command("judge", path, stdout=out)

    for line in (json.loads(out.getvalue()), api.ok("POST", "judge/", call)):
        assert (line["answered_by"], line["call_back_at"], line["do_not_call"]) == heard


@pytest.mark.parametrize("at", range(3))
def test_a_request_on_any_attempt_of_a_saved_result_counts(api, at):
    said = ["Hello?", "Try at three o'clock.", VOICEMAIL.format("later")]
    said[at] += f" {STOP}"
    attempts = [
        {"phone": phone(1), "started_at": f"2027-01-12T1{hour}:00:00Z", "transcript_turns": turns(text)}
        for hour, text in enumerate(said)
    ]
    saved = {
        "object": "call_task",
        "id": "task_1",
        "status": "completed",
        "recipients": [{"attempts": attempts}],
    }

    line = api.ok("POST", "judge/", {"probes": [BED], "data": saved})

    assert (line["do_not_call"], line["call_back_at"]) == (True, None)


def test_a_folder_with_the_older_model_is_not_taken_for_the_new(
    settings, tmp_path, no_names_model, monkeypatch
):
    monkeypatch.setattr(judge, "load_reader", load_reader)
    settings.HOLDLINE_READER = "model"
    settings.HOLDLINE_MODEL_DIR = str(tmp_path)
    (tmp_path / "tokenizer.json").write_text("{}")
    narrower = {"deberta.embeddings.word_embeddings.weight": np.zeros((2, 768), np.float16)}
    save_file(narrower, tmp_path / "model.safetensors")

    with pytest.raises(judge.ModelMissing, match="the one that earlier releases used"):
        judge.load_reader("model", str(tmp_path))
    with pytest.raises(CommandError, match=r"v3-large.*HOLDLINE_MODEL_DIR unset, `holdline fetch_model`"):
        call_command("fetch_model", stdout=StringIO())


def test_a_model_that_will_not_load_leads_to_fetch_model(ended, monkeypatch):
    def damaged(*arguments):
        raise judge.ModelMissing("The files are damaged.")

    call = ended([])
    monkeypatch.setattr(judge, "load_reader", damaged)

    assert "holdline fetch_model" in judged(call).detail
    with pytest.raises(judge.ModelMissing, match=r"damaged\. Run `holdline fetch_model`"):
        reader()


@pytest.mark.parametrize(
    ("said", "name"),
    [
        (["Not now, love. Ring at three o'clock and ask for Sandra."], "Sandra"),
        (["ring at three o'clock and ask for priya", "Thank you.", "bye now"], "Priya"),
        (
            ["Try at three o'clock.", "Who should we ask for?", "Ask for Marek Novak, the manager."],
            "Marek Novak",
        ),
        (["Ask for Sandra at three o'clock. I'm Jan, I only do the desk."], "Sandra"),
        (["Ring at three o'clock, Doris has had a fall."], ""),
    ],
)
def test_a_time_to_ring_back_is_proposed_with_whom_to_ask_for(
    scoped, ended, engine, clock, stand_in, said, name
):
    call = judged(ended(turns("Hello?", FUNDING["question"], *said)))
    browser, row = scoped.client(), call.rows.get()
    today = words(browser.get(reverse("calls:home"))).replace("GMT ", "GMT")
    assert (
        "They said to ring at 12 Jan 2027, 15:00 GMT" + (f", and to ask for {name}." if name else ".")
        in today
    )

    plan = browser.post(url("ask_row_again", call.batch, row), follow=True).context["batch"]

    assert (plan.start_at.hour, plan.ask_for) == (15, name)
    assert (f'the person named "{name}"' in plan.plan["task"]) == bool(name)
    browser.post(url("confirm", plan))
    engine.tick()
    assert stand_in.dials[phone(1)] == 1
    assert "They said to ring" not in words(browser.get(reverse("calls:home")))
    clock.shift(timedelta(hours=5))
    engine.finish(plan)
    assert stand_in.dials[phone(1)] == 2
