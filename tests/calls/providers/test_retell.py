"""What Retell can do besides the contract, and each point that it leaves unconfirmed, the other way."""

import json
from datetime import timedelta
from decimal import Decimal
from unittest.mock import Mock

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from calls.dialling import placing, recovery, settling
from calls.models import Call, DoNotCall, EarlierKey, Pause, ProviderAccount, State
from calls.planning.batches import cancel_batch
from calls.planning.searches import Place
from calls.policy import accounts, do_not_call, keys
from calls.providers import origins_for
from calls.providers.base import Failure, ProviderError
from calls.providers.calle.provider import CallE
from calls.providers.retell.provider import Retell
from calls.records.deletion import delete_organisation
from calls.records.purge import purge
from calls.results.rows import results_for
from gate.judge import ModelMissing
from ledger.models import Route
from organisations.errors import Refused
from organisations.roles import Role
from rehearsal.standin.retell.call import RetellCall
from tests.world import BED, phone

pytestmark = pytest.mark.usefixtures("scoped", "live")
ONCE = {phone(1): 1}
BOUGHT, OWN = "+14155550199", phone(998)


@pytest.fixture
def kind():
    return "retell"


@pytest.fixture(autouse=True)
def _they_say_yes(stand_in):
    stand_in.set_other_end(phone(1), "always_yes")


@pytest.fixture
def ring(live, engine, clock):
    return lambda *given, **options: engine.finish(live.start(*given, simulated=False, **options), clock, 20)


def beds(batch):
    return [result.values.get("bed_available") for result in results_for(batch)]


def account():
    return ProviderAccount.objects.get(simulated=False)


def switch_on(stand_in, *names):
    for name in names:
        stand_in.set_fault(name, times=None if name.startswith("retell_") else 1)


@pytest.mark.parametrize(
    "faults",
    [
        "retell_create_is_200",
        "reply_lost retell_replay_is_409",
        "reply_lost retell_replay_is_409 read_garbled",
        "reply_lost retell_changed_body_rings read_garbled",
        "reply_lost retell_search_hides_registered read_html_502",
        "account_concurrency_exceeded retell_limits_are_400",
        "account_concurrency_exceeded retell_refuses_late",
        "rate_limit_exceeded retell_errors_are_plain_text",
        "read_not_found retell_errors_are_plain_text",
    ],
)
def test_either_way_the_place_is_rung_once_and_its_answer_kept(ring, stand_in, faults):
    switch_on(stand_in, *faults.split())

    assert (beds(ring()), stand_in.dials) == (["yes"], ONCE)


@pytest.mark.parametrize("fault", ["reply_lost", "html_502_after_dial"])
def test_a_send_that_timed_out_is_not_repeated_while_retell_may_be_working_on_it(
    live, engine, stand_in, clock, settings, fault
):
    settings.HOLDLINE_PROVIDER_TIMEOUT_SECONDS = 10
    switch_on(stand_in, fault, "retell_sends_at_once_both_ring")
    stand_in.set_fault("slow_create", seconds=0, times=1)
    live.start(simulated=False)
    engine.tick()
    [held] = stand_in._api.calls.values()
    held.ready_at = float("inf")

    clock.shift(19)
    engine.tick()
    held.ready_at = 0
    clock.shift(2)
    engine.tick()

    assert (len(stand_in.requests), Call.objects.get().provider_id) == (1, held.id)


def test_resending_stops_well_inside_the_hour(live, engine, stand_in, clock):
    for fault in ("reply_lost", "read_html_502"):
        stand_in.set_fault(fault)
    batch = engine.finish(live.start(simulated=False), clock, seconds=301)

    assert batch.ended_at - batch.confirmed_at < timedelta(minutes=40)
    assert (batch.rows.get().outcome, stand_in.dials) == ("unresolved", ONCE)


def test_a_worker_that_was_away_for_over_an_hour_does_not_resend(live, engine, stand_in, clock):
    stand_in.set_fault("reply_lost", times=1)
    stand_in.set_fault("read_html_502")
    batch = live.start(simulated=False)
    engine.tick()

    clock.shift(timedelta(minutes=61))

    assert (engine.finish(batch, clock).rows.get().outcome, stand_in.dials) == ("unresolved", ONCE)


