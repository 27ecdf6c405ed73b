"""Orders of events that once rang a place twice, lost a result or left a search running for good."""

import io

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from calls import tasks
from calls.dialling import following, recovery, sharing
from calls.models import Batch, BatchState, Call, EarlierKey, Row, State
from calls.planning import plans
from calls.planning.batches import cancel_batch, confirm_batch, halt_batch
from calls.planning.follow_ups import ask_again, plan_afresh
from calls.policy import accounts, keys, rules
from calls.providers.calle.provider import CallE
from calls.records.purge import purge
from calls.results.rows import results_for
from rehearsal.standin import StandIn
from tests.world import BED, phone, places

pytestmark = pytest.mark.usefixtures("scoped", "clock")

ONCE_EACH = {phone(number): 1 for number in (1, 2, 3)}


@pytest.fixture(autouse=True)
def _everyone_says_yes(stand_in):
    for number in (1, 2, 3):
        stand_in.set_other_end(phone(number), "always_yes")


def beds(batch):
    return [result.values.get("bed_available") for result in results_for(batch)]


def confirm(hospital, batch):
    confirm_batch(batch=batch, by=hospital.actor())


def test_calls_that_end_unseen_by_a_confirmation_are_still_shared(
    hospital, engine, stand_in, clock, monkeypatch
):
    second = hospital.plan(3)
    engine.finish(hospital.start(3), clock)
    monkeypatch.setattr(sharing, "share_early", lambda *_: None)

    confirm(hospital, second)

    assert (beds(engine.finish(second, clock)), stand_in.dials) == (["yes"] * 3, ONCE_EACH)


def test_a_shared_place_at_the_end_of_a_long_queue_is_answered_at_once(hospital, engine, stand_in, clock):
    long = hospital.plan([*places(2, start=10), *places(1)], wave_size=1)
    stand_in.set_fault("queued_long", phone=phone(10))
    confirm(hospital, long)

    engine.finish(hospital.start(1), clock)
    engine.tick()

    assert beds(long) == [None, None, "yes"]


def test_a_call_that_ended_before_the_plan_but_was_judged_after_it_is_shared(
    hospital, engine, stand_in, clock
):
    first = hospital.start()
    while first.calls.get().state != State.ENDED:
        engine.step() if engine.messages else engine.sweep()
    clock.shift(5)

    second = hospital.start(retry_no_answers=True)

    assert (beds(engine.finish(second, clock)), stand_in.dials) == (["yes"], {phone(1): 1})


@pytest.mark.parametrize(("retry", "rings"), [(False, 1), (True, 2)])
@pytest.mark.parametrize("one_after_the_other", [False, True])
def test_asking_again_twice_rings_no_more_than_asking_once(
    hospital, engine, stand_in, clock, retry, rings, one_after_the_other
):
    stand_in.set_other_end(phone(1), "no_answer")
    first = engine.finish(hospital.start(retry_no_answers=retry), clock)
    plans = [ask_again(batch=first, by=hospital.actor()) for _ in range(2)]

    for plan in plans:
        confirm(hospital, plan)
        if one_after_the_other:
            engine.finish(plan, clock)

    assert [engine.finish(plan, clock).rows.get().outcome for plan in plans] == ["no_answer"] * 2
    assert stand_in.dials == {phone(1): 2 * rings}


@pytest.mark.parametrize("fault", ["call_failed", "declined"])
def test_a_call_that_failed_but_may_have_rung_is_not_made_again(hospital, engine, stand_in, clock, fault):
    second = hospital.plan()
    stand_in.set_fault(fault, times=1)
    engine.finish(hospital.start(), clock)

    confirm(hospital, second)

    assert (engine.finish(second, clock).rows.get().outcome, len(stand_in.requests)) == ("failed", 1)


def test_a_call_that_was_rejected_spares_nobody_their_own(hospital, engine, stand_in, clock):
    second = hospital.plan()
    stand_in.set_fault("input_incomplete", times=1)
    engine.finish(hospital.start(), clock)

    confirm(hospital, second)

    assert beds(engine.finish(second, clock)) == ["yes"]


@pytest.mark.parametrize("stale", [{"done": False, "facts": {}}, {"outcome": "unresolved"}])
def test_the_sweep_repairs_a_row_that_disagrees_with_its_call(hospital, engine, stand_in, clock, stale):
    stand_in.set_fault("queued_long", phone=phone(2))
    batch = hospital.start(2)
    for _ in range(3):
        engine.tick()
    row = Row.objects.filter(phone=phone(1))
    [right] = row.values()
    row.update(**stale)

    engine.tick()

    assert (right["outcome"], list(row.values())) == ("answered", [right])
    assert batch.rows.filter(done=False).count() == 1


