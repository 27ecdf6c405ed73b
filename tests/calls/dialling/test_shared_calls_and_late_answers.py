"""Where two searches, or a person and a call in flight, meet on one place."""

import pytest

from calls.auditing.reviews import review_field
from calls.dialling.settling import judge_again
from calls.models import Call, ProviderAccount
from calls.planning.batches import cancel_batch, confirm_batch
from calls.planning.follow_ups import plan_afresh
from calls.planning.searches import Place
from calls.policy import accounts, do_not_call, rules
from calls.providers.calle.provider import CallE
from calls.results import by_hand, progress
from calls.results.rows import results_for
from gate.models import FieldVerdict
from gate.schema.parsing import parse_probes
from ledger.models import Fact, Target
from organisations.errors import Refused
from tests.world import BED, FUNDING, phone, places

pytestmark = pytest.mark.usefixtures("scoped", "clock")
YES = {BED["name"]: "yes"}


@pytest.fixture(autouse=True)
def _the_home_says_yes(stand_in):
    stand_in.set_other_end(phone(1), "always_yes")


@pytest.fixture
def one_line(hospital, scoped):
    account = accounts.account_for(hospital.organisation, simulated=True)
    ProviderAccount.objects.filter(pk=account.pk).update(concurrency=1)


def values(batch):
    return results_for(batch)[0].values


def test_cancelling_a_call_that_a_colleague_joined_gives_them_their_own(hospital, engine, stand_in, clock):
    stand_in.set_fault("queued_long", times=1)
    first = hospital.start()
    engine.tick()
    second = hospital.start()

    cancel_batch(batch=first, by=hospital.actor())
    engine.finish(second, clock)

    assert (first.rows.get().outcome, values(second), stand_in.dials) == (
        "cancelled",
        {BED["name"]: "yes"},
        {phone(1): 1},
    )


def test_a_joined_call_that_is_refused_and_then_cancelled_leaves_nobody_waiting(
    hospital, engine, stand_in, clock
):
    stand_in.set_fault("rate_limit_exceeded", times=1)
    first = hospital.start()
    engine.step()
    second = hospital.start()
    engine.drain()

    cancel_batch(batch=first, by=hospital.actor())

    assert values(engine.finish(second, clock)) == {BED["name"]: "yes"}


@pytest.mark.parametrize("setback", ["refused", "stop-all"])
@pytest.mark.usefixtures("one_line")
def test_a_joined_row_does_not_wait_behind_the_whole_of_a_colleagues_search(
    hospital, engine, stand_in, clock, setback
):
    stand_in.set_fault("rate_limit_exceeded" if setback == "refused" else "queued_long", times=1)
    long = hospital.start(8)
    engine.step() if setback == "refused" else engine.tick()
    short = hospital.start()
    assert short.plan["joined"] == 1
    engine.drain()
    if setback == "stop-all":
        rules.stop_all(by=hospital.actor())
        clock.shift(5)
        engine.tick()
        rules.start_again(by=hospital.actor())

    engine.finish(short, clock)
    engine.finish(long, clock)

    assert list(stand_in.dials).index(phone(1)) < 3
    assert (values(short), values(long), set(stand_in.dials.values())) == (YES, YES, {1})


@pytest.mark.usefixtures("one_line")
def test_searches_take_turns_on_a_single_line(hospital, engine, stand_in, clock):
    batches = [hospital.start(places(2, start=start)) for start in (1, 3, 5)]

    for batch in batches:
        engine.finish(batch, clock)

    assert list(stand_in.dials) == [phone(number) for number in (1, 3, 5, 2, 4, 6)]


def test_a_plan_that_joins_a_call_counts_it_in_the_worst_cost(hospital, engine, stand_in):
    stand_in.set_fault("queued_long")
    alone = hospital.start().plan
    engine.tick()

    joining = hospital.plan().plan

    assert (joining["likely_cost"], joining["worst_cost"]) == ("0.00", alone["worst_cost"])


def test_a_search_that_loses_a_joined_call_still_rings_a_number_once(hospital, engine, stand_in, clock):
    stand_in.set_fault("queued_long", times=1)
    both = [Place(f"Example {wing} Wing", phone(1), external_id=wing) for wing in ("East", "West")]
    first = hospital.start(both[:1])
    engine.tick()
    second = hospital.start(both)

    cancel_batch(batch=first, by=hospital.actor())
    engine.finish(second, clock, seconds=60)

    assert stand_in.dials == {phone(1): 1}
    assert second.rows.get(disposition="skipped").reason == "shared_number"


