"""Each thing CALL-E has been seen to do, against the promise: never ring twice, never lose an answer."""

import json
import time
from types import SimpleNamespace

import httpx
import pytest
from django.test import Client

from calls.dialling import recovery
from calls.models import Call, Pause, State
from calls.planning.batches import cancel_batch, why_held_up
from calls.planning.follow_ups import ask_again
from calls.planning.searches import Place
from calls.policy import accounts, keys, rules
from calls.providers.calle.provider import CallE
from calls.results.rows import results_for
from gate import judge
from organisations.models import AuditEntry
from rehearsal.standin import exchange
from tests.world import phone, places

pytestmark = pytest.mark.usefixtures("scoped", "clock")

PLACED_BUT_REPLY_SPOILED = [
    "reply_lost",
    "garbled_reply",
    "empty_reply",
    "creation_in_progress",
    "html_502_after_dial",
    "internal_error_after_dial",
    "provider_unavailable_after_dial",
]
NOT_PLACED_FOR_NOW = [
    "html_502",
    "request_lost",
    "bare_error",
    "json_redirect",
    "provider_unavailable",
    "internal_error",
    "rate_limit_exceeded",
    "account_concurrency_exceeded",
    "llm_token_budget_exceeded",
    "account_concurrency_unavailable",
    "llm_token_budget_unavailable",
]
SPOILED_READS = [
    "read_not_found",
    "read_html_502",
    "read_internal_error",
    "read_rate_limited",
    "read_garbled",
]
HARMLESS = ["new_status", "new_outcome", "new_fields", "slow_result", "split_utterances", "long_silence"]


@pytest.fixture(autouse=True)
def _everyone_says_yes(stand_in):
    for number in range(1, 6):
        stand_in.set_other_end(phone(number), "always_yes")


@pytest.fixture
def keys_sent(monkeypatch):
    sent, start = [], CallE.start

    def recording(self, body, idempotency_key):
        stored = Call.objects.get(idempotency_key=idempotency_key)
        assert (stored.request_body, stored.open_sends > 0) == (body, True)
        sent.append(idempotency_key)
        return start(self, body, idempotency_key)

    monkeypatch.setattr(CallE, "start", recording)
    return sent


def bed(batch):
    return results_for(batch)[0].answers["bed_available"]


def run_for(engine, clock, seconds, step=5):
    for _ in range(0, seconds, step):
        engine.tick()
        clock.shift(step)
    engine.tick()


@pytest.mark.parametrize("fault", PLACED_BUT_REPLY_SPOILED + NOT_PLACED_FOR_NOW)
def test_a_failed_create_is_resent_with_the_same_key_and_rings_once(
    hospital, engine, stand_in, clock, keys_sent, fault
):
    stand_in.set_fault(fault, times=1)

    batch = engine.finish(hospital.start(), clock)

    assert stand_in.dials == {phone(1): 1}
    assert len(keys_sent) > 1
    assert len(set(keys_sent)) == 1
    assert bed(batch).value == "yes"


def test_a_create_that_times_out_yet_dials_rings_once(hospital, engine, stand_in, clock, settings):
    stand_in.set_fault("create_times_out", times=1, seconds=3)
    settings.HOLDLINE_PROVIDER_TIMEOUT_SECONDS = 1

    batch = engine.finish(hospital.start(), clock)

    assert (stand_in.dials, bed(batch).value) == ({phone(1): 1}, "yes")


@pytest.mark.parametrize("fault", SPOILED_READS + HARMLESS)
def test_the_answer_survives(hospital, engine, stand_in, clock, monkeypatch, fault):
    # A slow result is five seconds late by the test's clock, however fast the machine runs through its turns.
    monkeypatch.setattr(exchange, "time", SimpleNamespace(monotonic=time.time))
    stand_in.set_fault(fault, times=3)

    batch = engine.finish(hospital.start(), clock, seconds=0.5)

    assert (stand_in.dials, bed(batch).value) == ({phone(1): 1}, "yes")


@pytest.mark.parametrize(
    "fault", ["input_incomplete", "unsupported_region", "policy_violation", "invalid_request"]
)
def test_a_rejected_call_names_the_cause_and_the_rest_go_on(
    hospital, engine, stand_in, clock, keys_sent, fault
):
    stand_in.set_fault(fault, phone=phone(1))

    rejected, other = results_for(engine.finish(hospital.start(2), clock))

    assert rejected.row.outcome == "failed"
    assert fault in rejected.answers["bed_available"].explanation
    assert other.row.verdict == "verified"
    assert len(keys_sent) == 2


