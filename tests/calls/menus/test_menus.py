from datetime import timedelta

import pytest
from django.urls import reverse

from calls.menus import learning
from gate.question_sets.available import available_sets
from ledger import routes
from ledger.models import Route, Target
from ledger.places import propose_routes
from organisations.models import AuditEntry
from organisations.roles import Role
from tests.world import phone

BEDS = "care-home-beds"
WAY = [{"prompt": "for admissions and enquiries", "keys": "2"}, {"prompt": "for new enquiries", "keys": "1"}]
TYPED = {"goal": BEDS, "simulated": "on", "prompt_1": "for admissions", "keys_1": "2", "keys_2": "1"}


@pytest.fixture
def ring(scoped, engine, stand_in):
    """Rings the one example home, whose phone has a menu, and returns the call."""
    stand_in.set_other_end(phone(1), "menu")

    def ring(goal=BEDS, **options):
        probe_set = available_sets(scoped.organisation).get(slug=goal)
        slots = {"care_type": "nursing", "funding": "council funding", "medicine": "aspirin"}
        batch = engine.finish(scoped.start(1, (), probe_set=probe_set, slots=slots, **options))
        return batch.calls.get()

    return ring


@pytest.fixture
def approved(ring, scoped):
    ring()
    routes.approve(Route.objects.get(), goal=BEDS, by=scoped.actor(Role.COORDINATOR))
    return Route.objects.get()


def hinted(call):
    return "Phone menu" in call.request_body["task"]


def turns_to_a_person(call):
    return next(n for n, turn in enumerate(call.judgement.turns) if turn["speaker"] == "bot")


def test_a_call_proposes_its_way_through_once_and_a_proposal_is_never_used(ring):
    first, second = ring(), ring()

    route = Route.objects.get()
    assert (route.steps, route.goal, route.state, route.simulated) == (WAY, BEDS, "proposed", True)
    assert route.seen_at == second.started_at
    assert not hinted(first) and not hinted(second)


def test_an_approved_route_reaches_a_person_in_fewer_turns_and_working_keeps_it_fresh(ring, approved):
    unaided = approved.target.calls.get()

    guided = ring()

    assert (
        'do not say them. When you hear "for admissions and enquiries", press 2.'
        in guided.request_body["task"]
    )
    assert guided.outcome == "answered"
    assert turns_to_a_person(guided) < turns_to_a_person(unaided)
    assert Route.objects.get().fresh_until > approved.fresh_until
    assert AuditEntry.objects.filter(action="route.approved").count() == 1


def test_a_route_serves_only_its_own_goal(ring, approved):
    assert not hinted(ring("pharmacy-stock"))


def test_a_stale_route_is_not_used_and_is_offered_afresh(clock, ring, approved):
    clock.shift(routes.FRESH_FOR + timedelta(hours=1))

    assert not hinted(ring())
    assert routes.waiting().get().steps == WAY


def test_a_rehearsed_route_never_guides_a_live_call(live, ring, approved):
    assert not hinted(ring(simulated=False))


def test_a_changed_menu_retires_the_route_and_proposes_the_new_way(ring, approved, stand_in):
    stand_in.set_fault("menu_changed")

    learning.learn_menu(ring().pk)  # A repeated task changes nothing.

    approved.refresh_from_db()
    assert approved.state == "retired"
    assert "now says to press 1" in approved.retired_reason
    assert [step["keys"] for step in routes.waiting().get().steps] == ["1", "1"]


@pytest.mark.parametrize(
    ("fault", "other_end", "state"),
    [
        ("events_unavailable", "menu", "approved"),
        ("spoken_digits", "menu", "approved"),
        ("no_transcript", "menu", "approved"),
        (None, "voicemail", "approved"),
        (None, "no_answer", "approved"),
        ("menu_loop", "menu", "retired"),
        (None, "always_yes", "retired"),
    ],
)
def test_only_evidence_about_the_menu_retires_a_route(ring, approved, stand_in, fault, other_end, state):
    stand_in.set_other_end(phone(1), other_end)
    if fault:
        stand_in.set_fault(fault)

    ring()

    assert Route.objects.get().state == state


@pytest.mark.parametrize(
    ("fault", "words"), [("spoken_digits", "instead of pressing"), ("menu_loop", "loop")]
)
def test_an_agent_that_speaks_digits_or_loops_is_stuck_and_proposes_nothing(ring, stand_in, fault, words):
    stand_in.set_fault(fault)

    call = ring()

    assert call.outcome == "stuck_in_menu" and words in call.detail
    assert not Route.objects.exists()


def test_keys_that_a_colleague_turned_down_are_not_offered_again(ring, scoped):
    ring()
    scoped.client().post(reverse("calls:decide_route", args=[Route.objects.get().pk]), {"retire": ""})

    ring()

    assert Route.objects.get().state == "retired"


def test_a_typed_route_replaces_the_old_one_and_is_used(ring, approved, scoped):
    url = reverse("calls:place_routes", args=[approved.target_id])

    page = scoped.client(Role.COORDINATOR).post(url, TYPED, follow=True).text

    assert "A newer route replaced it." in page
    assert 'When you hear "for admissions", press 2. Then press 1.' in ring().request_body["task"]
    assert routes.usable_routes().get().source == "person"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"keys_1": "two"}, "Use up to 12 keys"),
        ({"prompt_3": "for beds"}, "Enter the key"),
        ({"goal": "x"}, "valid choice"),
    ],
)
def test_a_mistyped_route_is_explained_and_kept_on_the_page(scoped, engine, change, message):
    url = reverse("calls:place_routes", args=[scoped.plan().rows.get().target_id])

    page = scoped.client().post(url, TYPED | change).text

    assert message in page and 'value="for admissions"' in page
    assert not Route.objects.exists()


def test_an_imported_option_needs_a_goal_and_then_guides_live_calls(live, ring, scoped):
    propose_routes({scoped.plan().rows.get().target_id: "21"}, source="import", by=scoped.actor())
    client, url = scoped.client(), reverse("calls:decide_route", args=[Route.objects.get().pk])
    assert "From an imported list" in client.get(reverse("calls:routes")).text

    assert "Choose the questions" in client.post(url, {"approve": ""}, follow=True).text
    client.post(url, {"approve": "", "goal": BEDS})

    call = ring(simulated=False)
    assert "Press 21." in call.request_body["task"]
    assert (call.outcome, Route.objects.get().state) == ("answered", "approved")


def test_a_viewer_cannot_change_routes_and_an_outsider_cannot_see_them(ring, scoped, outsider):
    ring()
    decide = reverse("calls:decide_route", args=[Route.objects.get().pk])
    place = reverse("calls:place_routes", args=[Target.objects.get().pk])

    assert [scoped.client(Role.VIEWER).post(url, TYPED).status_code for url in (decide, place)] == [403, 403]
    assert [outsider.client().post(url, TYPED).status_code for url in (decide, place)] == [404, 404]
    assert "Example Home" not in outsider.client().get(reverse("calls:routes")).text
    assert Route.objects.get().state == "proposed"
