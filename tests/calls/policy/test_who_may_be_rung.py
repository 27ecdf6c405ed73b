from datetime import UTC, datetime, time, timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from calls.models import Call, DoNotCall, Pause, ProviderAccount
from calls.planning.searches import Place
from calls.policy import accounts, do_not_call, keys, numbers, rules
from calls.results.rows import results_for
from gate.question_sets.available import available_sets
from ledger.models import Target
from organisations.errors import Refused
from organisations.models import Organisation
from tests.world import BED, FUNDING, phone, places

pytestmark = pytest.mark.usefixtures("scoped", "engine")

CRISIS = [(region, number) for region, listed in numbers.CRISIS_LINES.items() for number in listed.split()]
SHORT = [
    ("GB", "999"),
    ("GB", "111"),
    ("GB", "116123"),
    ("US", "911"),
    ("US", "988"),
    (None, "+1911"),
    (None, "+44999"),
]


def only_row(batch):
    return batch.rows.select_related("call").get()


def test_no_crisis_line_short_code_or_premium_number_is_ever_planned(hospital):
    barred = [*CRISIS, *SHORT, ("US", "1-800-273-TALK"), ("GB", "0909 879 0001")]

    batch = hospital.plan([Place(f"Line {n}", number, region) for n, (region, number) in enumerate(barred)])

    assert (batch.plan["ring"], batch.plan["skipped"]) == (0, len(barred))
    assert all(row.explanation for row in batch.rows.all())


def test_an_invalid_number_is_skipped_with_why_and_the_rest_go_on(hospital, engine, stand_in):
    batch = engine.finish(hospital.start([Place("Typo", "+44 20 79"), *places(1)]))

    typo, _ = results_for(batch)
    assert (typo.row.reason, typo.as_json()["outcome"], list(typo.answers)) == (
        "invalid_number",
        None,
        [BED["name"]],
    )
    assert stand_in.dials == {phone(1): 1}


def test_an_unsupported_region_is_refused_with_what_would_work(hospital):
    row = only_row(hospital.plan([Place("Paris", "+33 1 99 00 12 34")]))

    assert row.reason == "unsupported_region"
    assert "GB" in row.explanation


def test_a_language_that_the_judge_cannot_read_is_refused(hospital):
    with pytest.raises(Refused, match="English"):
        hospital.plan(locale="es-ES")


@pytest.mark.parametrize(
    "number",
    ["+442079460001", "+441614960999", "+443069990000", "+14155550142", "+61255501234", "+61491570156"],
)
def test_numbers_reserved_for_fiction_are_known(number):
    assert numbers.is_fictional(number)


@pytest.fixture
def real_origin(live, settings):
    """Only plans are made against it: nothing is confirmed, so nothing is sent."""
    settings.HOLDLINE_PROVIDER_ORIGINS = ["https://provider.invalid"]
    ProviderAccount.objects.update(origin="https://provider.invalid")
    return live


def test_a_fictional_call_back_number_cannot_go_live(real_origin):
    with pytest.raises(Refused, match="reserved for fiction"):
        real_origin.plan(simulated=False)


def test_a_fictional_number_is_not_rung_live(real_origin, monkeypatch):
    monkeypatch.setattr(numbers, "is_fictional", lambda number: number != phone(999))

    assert only_row(real_origin.plan(simulated=False)).reason == "fictional_number"


def test_a_us_number_needs_the_planner_to_attest_that_it_is_a_business_line(real_origin, monkeypatch):
    monkeypatch.setattr(numbers, "is_fictional", lambda number: False)
    clinic = [Place("Example Clinic", "+14155550142")]

    assert only_row(real_origin.plan(clinic, simulated=False)).reason == "not_attested"
    assert real_origin.plan(clinic, simulated=False, business_lines=True).plan["ring"] == 1


def test_a_key_is_stored_encrypted_and_goes_only_to_an_approved_origin(live, settings):
    assert "live-test-key" not in str(list(ProviderAccount.objects.values()))
    with pytest.raises(Refused, match="not approved"):
        keys.set_key(api_key="k", origin="https://provider.invalid", by=live.actor())

    settings.HOLDLINE_PROVIDER_ORIGINS = []
    with pytest.raises(Refused, match="not approved"):
        live.plan(simulated=False)