@pytest.mark.parametrize(
    ("fault", "outcome"),
    [
        ("call_failed", "failed"),
        ("new_error_code", "failed"),
        ("timed_out", "failed"),
        ("declined_without_ringing", "failed"),
        ("success_before_dialling", "failed"),
        ("no_transcript", "failed"),
        ("callee_speech_missing", "failed"),
        ("success_on_voicemail", "voicemail"),
        ("provider_cancels", "cancelled"),
        ("submission_unknown", "unresolved"),
        ("authorization_expired", "unresolved"),
        ("opposite_value", "answered"),
        ("result_unavailable", "answered"),
    ],
)
def test_a_call_that_proves_nothing_returns_nothing(hospital, engine, stand_in, clock, fault, outcome):
    stand_in.set_fault(fault)

    batch = engine.finish(hospital.start(retry_no_answers=outcome != "voicemail"), clock)

    assert (batch.rows.get().outcome, bed(batch).value) == (outcome, None)
    assert len(stand_in.requests) == 1


def test_a_refusal_after_an_unknown_outcome_proves_nothing(hospital, engine, stand_in, clock):
    stand_in.set_fault("reply_lost", times=1)
    batch = hospital.start()
    engine.tick()
    stand_in.set_fault("invalid_request")

    engine.finish(batch, clock)

    assert batch.rows.get().outcome == "unresolved"


def test_a_key_whose_refusal_is_replayed_after_a_top_up_is_replaced_in_the_end(
    hospital, engine, stand_in, clock, keys_sent
):
    stand_in.set_fault("stored_rejection")
    stand_in.set_fault("insufficient_balance", times=1)
    batch = hospital.start()

    for _ in range(5):
        run_for(engine, clock, 60, step=60)
        accounts.resume(by=hospital.actor(), simulated=True)

    assert len(set(keys_sent)) == 2
    assert (stand_in.dials, bed(engine.finish(batch, clock)).value) == ({phone(1): 1}, "yes")


def test_a_line_that_stays_busy_gets_a_notice_and_keeps_its_key(hospital, engine, stand_in, clock, keys_sent):
    stand_in.set_fault("account_concurrency_exceeded")
    batch = hospital.start()
    run_for(engine, clock, 480, step=60)
    assert "CALL-E has had no line free" in why_held_up(batch)[0]

    stand_in.clear_faults()
    engine.finish(batch, clock)

    assert (why_held_up(batch), len(set(keys_sent)), stand_in.dials) == ([], 1, {phone(1): 1})


def test_a_403_with_a_good_key_fails_that_call_alone(live, engine, stand_in, clock):
    stand_in.set_fault("region_forbidden", phone=phone(1))

    refused, other = results_for(engine.finish(live.start(2, simulated=False), clock))

    assert (refused.row.outcome, other.row.verdict) == ("failed", "verified")
    assert "may not be allowed this country" in refused.answers["bed_available"].explanation


def test_a_read_that_is_told_to_wait_does(hospital, engine, stand_in, clock, monkeypatch):
    stand_in.set_fault("queued_long")
    hospital.start()
    engine.tick()
    reads = []

    def busy(client, request):
        reads.append(request.method)
        response = httpx.Response(429, headers={"Retry-After": "120"}, json={}, request=request)
        client.event_hooks["response"][0](response)
        return response

    monkeypatch.setattr(httpx.Client, "send", lambda client, request, **_: busy(client, request))
    run_for(engine, clock, 110, step=10)
    assert reads == ["GET"]
    run_for(engine, clock, 20, step=10)
    assert reads == ["GET", "GET"]


def test_a_live_plan_warns_of_a_foreign_number_outside_north_america(live):
    def warnings(targets):
        return " ".join(live.plan(targets, simulated=False).plan["warnings"])

    assert "foreign number" in warnings(1)
    assert warnings([Place("Example Home", "+12025550101")]) == ""