@pytest.mark.parametrize("how", ["retell_limits_are_400", "retell_refuses_late"])
def test_an_empty_balance_pauses_calling_however_it_is_said(live, engine, stand_in, clock, how):
    switch_on(stand_in, "insufficient_balance", how)
    batch = live.start(simulated=False)
    for _ in range(2):
        engine.tick()
    assert (account().pause, Call.objects.get().state, stand_in.dials) == (Pause.BALANCE, State.QUEUED, {})

    accounts.resume(by=live.actor())

    assert (beds(engine.finish(batch, clock)), stand_in.dials) == (["yes"], ONCE)


def test_calls_that_are_taken_and_then_refused_for_minutes_bring_a_notice(live, engine, stand_in, clock):
    for fault in ("account_concurrency_exceeded", "retell_refuses_late"):
        stand_in.set_fault(fault)
    batch = live.start(simulated=False)
    for _ in range(8):
        engine.tick()
        clock.shift(100)
    assert account().pause == Pause.BUSY

    stand_in.clear_faults()

    assert (beds(engine.finish(batch, clock)), stand_in.dials, account().pause) == (["yes"], ONCE, "")


@pytest.mark.parametrize("early_stops_fail", [False, True])
def test_stop_hangs_up(live, engine, stand_in, clock, early_stops_fail):
    stand_in.set_fault("never_ends")
    if early_stops_fail:
        switch_on(stand_in, "queued_long", "retell_no_stop_before_connecting")
    batch = live.start(simulated=False)
    engine.tick()

    cancel_batch(batch=batch, by=live.actor())
    engine.tick()
    stand_in.release()
    engine.tick()

    assert (Call.objects.get().state, beds(batch), stand_in.dials) == (State.DONE, [None], ONCE)
    assert "was hung up" in live.client().get(reverse("calls:batch", args=[batch.pk])).text


def test_a_stopped_call_whose_reply_was_lost_is_found_and_hung_up(live, engine, stand_in, clock):
    switch_on(stand_in, "never_ends", "reply_lost")
    batch = live.start(simulated=False)
    engine.tick()

    cancel_batch(batch=batch, by=live.actor())
    for _ in range(3):
        clock.shift(100)
        engine.tick()

    assert (Call.objects.get().state, len(stand_in.requests)) == (State.DONE, 1)


def test_a_call_that_one_search_did_not_find_is_searched_for_again_and_heard(live, engine, stand_in, clock):
    stand_in.set_other_end(phone(1), "do_not_call")
    stand_in.set_fault("reply_lost", times=1)
    stand_in.set_fault("read_html_502")
    batch = live.start(simulated=False)
    engine.tick()
    cancel_batch(batch=batch, by=live.actor())
    for _ in range(3):
        clock.shift(100)
        engine.tick()
    assert Call.objects.get().state == State.UNRESOLVED

    stand_in.clear_faults()
    for _ in range(3):
        clock.shift(100)
        engine.tick()

    call = Call.objects.get()
    assert (call.state, call.copy_kept, stand_in.dials) == (State.DONE, True, ONCE)
    assert DoNotCall.objects.get().phone == phone(1)


@pytest.mark.parametrize("joins_when_planned", [True, False])
@pytest.mark.parametrize("both_stop", [False, True])
def test_stop_leaves_a_call_going_while_a_colleague_waits_for_it(
    live, engine, stand_in, clock, both_stop, joins_when_planned
):
    stand_in.set_fault("never_ends")
    mine = live.start(simulated=False)
    engine.tick()
    theirs = live.start(simulated=False, retry_no_answers=not joins_when_planned)

    for batch in (mine, theirs)[: 1 + both_stop]:
        cancel_batch(batch=batch, by=live.actor())
        clock.shift(5)
        engine.tick()
    stand_in.release()
    for _ in range(2):
        clock.shift(5)
        engine.tick()

    assert (beds(theirs), stand_in.dials) == ([None if both_stop else "yes"], ONCE)