def test_a_key_that_the_provider_refuses_does_not_replace_the_good_one(live, stand_in):
    stand_in.set_fault("unauthorized", key="mistyped")

    with pytest.raises(Refused, match="does not accept"):
        keys.set_key(api_key="mistyped", by=live.actor())

    assert (
        accounts.provider_for(accounts.account_for(live.organisation, simulated=False)).api_key
        == "live-test-key"
    )


def test_a_number_blocked_after_confirmation_is_not_rung(live, engine, stand_in, clock):
    batch = live.start(2, simulated=False)
    engine.step()  # Both calls now hold a line, and neither has been sent.

    do_not_call.block(phone=phone(1), by=live.actor("coordinator"))
    engine.finish(batch, clock)

    assert stand_in.dials == {phone(2): 1}
    assert batch.rows.values_list("reason", "outcome").first() == ("do_not_call", "")


@pytest.mark.parametrize("simulated", [True, False])
def test_a_callee_who_asks_not_to_be_rung_is_blocked_in_that_mode_only(
    live, engine, stand_in, clock, simulated
):
    stand_in.set_other_end(phone(1), "do_not_call")

    engine.finish(live.start(simulated=simulated), clock)

    entry = DoNotCall.objects.get()
    assert (entry.phone, entry.simulated, bool(entry.quote)) == (phone(1), simulated, True)
    assert only_row(live.plan([Place("Renamed", phone(1))], simulated=simulated)).reason == "do_not_call"
    assert live.plan(simulated=False).plan["ring"] == int(simulated)


def test_only_an_admin_lifts_a_block(hospital):
    entry = do_not_call.block(phone=phone(1), by=hospital.actor("coordinator"))

    with pytest.raises(PermissionDenied):
        do_not_call.lift(entry=entry, by=hospital.actor("coordinator"))
    do_not_call.lift(entry=entry, by=hospital.actor())

    assert hospital.plan().plan["ring"] == 1


def test_calling_hours_are_the_places_own(live, engine, stand_in, clock):
    batch = live.start([Place("San Francisco", "+14155550142"), *places(1)], simulated=False)
    engine.tick()

    assert list(stand_in.dials) == [phone(1)]
    assert batch.rows.first().reason == "outside_hours"
    assert batch.calls.get(phone="+14155550142").due_at == datetime(2027, 1, 12, 17, tzinfo=UTC)
    assert engine.finish(batch, clock, seconds=1800).state == "finished"
    assert stand_in.dials["+14155550142"] == 1


@pytest.mark.parametrize(
    ("now", "opens"),
    [
        (datetime(2027, 1, 12, 12, 10, tzinfo=UTC), datetime(2027, 1, 12, 13, 30, tzinfo=UTC)),
        (datetime(2027, 1, 15, 17, 0, tzinfo=UTC), datetime(2027, 1, 18, 9, tzinfo=UTC)),
        (datetime(2028, 3, 25, 10, 0, tzinfo=UTC), datetime(2028, 3, 27, 8, tzinfo=UTC)),
    ],
    ids=["lunch", "weekend", "clocks go forward"],
)
def test_care_homes_wait_for_the_next_opening(live, engine, stand_in, clock, now, opens):
    clock.move_to(now)
    care_homes = available_sets(live.organisation).get(slug="care-home-beds")

    live.start(
        probes=(), probe_set=care_homes, slots={"care_type": "nursing", "funding": "CHC"}, simulated=False
    )
    engine.tick()

    assert (stand_in.dials, Call.objects.get().due_at) == ({}, opens)


def test_a_rehearsal_ignores_hours_unless_asked_to_keep_them(hospital, clock):
    clock.move_to(datetime(2027, 1, 10, 3, tzinfo=UTC))

    assert (hospital.plan().plan["waiting"], hospital.plan(keep_hours=True).plan["waiting"]) == (0, 1)


def test_a_toll_free_number_needs_a_stated_time_zone(live):
    toll_free = [Place("Example Insurer", "+18005550142")]
    assert only_row(live.plan(toll_free, simulated=False)).reason == "no_time_zone"

    Target.objects.update(timezone="America/Chicago")

    assert live.plan(toll_free, simulated=False).plan["ring"] == 1


def test_a_number_rests_an_hour_and_is_rung_at_most_twice_a_day(live, engine, stand_in, clock):
    times = []
    for _ in range(3):
        batch = engine.finish(live.start(simulated=False), clock, seconds=900)
        times.append(batch.calls.get().started_at)

    assert timedelta(hours=1) <= times[1] - times[0] < timedelta(hours=2)
    assert times[2] - times[0] >= timedelta(days=1)


