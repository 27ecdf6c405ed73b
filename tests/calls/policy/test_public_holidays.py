from datetime import UTC, date, datetime, time

import pytest

from calls.policy import rules
from calls.policy.public_holidays import holidays_of
from ledger.models import Target
from tests.world import phone

GOOD_FRIDAY = datetime(2027, 3, 26, 10, tzinfo=UTC)
HOURS = {"opens": time(9), "closes": time(17), "cooldown_minutes": 60, "attempts_a_day": 2}


def test_a_call_waits_over_a_holiday_weekend_and_the_plan_says_why(live, scoped, engine, stand_in, clock):
    clock.move_to(GOOD_FRIDAY)

    batch = live.start(simulated=False)
    engine.tick()

    assert batch.rows.get().explanation.startswith(
        "It is a public holiday there, so the call waits until Tue 30"
    )
    assert (batch.calls.get().due_at.date(), stand_in.dials) == (date(2027, 3, 30), {})

    rules.set_rules(**HOURS, weekends=False, holidays=True, by=live.actor())
    engine.tick()
    assert stand_in.dials == {phone(1): 1}


def test_rules_that_leave_holidays_out_change_them_only_with_weekends(scoped):
    def after(**given):
        return rules.set_rules(**HOURS, **given, by=scoped.actor()).holidays

    assert [after(weekends=True), after(weekends=True, holidays=False), after(weekends=True)] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("region", "number", "address", "closed", "open_"),
    [
        ("GB", "+441134960001", "", date(2027, 8, 30), date(2027, 8, 2)),
        ("GB", "+441314960001", "", date(2027, 8, 2), date(2027, 8, 30)),
        ("GB", "+441632960001", "1 Example Road, Perth PH1 5XX", date(2027, 11, 30), date(2027, 3, 29)),
        ("GB", "+442896496001", "", date(2027, 3, 17), date(2027, 11, 30)),
        ("GB", "+441134960001", "", date(2027, 12, 28), date(2027, 12, 29)),
        ("US", "+12025550101", "", date(2027, 11, 25), date(2027, 3, 26)),
    ],
)
def test_each_place_keeps_its_own_holidays(region, number, address, closed, open_):
    days = holidays_of(Target(region=region, phone=number, address=address), 2027)

    assert (closed in days, open_ in days) == (True, False)
