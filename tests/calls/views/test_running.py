import pytest

from calls.models import Batch, Call, Pause, State
from calls.policy import accounts
from calls.results import progress
from tests.calls.views.helpers import url, words
from tests.world import phone


def test_a_double_click_on_confirm_rings_each_place_once(hospital, coordinator, engine, stand_in):
    batch = hospital.plan(2)

    coordinator.post(url("confirm", batch))
    coordinator.post(url("confirm", batch))
    engine.finish(batch)

    assert dict(stand_in.dials) == {phone(1): 1, phone(2): 1}


def test_a_stale_plan_cannot_be_confirmed_and_is_planned_afresh(hospital, clock, coordinator, engine):
    batch = hospital.plan(2)
    clock.shift(3600)
    coordinator = hospital.client("coordinator")

    refused = words(coordinator.post(url("confirm", batch), follow=True))
    fresh = words(coordinator.post(url("plan_afresh", batch), follow=True))

    assert "Plan it afresh" in refused
    assert "Rehearse 2 calls" not in refused
    assert "Rehearse 2 calls" in fresh
    with hospital.scope():
        assert not Call.objects.exists()


def test_the_grid_puts_matches_first_and_tells_the_four_things_apart(coordinator, finished):
    response = coordinator.get(url("batch", finished))

    matches = [shown.row.is_match for shown, _ in response.context["rows"]]
    kinds = {cell.tag[0] for shown, _ in response.context["rows"] for cell in shown.cells}
    assert matches == sorted(matches, reverse=True) != sorted(matches)
    assert kinds >= {"yes", "no", "withheld", "unreached", "na"}
    assert "Rehearsal Nobody is really rung" in words(response)
    assert "hx-get" not in response.text


def test_live_updates_send_nothing_until_something_changes_and_can_be_paused(hospital, coordinator, engine):
    batch = hospital.start(1)
    page = coordinator.get(url("batch", batch))
    seen = {"seen": page.context["seen"]}

    assert "hx-get" in page.text
    assert "hx-get" not in coordinator.get(url("batch", batch), {"paused": 1}).text
    assert coordinator.get(url("batch_live", batch), seen).status_code == 204
    engine.finish(batch)
    last = coordinator.get(url("batch_live", batch), seen)
    assert "Finished: 1 of 1 place done" in words(last)
    assert "hx-get" not in last.text


def test_stopping_a_search_names_the_calls_that_were_too_late(hospital, coordinator, engine, stand_in):
    stand_in.set_fault("never_ends", phone=phone(1))
    batch = hospital.start(3, wave_size=1)
    engine.drain()
    assert 'role="timer"' in coordinator.get(url("batch", batch)).text

    coordinator.post(url("cancel", batch))
    engine.tick()

    assert "too late to stop 1 call: Example Home 1." in words(coordinator.get(url("batch", batch)))
    assert list(stand_in.dials) == [phone(1)]


def test_stop_all_holds_every_call_until_someone_starts_again(hospital, coordinator, engine, stand_in):
    batch = hospital.start(1)

    assert "All calling is stopped" in words(coordinator.post(url("stop_all"), follow=True))
    engine.tick()
    assert not stand_in.dials
    assert "All calling is stopped" not in words(coordinator.post(url("start_again"), follow=True))
    engine.finish(batch)
    assert dict(stand_in.dials) == {phone(1): 1}


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org/", "calls:reports", "/a\nb"])
def test_a_switch_only_ever_returns_to_one_of_our_pages(coordinator, elsewhere):
    assert coordinator.post(url("stop_all"), {"next": elsewhere})["Location"] == "/"


def test_a_pause_is_explained_and_can_be_resumed(live, coordinator, engine):
    with live.scope():
        accounts.pause(accounts.account_for(live.organisation, simulated=False), Pause.BALANCE)

    assert "balance has run out" in words(coordinator.get(url("home")))
    assert "is paused" not in words(coordinator.post(url("resume"), follow=True))


def test_calls_that_wait_for_the_model_have_a_notice(hospital, coordinator, engine):
    hospital.start(2)
    with hospital.scope():
        Call.objects.update(state=State.ENDED, waiting_for_model=True)

    assert "2 finished calls are waiting to be checked" in words(coordinator.get(url("home")))


def test_an_unresolved_call_is_rung_again_only_after_the_warning(hospital, coordinator, engine, stand_in):
    stand_in.set_fault("never_ends")
    batch = hospital.start(1)
    engine.drain()
    with hospital.scope():
        progress.leave_unresolved(Call.objects.get(), "It never ended.")
        row = batch.rows.get()

    assert "Outcome unknown Example Home 1" in words(coordinator.get(url("home")))
    assert "Example Home 1" in words(coordinator.get(url("unresolved")))
    assert "nothing to ask again" in words(coordinator.post(url("ask_again", batch), follow=True))
    assert "without ringing anyone" in words(coordinator.post(url("ask_row_again", batch, row), follow=True))
    assert "Tick this box" in words(coordinator.post(url("ring_unresolved", batch, row)))
    plan = words(coordinator.post(url("ring_unresolved", batch, row), {"understood": "on"}, follow=True))
    assert "Rehearse 1 call" in plan
    assert "may be rung twice" in plan
    assert dict(stand_in.dials) == {phone(1): 1}


def test_a_finished_search_needs_its_owner_until_they_open_it(hospital, coordinator, finished):
    hospital.client().get(url("batch", finished))
    assert "See the answers of CASE-7" in words(coordinator.get(url("home")))

    coordinator.get(url("batch", finished))

    assert "See the answers" not in words(coordinator.get(url("home")))


def test_an_earlier_search_becomes_a_fresh_plan_in_one_click(hospital, coordinator, finished):
    page = words(coordinator.post(url("plan_afresh", finished), follow=True))

    assert "From an earlier call" in page
    with hospital.scope():
        assert sorted(Batch.objects.values_list("state", flat=True)) == ["finished", "planned"]


def test_searches_can_be_found_by_reference(coordinator, finished):
    assert "CASE-7" in words(coordinator.get(url("batches"), {"reference": "case"}))
    assert "No search matches" in words(coordinator.get(url("batches"), {"reference": "other"}))


def test_a_viewer_is_offered_no_form(hospital, finished, rows):
    viewer, row = hospital.client("viewer"), rows["agent_skips"]

    for address in (
        url("home"),
        url("batch", finished),
        url("answer", finished, row, 1),
        url("place", row.target),
    ):
        main = viewer.get(address).text.partition("<h1")[2]
        assert "<form" not in main
    assert viewer.post(url("answer", finished, row, 1), {"value": "yes"}).status_code == 403
    assert viewer.post(url("do_not_call"), {"phone": phone(5), "region": "GB"}).status_code == 403