def test_wider_hours_release_the_calls_that_were_waiting(live, engine, stand_in, clock):
    clock.move_to(datetime(2027, 1, 12, 18, tzinfo=UTC))
    live.start(simulated=False)
    engine.tick()

    rules.set_rules(
        opens=time(9), closes=time(20), weekends=False, cooldown_minutes=60, attempts_a_day=2, by=live.actor()
    )
    engine.tick()

    assert stand_in.dials == {phone(1): 1}


def test_sites_that_share_a_number_stay_apart_but_one_search_rings_it_once(hospital, engine, stand_in):
    batch = engine.finish(hospital.start([Place("East wing", phone(1)), Place("West wing", phone(1))] * 2))

    assert [row.reason for row in batch.rows.all()] == ["", "shared_number"]
    assert (Target.objects.count(), stand_in.dials) == (2, {phone(1): 1})


@pytest.mark.parametrize("planned", ["before the call began", "during the call"])
def test_a_colleagues_call_with_the_same_questions_is_joined(hospital, engine, stand_in, clock, planned):
    stand_in.set_other_end(phone(1), "always_yes")
    stand_in.set_fault("queued_long")
    hospital.start()
    if planned == "during the call":
        engine.tick()
    second = hospital.start()
    engine.tick()

    stand_in.release()
    [result] = results_for(engine.finish(second, clock))

    assert stand_in.dials == {phone(1): 1}
    assert (result.row.disposition, result.values) == ("joined", {"bed_available": "yes"})


def test_a_plan_that_only_joins_calls_says_that_it_may_yet_ring(hospital, engine, stand_in):
    stand_in.set_fault("queued_long")
    hospital.start(2)
    engine.tick()

    page = hospital.client().get(f"/searches/{hospital.plan(2).pk}/", follow=True).text

    assert "Share 2 calls" in page and "this search rings that place" in page


def test_other_questions_for_the_same_number_wait_for_the_line(hospital, engine, stand_in, clock):
    stand_in.set_fault("queued_long", times=1)
    hospital.start()
    second = hospital.start(1, [FUNDING])
    engine.tick()
    assert len(stand_in.requests) == 1

    stand_in.release()
    engine.finish(second, clock)

    assert stand_in.dials == {phone(1): 2}


@pytest.mark.parametrize(
    "search",
    [
        {"reference": "Mrs Edith Example"},
        {"background": "Her NHS number is 943 476 5919"},
        {"probes": [{**BED, "question": "Can you take a patient born on 3 March 1941?"}]},
        {"probes": [{**BED, "question": "Do you cover {area}?"}], "slots": {"area": "LS6 2AB"}},
    ],
)
def test_a_patient_identifier_is_refused_with_the_reason(hospital, search):
    with pytest.raises(Refused, match="identifies a patient"):
        hospital.plan(**search)

    assert not Target.objects.exists()


def test_stop_all_holds_every_call_until_calling_starts_again(hospital, engine, stand_in, clock):
    batch = hospital.start(3)
    engine.step()
    rules.stop_all(by=hospital.actor("coordinator"))
    clock.shift(60)
    engine.tick()
    assert stand_in.dials == {}
    with pytest.raises(Refused, match="stopped"):
        hospital.start(1)

    rules.start_again(by=hospital.actor("coordinator"))
    engine.finish(batch, clock)

    assert sum(stand_in.dials.values()) == 3


def test_the_spend_cap_is_never_passed_even_at_the_worst_case(live, engine, stand_in, clock):
    accounts.set_limits(concurrency=10, monthly_cap=Decimal("3.50"), by=live.actor())
    batch = live.start(3, simulated=False)
    for _ in range(5):
        engine.tick()
        clock.shift(3)
    assert "spend cap" in batch.plan["warnings"][0]
    assert len(stand_in.requests) < 3
    assert accounts.account_for(live.organisation, simulated=False).pause == Pause.SPEND_CAP

    accounts.set_limits(concurrency=10, monthly_cap=None, by=live.actor())

    assert engine.finish(batch, clock).ended_at <= timezone.now()
    assert len(stand_in.requests) == 3


def test_without_a_call_back_number_nothing_is_planned(hospital):
    Organisation.objects.update(callback_number="")
    hospital.organisation.refresh_from_db()

    with pytest.raises(Refused, match="call-back number"):
        hospital.plan()