def test_a_call_that_a_backup_had_about_to_be_sent_is_found_after_the_restore(live, engine, stand_in, clock):
    batch = live.start(simulated=False)
    engine.step()
    in_the_backup = Call.objects.get()
    stand_in.set_fault("never_ends")
    engine.drain()
    in_the_backup.save()
    assert (in_the_backup.state, in_the_backup.open_sends) == (State.PLACING, 0)

    recovery.doubt_waiting_calls(by=live.actor())
    stand_in.release()
    for _ in range(3):
        clock.shift(30)
        engine.tick()

    assert (beds(batch), stand_in.dials) == (["yes"], ONCE)


def test_a_restored_request_that_was_refused_may_have_been_made_again(live, engine, stand_in, clock):
    for fault in ("account_concurrency_exceeded", "retell_refuses_late"):
        stand_in.set_fault(fault, times=1)
    batch = live.start(simulated=False)
    engine.step()
    in_the_backup = Call.objects.get()
    stand_in.set_fault("never_ends")
    for _ in range(4):
        engine.tick()
        clock.shift(20)
    assert Call.objects.get().idempotency_key != in_the_backup.idempotency_key
    in_the_backup.save()

    recovery.doubt_waiting_calls(by=live.actor())
    for _ in range(3):
        clock.shift(30)
        engine.tick()

    assert Call.objects.values_list("state", "due_at").get() == (State.UNRESOLVED, None)
    assert (batch.rows.get().outcome, stand_in.dials) == ("unresolved", ONCE)


def test_a_worker_that_read_a_call_before_another_sent_it_does_not_send(live, engine, stand_in, clock):
    stand_in.set_fault("internal_error_after_dial", times=1)
    live.start(simulated=False)
    engine.step()
    stale = Call.objects.get()
    engine.drain()
    clock.shift(10)

    assert not placing._open_a_send(stale, Retell(stand_in.url, "live-test-key"), timezone.now())


@pytest.mark.parametrize("analysis", [{}, {"custom_analysis_data": {}, "call_summary": None}])
def test_an_empty_analysis_is_one_still_to_come(analysis):
    report = Retell.read({"call_status": "ended", "duration_ms": 9000, "call_analysis": analysis})

    assert (report.final, report.claims_to_come) == (False, True)


def test_no_call_outlasts_the_longest_or_costs_more_than_the_plan_said(live, ring, stand_in):
    keys.set_line(number=OWN, longest_minutes=2, by=live.actor())
    stand_in.set_fault("long_hold")
    batch = ring()

    call = Call.objects.get()
    assert (batch.plan["worst_cost"], beds(batch)) == ("0.82", [None])
    assert all(turn["offset_seconds"] < 120 for turn in call.judgement.turns) and call.cost < Decimal("0.82")


def test_reports_show_what_retell_charged(live, ring, stand_in):
    ring()
    cents = Retell(stand_in.url, "live-test-key").look_up(Call.objects.get().provider_id).reply["call_cost"]

    assert Call.objects.get().cost == round(Decimal(cents["combined_cost"]) / 100, 4) > 0
    assert "Estimated" not in live.client().get(reverse("calls:reports")).text


def test_a_call_whose_analysis_never_comes_is_still_heard(live, engine, stand_in, clock):
    stand_in.set_other_end(phone(1), "do_not_call")
    stand_in.set_fault("slow_result", seconds=9999)
    batch = engine.finish(live.start(simulated=False), clock, seconds=30)

    assert timedelta(minutes=3) <= batch.ended_at - batch.confirmed_at < timedelta(minutes=5)
    assert DoNotCall.objects.get().phone == phone(1)


@pytest.fixture
def _retell_hears_a_request(monkeypatch):
    went = RetellCall.as_it_went
    monkeypatch.setattr(
        RetellCall,
        "as_it_went",
        lambda call, talk: [went(call, talk), setattr(call, "reason", "user_requested_dnc")][0],
    )


@pytest.mark.usefixtures("_retell_hears_a_request")
def test_retells_own_word_is_heeded_while_the_judge_has_no_model(live, engine, clock, monkeypatch):
    live.start(simulated=False)
    monkeypatch.setattr(settling, "reader", Mock(side_effect=ModelMissing("not here")))
    for _ in range(4):
        clock.shift(20)
        engine.tick()

    assert Call.objects.get().waiting_for_model
    assert DoNotCall.objects.get().phone == phone(1)