def test_a_place_that_cannot_have_its_own_call_stays_joined_through_a_refusal(
    hospital, engine, stand_in, clock
):
    stand_in.set_fault("rate_limit_exceeded", times=1)
    both = [Place(f"Example {wing} Wing", phone(1), external_id=wing) for wing in ("East", "West")]
    hospital.start(both[:1])
    engine.step()

    second = engine.finish(hospital.start(both), clock, seconds=60)

    assert [result.values for result in results_for(second)] == [YES, YES]


def test_a_call_that_could_not_be_judged_is_not_made_again(hospital, engine, stand_in, clock):
    first = hospital.start()
    while first.calls.get().state != "ended":
        engine.step() if engine.messages else engine.sweep()
    clock.shift(60)
    second = hospital.start(retry_no_answers=True)

    progress.leave_unjudged([first.calls.get().pk], "It could not be checked.")
    engine.finish(second, clock, seconds=60)

    assert stand_in.dials == {phone(1): 1}


def test_a_plan_confirmed_just_after_a_colleagues_call_takes_its_answers(hospital, engine, stand_in):
    second = hospital.plan()
    engine.finish(hospital.start())

    confirm_batch(batch=second, by=hospital.actor())

    assert (second.state, values(second), stand_in.dials) == ("finished", {BED["name"]: "yes"}, {phone(1): 1})


def test_planning_afresh_withdraws_the_old_plan(hospital, engine):
    old = hospital.plan()
    plan_afresh(batch=old, by=hospital.actor())

    with pytest.raises(Refused, match="cancelled"):
        confirm_batch(batch=old, by=hospital.actor())


def test_a_block_that_lands_while_the_call_is_being_sent_still_stops_it(
    hospital, engine, stand_in, clock, monkeypatch
):
    start = CallE.start

    def block_meanwhile(*arguments):
        do_not_call.block(phone=phone(1), simulated=True, by=hospital.actor())
        return start(*arguments)

    monkeypatch.setattr(CallE, "start", block_meanwhile)
    stand_in.set_fault("queued_long")

    batch = engine.finish(hospital.start(), clock)

    assert (batch.rows.get().outcome, stand_in.dials) == ("cancelled", {})


def test_a_call_that_the_provider_lost_track_of_is_still_looked_for(hospital, engine, stand_in, clock):
    stand_in.set_fault("submission_unknown")

    engine.finish(hospital.start(), clock)

    assert Call.objects.get().due_at is not None


def test_what_an_old_number_said_is_never_reused(hospital, engine, stand_in):
    stand_in.set_fault("queued_long")
    batch = hospital.start(1, [FUNDING])
    engine.tick()
    Target.objects.update(phone=phone(2))

    stand_in.release()
    engine.finish(batch)

    assert not Fact.objects.get().current


def test_another_background_is_another_fact(hospital, engine):
    engine.finish(hospital.start(1, [FUNDING], background="It is for a short stay."))

    assert hospital.plan(1, [FUNDING], background="It is for a short stay.").plan["known"] == 1
    assert hospital.plan(1, [FUNDING], background="It is for a permanent place.").plan["known"] == 0


def test_a_bed_marked_gone_is_gone_from_earlier_searches_and_late_results(hospital, engine, stand_in, clock):
    earlier, latest = engine.finish(hospital.start()), engine.finish(hospital.start())
    late = hospital.start()
    while late.calls.get().state != "ended":
        engine.step() if engine.messages else engine.sweep()
    clock.shift(60)

    by_hand.retract_fact(fact=Fact.objects.get(current=True), why=Fact.Retraction.GONE, by=hospital.actor())
    engine.finish(late, clock)

    assert [values(batch) for batch in (earlier, latest, late)] == [{}, {}, {}]


def judge_as(question, hospital):
    judge_again(
        call=Call.objects.get(), by=hospital.actor(), probes=parse_probes([{**BED, "question": question}])
    )


@pytest.mark.parametrize(
    ("finding", "returned"), [("cant_tell", {BED["name"]: "yes"}), ("rightly_withheld", {})]
)
def test_judging_again_can_undo_the_judge_but_never_an_auditor(hospital, engine, finding, returned):
    batch = engine.finish(hospital.start())
    judge_as("Is your car park open?", hospital)
    assert values(batch) == {}
    review_field(
        field=FieldVerdict.objects.get(judgement__current=True), finding=finding, by=hospital.actor()
    )

    judge_as(BED["question"], hospital)

    assert values(batch) == returned


def test_an_attributed_answer_found_wrong_is_withdrawn(hospital, engine):
    batch = engine.finish(hospital.start(wanted={BED["name"]: "yes"}))
    batch.rows.update(facts={})
    Fact.objects.all().delete()
    FieldVerdict.objects.update(verdict="attributed")
    assert values(batch) == {BED["name"]: "yes"}

    review_field(field=FieldVerdict.objects.get(), finding="wrong", by=hospital.actor())

    assert (values(batch), batch.rows.get().is_match) == ({}, False)