def test_a_key_that_may_have_dialled_is_never_replaced(hospital, engine, stand_in, clock, keys_sent):
    stand_in.set_fault("reply_lost", times=1)
    batch = hospital.start()
    engine.tick()
    stand_in.set_fault("rate_limit_exceeded", times=8)

    engine.finish(batch, clock, seconds=30)

    assert (len(keys_sent), len(set(keys_sent)), stand_in.dials) == (10, 1, {phone(1): 1})


def test_a_call_queued_for_49_minutes_is_waited_for(hospital, engine, stand_in, clock):
    stand_in.set_fault("queued_long")
    batch = hospital.start()
    run_for(engine, clock, 48 * 60, step=120)
    assert Call.objects.get().state == State.UNDER_WAY

    stand_in.release()

    assert bed(engine.finish(batch, clock)).value == "yes"


def test_a_call_past_its_deadline_frees_the_batch_and_a_late_result_is_still_shown(
    hospital, engine, stand_in, clock
):
    stand_in.set_fault("never_ends")
    batch = engine.finish(hospital.start(retry_no_answers=True), clock, seconds=600)
    assert (batch.state, batch.rows.get().outcome) == ("finished", "unresolved")
    waits = []
    for _ in range(3):
        before = Call.objects.get().due_at
        clock.move_to(before)
        engine.tick()
        waits.append(Call.objects.get().due_at - before)

    stand_in.release()
    run_for(engine, clock, 3600, step=1200)

    assert waits[0] < waits[1] < waits[2]
    assert (bed(batch).value, batch.rows.get().outcome, stand_in.dials) == ("yes", "answered", {phone(1): 1})


def test_only_a_person_who_was_warned_can_ring_an_unresolved_number_again(hospital, engine, stand_in, clock):
    stand_in.set_fault("never_ends")
    batch = engine.finish(hospital.start(), clock, seconds=600)

    unwarned = ask_again(batch=batch, by=hospital.actor(), row_ids=[batch.rows.get().pk])
    warned = ask_again(batch=batch, by=hospital.actor(), ring_unresolved=True)

    assert unwarned.rows.get().reason == hospital.plan().rows.get().reason == "unresolved_call"
    assert warned.plan["ring"] == 1
    assert "rung twice" in warned.plan["warnings"][0]


def test_the_first_final_result_is_kept(hospital, engine, stand_in, clock):
    stand_in.set_fault("finished_reads_running")
    batch = engine.finish(hospital.start(), clock)
    call = Call.objects.get()

    engine.enqueue("check_call", call.organisation_id, call.pk)
    run_for(engine, clock, 20)

    assert (bed(batch).value, Call.objects.get().state) == ("yes", State.DONE)


@pytest.mark.parametrize(
    ("fault", "pause"),
    [("unauthorized", Pause.KEY), ("forbidden", Pause.KEY), ("insufficient_balance", Pause.BALANCE)],
)
def test_an_account_problem_pauses_once_and_resumes_with_the_same_keys(
    live, engine, stand_in, clock, keys_sent, fault, pause
):
    stand_in.set_fault(fault)
    batch = live.start(3, simulated=False)
    run_for(engine, clock, 600, step=60)
    keys = set(map(str, Call.objects.values_list("idempotency_key", flat=True)))
    assert accounts.account_for(live.organisation, simulated=False).pause == pause
    assert (len(keys_sent), AuditEntry.objects.filter(action="calling.paused").count()) == (1, 1)

    stand_in.clear_faults()
    accounts.resume(by=live.actor())
    engine.finish(batch, clock)

    assert set(keys_sent) == keys
    assert stand_in.dials == {phone(1): 1, phone(2): 1, phone(3): 1}


def test_a_long_outage_pauses_and_lifts_itself(live, engine, stand_in, clock, keys_sent):
    stand_in.set_fault("outage")
    batch = live.start(3, simulated=False)
    run_for(engine, clock, 600, step=60)
    assert accounts.account_for(live.organisation, simulated=False).pause == Pause.OUTAGE

    stand_in.clear_faults()
    engine.finish(batch, clock)

    assert accounts.account_for(live.organisation, simulated=False).pause == ""
    assert (len(set(keys_sent)), sum(stand_in.dials.values())) == (3, 3)


def test_one_hospitals_pause_does_not_hold_another(live, outsider, engine, stand_in, clock):
    stand_in.set_fault("unauthorized", key="live-test-key")
    live.start(1, simulated=False)

    assert engine.finish(outsider.start(2), clock).state == "finished"