@pytest.mark.parametrize("ended", [BatchState.FINISHED, BatchState.CANCELLED])
def test_the_sweep_repairs_the_rows_of_ended_searches_less_often(hospital, engine, clock, monkeypatch, ended):
    monkeypatch.setattr(recovery, "AT_ONCE", 2)
    engine.finish(hospital.start(3), clock)
    Batch.objects.update(state=ended)
    Row.objects.update(outcome="unresolved")

    engine.tick()
    assert set(Row.objects.values_list("outcome", flat=True)) == {"unresolved"}
    tasks.sweep_ended_searches.run()
    for _ in range(2):
        engine.tick()

    assert set(Row.objects.values_list("outcome", "batch__state")) == {("answered", ended)}
    assert not recovery.unsummed_rows()


def test_a_halted_search_dials_no_more_and_the_sweep_closes_it(hospital, engine, stand_in):
    batch = hospital.start(3)

    halt_batch(batch=batch, by=hospital.actor())
    engine.tick()

    assert (set(batch.rows.values_list("done", "outcome")), stand_in.dials) == ({(True, "cancelled")}, {})


@pytest.mark.django_db(transaction=True)
def test_a_result_in_hand_outlasts_the_database_going_away(hospital, engine, stand_in, clock, monkeypatch):
    stand_in.set_fault("finished_reads_running")
    store, failures = following._store_final, [OperationalError()] * 2

    def flaky(*arguments):
        if failures:
            raise failures.pop()
        store(*arguments)

    monkeypatch.setattr(following, "_store_final", flaky)

    assert (beds(engine.finish(hospital.start(), clock)), failures) == (["yes"], [])


def test_calls_are_followed_with_the_key_that_placed_them(live, engine, stand_in, clock):
    stand_in.set_fault("queued_long")
    batch = live.start(3, simulated=False)
    engine.tick()

    keys.set_key(api_key="a-different-account", by=live.actor())
    purge(live.organisation)
    stand_in.release()

    assert (beds(engine.finish(batch, clock)), stand_in.dials) == (["yes"] * 3, ONCE_EACH)
    assert "live-test-key" not in str(EarlierKey.objects.values().get())
    purge(live.organisation)
    assert not EarlierKey.objects.exists()


def test_a_revoked_earlier_key_does_not_pause_the_new_one(live, engine, stand_in, clock, monkeypatch):
    stand_in.set_fault("queued_long")
    live.start(simulated=False)
    engine.tick()
    keys.set_key(api_key="a-new-key", by=live.actor())
    stand_in.set_fault("unauthorized", key="live-test-key")
    tried, fetch = [], CallE.fetch
    monkeypatch.setattr(CallE, "fetch", lambda self, call: tried.append(self.api_key) or fetch(self, call))

    engine.tick()

    assert tried == ["live-test-key", "a-new-key"]
    assert accounts.account_for(live.organisation, simulated=False).pause == ""


@pytest.mark.parametrize("resumed_at_once", [False, True])
def test_calls_withdrawn_by_stop_all_go_on_afterwards(hospital, engine, stand_in, clock, resumed_at_once):
    stand_in.set_fault("queued_long", times=3)
    batch = hospital.start(3)
    engine.tick()

    rules.stop_all(by=hospital.actor())
    if not resumed_at_once:
        engine.tick()
        assert (set(Call.objects.values_list("state", flat=True)), stand_in.dials) == ({"queued"}, {})
    rules.start_again(by=hospital.actor())

    assert (beds(engine.finish(batch, clock)), stand_in.dials) == (["yes"] * 3, ONCE_EACH)


def test_a_call_too_late_for_stop_all_is_not_made_again(hospital, engine, stand_in, clock):
    stand_in.set_fault("never_ends")
    batch = hospital.start()
    engine.tick()
    rules.stop_all(by=hospital.actor())
    engine.tick()

    rules.start_again(by=hospital.actor())
    stand_in.release()

    assert (beds(engine.finish(batch, clock)), len(stand_in.requests)) == (["yes"], 1)


def test_a_search_cancelled_during_stop_all_stays_cancelled(hospital, engine, stand_in, clock):
    stand_in.set_fault("queued_long", times=1)
    batch = hospital.start()
    engine.tick()
    rules.stop_all(by=hospital.actor())

    cancel_batch(batch=batch, by=hospital.actor())
    rules.start_again(by=hospital.actor())
    engine.tick()

    assert (batch.rows.get().outcome, stand_in.dials) == ("cancelled", {})