@pytest.mark.usefixtures("_retell_hears_a_request")
def test_retells_own_word_that_they_asked_not_to_be_rung_is_heeded_once(ring, live, stand_in):
    ring()

    assert stand_in.requests[0]["agent_override"]["agent"]["enable_dnc_detection"]
    assert DoNotCall.objects.get().phone == phone(1)

    do_not_call.lift(entry=DoNotCall.objects.get(), by=live.actor())
    settling.judge_again(call=Call.objects.get(), by=live.actor())
    assert not DoNotCall.objects.exists()


def test_a_users_braces_stay_text(ring, stand_in):
    question = "Do you have a {{task}} or {%raw%} or {{{user_number}}} bed?"
    batch = ring(
        [Place("{{current_time}} House", phone(1))],
        [BED | {"question": "Do you have a bed?"}],
        background=question,
    )

    sent = json.dumps(stand_in.requests[0]["retell_llm_dynamic_variables"]["task"])
    assert "{{" not in sent and "{%" not in sent
    said = " ".join(turn["text"] for turn in stand_in.calls[0]["transcript"])
    assert all(word in said for word in ("task", "raw", "user_number", "current_time")) and beds(batch) == [
        "yes"
    ]


@pytest.mark.parametrize(
    ("fault", "number", "probes", "words"),
    [
        ("retell_few_fields", OWN, 25, "at most 20 fields"),
        ("retell_bought_numbers_stay_home", BOUGHT, 1, "country"),
    ],
)
def test_a_limit_that_retell_does_not_state_fails_the_call_in_its_words(
    live, ring, stand_in, fault, number, probes, words
):
    keys.set_line(number=number, longest_minutes=10, by=live.actor())
    stand_in.set_fault(fault)
    batch = ring(1, [BED | {"name": f"bed_{at}", "question": f"Is room {at} free?"} for at in range(probes)])

    assert (words in batch.calls.get().detail, stand_in.dials) == (True, {})
    assert any("foreign number" in warning for warning in batch.plan["warnings"]) == (number == BOUGHT)


def test_a_press_is_read_under_another_name(ring, stand_in, engine):
    stand_in.set_other_end(phone(1), "menu")
    stand_in.set_fault("retell_digit_named_otherwise")
    ring()
    engine.drain()

    assert [step["keys"] for step in Route.objects.get().steps] == ["2", "1"]


@pytest.mark.parametrize("spoil", ["unsigned", "another key", "changed", "old", "not text"])
def test_a_webhook_that_is_not_signed_with_the_calls_key_rings_no_bell(live, engine, stand_in, clock, spoil):
    switch_on(stand_in, "never_ends", *["retell_webhook_by_another_key"] * (spoil == "another key"))
    batch = live.start(simulated=False)
    engine.tick()
    body, headers = next(iter(stand_in._api.calls.values())).webhook()
    clock.shift(301 * (spoil == "old"))
    headers = {"unsigned": {}, "not text": {"X-Retell-Signature": "v=\xff,d=1"}}.get(spoil, headers)

    reply = Client().post(
        "/hooks/retell/", body + " " * (spoil == "changed"), "application/json", headers=headers
    )

    assert (reply.status_code, list(engine.messages)) == (204, [])
    stand_in.release()
    assert beds(engine.finish(batch, clock)) == ["yes"]


def deleted(stand_in):
    return [call.get("deleted", False) for call in stand_in.calls]


def test_the_purge_deletes_retells_copy_with_the_key_that_made_it(live, ring, stand_in, clock):
    ring()
    keys.set_key(api_key="elsewhere", kind="calle", by=live.actor())
    assert "provider_copies" not in purge(live.organisation) and EarlierKey.objects.exists()
    clock.shift(timedelta(days=live.organisation.retention_days + 1))

    stand_in.set_fault("outage", times=1)
    assert "provider_copies" not in purge(live.organisation)
    assert (deleted(stand_in), Call.objects.get().encrypted_result) == ([False], "")

    assert purge(live.organisation) == {"provider_copies": 1}
    assert (deleted(stand_in), EarlierKey.objects.count()) == ([True], 0)