@pytest.mark.parametrize(("revoked", "outcome"), [(False, "answered"), (True, "unresolved")])
def test_nothing_is_resent_under_another_key(live, engine, stand_in, clock, revoked, outcome):
    stand_in.set_other_end(phone(1), "always_yes")
    stand_in.set_fault("reply_lost", times=1)
    batch = live.start(simulated=False)
    engine.tick()

    keys.set_key(api_key="a-different-account", by=live.actor())
    stand_in.set_fault("unauthorized", key="live-test-key", times=int(revoked))
    engine.finish(batch, clock)

    assert (batch.rows.get().outcome, stand_in.dials) == (outcome, {phone(1): 1})
    assert accounts.account_for(live.organisation, simulated=False).pause == ""


@pytest.mark.parametrize("stop", ["cancel", "stop_all"])
def test_nothing_is_resent_once_calling_is_no_longer_allowed(hospital, engine, stand_in, clock, stop):
    stand_in.set_fault("request_lost", times=1)
    batch = hospital.start()
    engine.tick()

    cancel_batch(batch=batch, by=hospital.actor()) if stop == "cancel" else rules.stop_all(
        by=hospital.actor()
    )
    run_for(engine, clock, 2 * 3600, step=600)

    assert (stand_in.dials, batch.rows.get().outcome) == ({}, "unresolved")


def test_a_worker_that_dies_after_sending_causes_no_second_ring(
    hospital, engine, stand_in, clock, monkeypatch
):
    start = CallE.start

    def start_then_die(*arguments):
        start(*arguments)
        raise SystemExit

    batch = hospital.start()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(CallE, "start", start_then_die)
        engine.tick()

    engine.finish(batch, clock, seconds=20)

    assert (stand_in.dials, bed(batch).value) == ({phone(1): 1}, "yes")


def test_losing_every_message_once_loses_nothing(hospital, engine, stand_in, clock):
    batch = hospital.start(2)
    for _ in range(4):
        engine.messages.clear()
        clock.shift(15)
        engine.sweep()
        for _ in range(len(engine.messages)):
            engine.step()

    assert [result.row.verdict for result in results_for(engine.finish(batch, clock))] == ["verified"] * 2


def test_without_the_model_a_call_waits_unjudged_and_says_so(hospital, engine, clock, monkeypatch):
    def missing(*arguments):
        raise judge.ModelMissing("not here")

    batch = hospital.start()
    with monkeypatch.context() as patch:
        patch.setattr(judge, "load_reader", missing)
        run_for(engine, clock, 3 * 3600, step=600)
        assert (bed(batch).status, Call.objects.get().waiting_for_model) == ("pending", True)
        assert "not installed" in bed(batch).explanation

    assert bed(engine.finish(batch, clock, seconds=30)).value == "yes"


def ring_doorbell(body):
    return Client().post("/hooks/calle/", body, content_type="application/json")


def test_a_webhook_only_makes_us_fetch_the_call(hospital, engine, stand_in):
    stand_in.set_fault("queued_long")
    hospital.start()
    engine.tick()
    forged = {
        "id": Call.objects.get().provider_id,
        "result_status": "available",
        "result": {"bed_available": "no"},
    }

    assert ring_doorbell({"data": forged}).status_code == 204
    engine.drain()
    assert Call.objects.get().state == State.UNDER_WAY

    stand_in.release()
    for _ in range(3):
        ring_doorbell({"data": forged})
    engine.drain()
    assert Call.objects.get().judgement.fields.get().value == "yes"


def hint(provider_id, call):
    return ring_doorbell({"data": {"id": provider_id, "metadata": {"holdline_call": str(call.pk)}}})


@pytest.mark.parametrize(("seconds", "state"), [(0, State.PLACING), (3 * 3600, State.UNRESOLVED)])
def test_a_webhook_finds_a_call_whose_every_reply_was_lost(hospital, engine, stand_in, clock, seconds, state):
    stand_in.set_fault("reply_lost")
    batch = hospital.start()
    engine.drain()
    if seconds:
        run_for(engine, clock, seconds, step=600)
    assert Call.objects.get().state == state

    for _ in range(2):
        hint(*stand_in._api.calls, Call.objects.get())
    engine.drain()

    assert (bed(batch).value, stand_in.dials) == ("yes", {phone(1): 1})