def test_an_old_look_at_a_withdrawn_call_does_not_undo_its_second_placing(hospital, engine, stand_in, clock):
    stand_in.set_fault("queued_long")
    hospital.start()
    engine.tick()
    as_first_placed = Call.objects.get()
    rules.stop_all(by=hospital.actor())
    engine.tick()
    rules.start_again(by=hospital.actor())
    engine.tick()

    following.note_report(as_first_placed, CallE.read(stand_in.calls[0]))

    assert Call.objects.values_list("state", "provider_id").get() == ("under_way", stand_in.calls[1]["id"])


def test_after_a_restore_waiting_calls_are_unknown_and_ring_only_after_a_warning(
    live, engine, stand_in, clock
):
    waiting = live.start(3, simulated=False)
    later = live.start(places(1, start=7), simulated=False, start_at=waiting.created_at.replace(day=20))

    for _ in range(2):
        call_command("after_restore", stdout=io.StringIO())
    engine.finish(waiting, clock)

    assert (set(waiting.rows.values_list("outcome", flat=True)), stand_in.dials) == ({"unresolved"}, {})
    assert live.plan(3, simulated=False).plan["ring"] == 0
    assert ask_again(batch=waiting, by=live.actor(), ring_unresolved=True).plan["ring"] == 3
    assert later.calls.get().state == State.QUEUED


def test_rehearsals_that_a_dead_stand_in_held_begin_again_but_live_calls_never(
    live, engine, stand_in, clock, settings
):
    stand_in.set_fault("queued_long")
    stand_in.set_fault("reply_lost", phone=phone(2))
    rehearsal, real = live.start(2), live.start(2, simulated=False)
    engine.tick()
    before = list(real.calls.order_by("pk").values())

    with StandIn(call_seconds=(0, 0)) as fresh:
        settings.HOLDLINE_REHEARSAL_URL = fresh.url
        recovery.replay_rehearsals()
        assert list(real.calls.order_by("pk").values()) == before
        engine.finish(rehearsal, clock)

        assert fresh.dials == {phone(1): 1, phone(2): 1}


@pytest.mark.django_db(transaction=True)
def test_a_plan_is_worked_out_while_others_can_still_write(hospital, monkeypatch):
    in_transaction, decide = [], plans._decide
    monkeypatch.setattr(
        plans, "_decide", lambda *given: in_transaction.append(connection.in_atomic_block) or decide(*given)
    )

    plan_afresh(batch=hospital.plan(3), by=hospital.actor())

    assert in_transaction == [False, False]


@pytest.mark.django_db(transaction=True)
def test_twin_requests_for_a_plan_think_outside_a_transaction_and_make_one(hospital, client, monkeypatch):
    headers = {"Authorization": f"Bearer {hospital.api_key()}", "Idempotency-Key": "one"}
    body = {"simulated": True, "targets": [{"name": "Example Home", "phone": phone(1)}], "probes": [BED]}
    in_transaction, twins, decide = [], [], plans._decide

    def ask():
        return client.post("/api/v1/batches/", body, "application/json", headers=headers)

    def interrupted(*given):
        in_transaction.append(connection.in_atomic_block)
        if len(in_transaction) == 1:
            twins.append(ask())
        decide(*given)

    monkeypatch.setattr(plans, "_decide", interrupted)
    first = ask()

    assert (in_transaction, first.headers["Idempotent-Replayed"]) == ([False, False], "true")
    assert first.json()["id"] == twins[0].json()["id"] == str(Batch.objects.get().pk)


@pytest.mark.django_db(transaction=True)
def test_a_call_takes_few_queries_however_many_there_are(live, engine, stand_in, clock):
    """With one line, so that no turn of admission serves two calls."""
    accounts.set_limits(concurrency=1, monthly_cap=None, by=live.actor())
    counts = []
    for start, size in ((100, 2), (200, 6)):
        for number in range(start, start + size):
            stand_in.set_other_end(phone(number), "always_yes")
        batch = live.start(places(size, start), simulated=False)
        with CaptureQueriesContext(connection) as made:
            engine.drain()
            while under_way := Call.objects.filter(state=State.UNDER_WAY).first():
                engine.enqueue("check_call", under_way.organisation_id, under_way.pk)
                engine.drain()
        assert beds(batch) == ["yes"] * size
        counts.append(sum(query["sql"].startswith(("SELECT", "INSERT", "UPDATE")) for query in made))

    assert (counts[1] - counts[0]) / 4 <= 30