@pytest.mark.parametrize("fault", ["new_fields", "retell_missing_is_422"])
def test_a_copy_that_has_gone_already_is_not_asked_for_again(live, ring, stand_in, clock, fault):
    ring()
    stand_in.set_fault(fault)
    Retell(stand_in.url, "live-test-key").delete(Call.objects.get().provider_id)
    clock.shift(timedelta(days=live.organisation.retention_days + 1))

    purge(live.organisation)

    assert not Call.objects.get().copy_kept


def test_a_copy_is_not_taken_for_deleted_because_another_account_cannot_see_it(live, ring, stand_in, clock):
    ring()
    keys.set_key(api_key="another-workspace", by=live.actor())
    EarlierKey.objects.all().delete()
    clock.shift(timedelta(days=live.organisation.retention_days + 1))

    assert "provider_copies" not in purge(live.organisation)
    assert (deleted(stand_in), Call.objects.get().copy_kept) == ([False], True)


def test_the_purge_stops_asking_a_provider_that_never_answers(live, ring, clock, monkeypatch):
    ring(5)
    clock.shift(timedelta(days=live.organisation.retention_days + 1))
    delete = Mock(side_effect=ProviderError(Failure.UNKNOWN, "Retell's reply never arrived."))
    monkeypatch.setattr(Retell, "delete", delete)

    purge(live.organisation)

    assert (delete.call_count, Call.objects.filter(copy_kept=True).count()) == (3, 5)


@pytest.mark.parametrize("down", [False, True])
def test_an_organisation_that_leaves_takes_its_copies_or_is_told(live, ring, stand_in, down):
    ring()
    stand_in.set_fault("outage", times=int(down))

    left = delete_organisation(confirmation="northmere", by=live.actor())

    assert (deleted(stand_in), bool(left.warning)) == ([not down], down)


def test_a_key_sets_up_one_agent_and_prefers_the_hospitals_own_number(live, stand_in):
    first = account()
    keys.set_key(api_key="live-test-key", by=live.actor())

    assert ([own["number"] for own in first.numbers], first.number) == ([OWN, BOUGHT], OWN)
    assert (
        list(stand_in._retell.workspace("live-test-key").agents) == [account().agent_id] == [first.agent_id]
    )


def test_a_call_admitted_before_the_key_changed_goes_out_under_the_new_account(live, engine, stand_in, clock):
    batch = live.start(simulated=False)
    engine.step()

    keys.set_key(api_key="another-workspace", by=live.actor())

    assert (beds(engine.finish(batch, clock)), stand_in.dials) == (["yes"], ONCE)
    assert [sent["override_agent_id"] for sent in stand_in.requests] == [account().agent_id]


def test_an_account_with_no_number_is_refused(live, stand_in):
    stand_in.set_fault("retell_no_numbers")

    with pytest.raises(Refused, match="has no phone number"):
        keys.set_key(api_key="empty", by=live.actor())


def test_one_vendors_key_never_goes_to_the_others_address(live, settings):
    settings.HOLDLINE_PROVIDER_ORIGINS = [CallE.home]

    assert (origins_for(CallE), origins_for(Retell)) == ([CallE.home], [])


def test_an_admin_chooses_the_provider_and_the_line(live, stand_in):
    client, page = live.client(), reverse("calls:calling_settings")
    client.post(page, {"save": "key", "kind": "calle", "api_key": "one"})
    assert "switch to Retell" in client.get(page, {"provider": "retell"}).text

    shown = client.post(page, {"save": "key", "kind": "retell", "api_key": "two"}, follow=True).text
    assert "Retell accepted the key" in shown and "+44 20 7946 0998, Discharge, your own, by SIP" in shown

    client.post(page, {"save": "line", "number": BOUGHT, "longest_minutes": 5})
    assert "no longer in your account" in client.post(page, {"save": "line", "number": phone(5)}).text
    assert (account().kind, account().number, account().longest_minutes) == ("retell", BOUGHT, 5)

    del stand_in._retell.workspace("two").numbers[0]
    client.post(page, {"save": "numbers"})
    assert account().number == OWN
    assert live.client(Role.COORDINATOR).post(page, {"save": "numbers"}).status_code == 403