@pytest.mark.parametrize("seconds", [0, 3 * 3600])
@pytest.mark.parametrize(
    "mishap", ["the look fails", "the message is lost", "a wrong one follows", "a restore"]
)
def test_a_webhooks_hint_outlasts_a_mishap(hospital, engine, stand_in, clock, seconds, mishap):
    stand_in.set_fault("reply_lost")
    batch = hospital.start()
    engine.drain()
    run_for(engine, clock, seconds, step=600)

    hint(*stand_in._api.calls, Call.objects.get())
    if mishap == "the look fails":
        stand_in.set_fault("read_internal_error", times=1)
        engine.drain()
    if mishap == "a wrong one follows":
        hint("call_unknown", Call.objects.get())
    if mishap == "a restore":
        recovery.doubt_waiting_calls(by=hospital.actor())
    engine.messages.clear()
    assert not Call.objects.get().provider_id
    run_for(engine, clock, 1200 if seconds else 120, step=60)

    assert (bed(batch).value, stand_in.dials) == ("yes", {phone(1): 1})


def test_a_restored_call_that_reads_as_cancelled_may_have_been_made_again(hospital, engine, stand_in, clock):
    stand_in.set_fault("queued_long")
    batch = hospital.start()
    engine.tick()
    in_the_backup = Call.objects.get()
    rules.stop_all(by=hospital.actor())
    run_for(engine, clock, 10)
    rules.start_again(by=hospital.actor())
    run_for(engine, clock, 60)
    stand_in.release()
    in_the_backup.save()

    recovery.doubt_waiting_calls(by=hospital.actor())
    run_for(engine, clock, 120, step=30)

    assert (batch.rows.get().outcome, stand_in.dials) == ("unresolved", {phone(1): 1})
    assert (Call.objects.get().due_at, hospital.plan().plan["ring"]) == (None, 0)


@pytest.mark.parametrize("reads", ["as it is", "as still going"])
def test_a_webhook_for_a_withdrawn_request_is_not_taken_for_the_next(
    hospital, engine, stand_in, clock, reads
):
    stand_in.set_fault("queued_long", times=1)
    if reads == "as still going":
        stand_in.set_fault("finished_reads_running", times=1)
    hospital.start()
    engine.tick()
    withdrawn = Call.objects.get().provider_id
    rules.stop_all(by=hospital.actor())
    run_for(engine, clock, 10, step=5)
    stand_in.set_fault("reply_lost")
    rules.start_again(by=hospital.actor())
    run_for(engine, clock, 60, step=10)

    for _ in range(2):
        hint(withdrawn, Call.objects.get())
        engine.drain()

    assert Call.objects.values_list("state", "provider_id").get() == (State.PLACING, "")


@pytest.mark.parametrize("named", ["another call", "call_unknown", "../goals"])
def test_a_webhook_cannot_give_a_call_another_calls_answers(hospital, engine, stand_in, named):
    engine.finish(hospital.start())
    another = Call.objects.get().provider_id
    stand_in.set_fault("reply_lost")
    lost = hospital.start(places(1, start=2)).calls.get()
    engine.drain()

    assert hint(another if named == "another call" else named, lost).status_code == 204
    engine.drain()

    lost.refresh_from_db()
    assert (lost.state, lost.provider_id) == (State.PLACING, "")


def test_a_webhook_about_a_call_we_did_not_place_is_ignored(engine):
    assert ring_doorbell({"data": {"id": "call_unknown"}}).status_code == 204
    assert not engine.messages


@pytest.mark.parametrize(
    "body",
    ["", "<html>", "[]", '{"data": 1}', json.dumps({"data": {"id": "\0"}}), "[" * 50_000],
    ids=range(6),
)
def test_a_malformed_webhook_is_a_400(engine, body):
    assert ring_doorbell(body).status_code == 400


def test_one_rejected_resend_does_not_lose_a_call_that_rang(hospital, engine, stand_in, clock):
    stand_in.set_fault("reply_lost", times=1)
    batch = hospital.start()
    engine.drain()
    stand_in.set_fault("input_incomplete", times=1)

    engine.finish(batch, clock)

    assert stand_in.stats["faults_fired"] == {"reply_lost": 1, "input_incomplete": 1}
    assert (stand_in.dials, bed(batch).value) == ({phone(1): 1}, "yes")
