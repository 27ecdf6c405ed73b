from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from gate.schema.parsing import parse_probes
from ledger.facts import add_fact
from ledger.models import Fact, Route, Target, TargetList, Upload
from ledger.urls import urlpatterns
from tests.ledger.lists import store, submit, upload
from tests.queries import steady_count
from tests.world import FUNDING


@pytest.fixture
def client(scoped):
    return scoped.client("coordinator")


@pytest.fixture
def homes(scoped):
    return store(scoped)[0]


def listed(client, homes, **query):
    return [
        target.name
        for target, _ in client.get(reverse("ledger:list", args=[homes.pk]), query).context["rows"]
    ]


def learn(name, value="yes", probe=FUNDING, age=0, **options):
    return add_fact(
        target=Target.objects.get(name=name),
        probe=parse_probes([probe])[0],
        key=probe["name"],
        value=value,
        confirmed_at=timezone.now() - timedelta(seconds=age),
        **{"simulated": False, **options},
    )


def known(client, **query):
    return sorted(row[0].target.name for row in client.get(reverse("ledger:known"), query).context["rows"])


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"text": "HOUSE oak"}, ["Oak House"]),
        ({"area": "sampleton, zz1 2"}, ["Ash Court", "Elm Lodge"]),
        ({"column": "Status", "value": "open", "area": "Testby"}, ["Elm Lodge", "Oak House"]),
        ({"column": "Invented", "value": "open"}, []),
        ({"text": "\0"}, []),
        ({"area": "zz9"}, ["Ash Court"]),
        ({"area": "Z9"}, []),
        ({"column": "Status", "value": "pen"}, []),
        ({"column": "Status", "value": "(.*"}, []),
    ],
)
def test_a_list_is_narrowed_by_text_area_or_column(client, homes, query, names):
    assert listed(client, homes, **query) == names


def test_a_long_list_is_paged_with_its_filter_kept(client, homes, monkeypatch):
    monkeypatch.setattr("ledger.views.lists.PAGE_SIZE", 2)
    first = client.get(reverse("ledger:list", args=[homes.pk]), {"text": "mock"}).text

    assert "Showing 1 to 2 of 3" in first
    assert "?text=mock&amp;page=2" in first
    assert listed(client, homes, page=2) == listed(client, homes, page=2, text="mock") == ["Oak House"]
    for nowhere in (9, "x"):
        assert listed(client, homes, page=nowhere, text="mock") == ["Ash Court", "Elm Lodge"]


def test_a_list_never_shows_a_whole_number(client, scoped):
    homes, _ = store(scoped, "Name,Phone,Mobile\nOak,01614960001,07700900123")
    page = client.get(reverse("ledger:list", args=[homes.pk]), {"column": "Mobile"}).text

    assert "Oak" in page
    assert "4960001" not in page
    assert "900123" not in page


def test_a_place_is_added_by_hand_only_with_a_good_number(client, homes):
    form = client.get(reverse("ledger:add_place", args=[homes.pk]))

    assert "short code" in submit(client, form, name="Fir View", phone="999").text
    submit(client, form, name="Fir View", phone="0161 496 0009 ext 12")

    assert homes.targets.get(name="Fir View").phone == "+441614960009"
    assert Route.objects.get(target__name="Fir View").state == "proposed"


def test_editing_a_place_cannot_turn_it_into_another(client, homes):
    form = client.get(reverse("ledger:edit_place", args=[Target.objects.get(name="Oak House").pk]))

    assert "already has this ID" in submit(client, form, external_id="L-2").text
    submit(client, form, name="Oak Manor")

    assert listed(client, homes, text="manor") == ["Oak Manor"]


def test_an_archived_place_is_out_of_sight_until_restored(client, homes):
    learn("Oak House")
    url = reverse("ledger:archive_place", args=[Target.objects.get(name="Oak House").pk])

    back = client.post(f"{url}?next=//elsewhere.example")
    assert back.url == reverse("ledger:list", args=[homes.pk])
    assert (listed(client, homes, archived=1), known(client)) == (["Oak House"], [])

    assert client.get(reverse("ledger:lists")).context["rows"] == [(homes, 2)]

    client.post(url, {"restore": ""})
    assert "Oak House" in listed(client, homes)


def test_deleting_a_list_keeps_its_places_and_facts(client, homes):
    learn("Oak House")

    client.post(reverse("ledger:delete_list", args=[homes.pk]))

    assert (TargetList.objects.count(), known(client)) == (0, ["Oak House"])


def test_only_fresh_current_facts_of_the_chosen_mode_are_known(client, homes):
    learn("Oak House")
    learn("Elm Lodge", age=3601)
    learn("Elm Lodge", simulated=True)
    Fact.objects.filter(pk=learn("Ash Court").pk).update(current=False, retracted_at=timezone.now())

    assert known(client) == ["Oak House"]
    assert known(client, rehearsal=1) == ["Elm Lodge"]


def test_facts_are_searched_by_question_whole_answer_and_place(client, homes):
    learn("Oak House", "no", recorded_by="Sam Example")
    learn("Elm Lodge", "not before noon", {**FUNDING, "type": "text", "question": "What are your hours?"})
    learn("Ash Court", 3, {**FUNDING, "type": "number", "question": "How many packs?"})

    assert known(client, answer="No") == known(client, question="funding COUNCIL") == ["Oak House"]
    assert known(client, answer="3") == known(client, place="Sampleton", list=homes.pk) == ["Ash Court"]
    assert "Recorded by Sam Example" in client.get(reverse("ledger:known")).text


@pytest.mark.parametrize(
    ("probe", "value", "recorded_by", "kind", "words"),
    [
        ({"type": "number", "unit": "beds"}, 1, "", "proven", "1 bed"),
        ({"type": "number", "unit": "beds"}, 1200, "", "proven", "1,200 beds"),
        ({"type": "date"}, "2027-01-05", "", "proven", "Tue 5 Jan 2027"),
        ({"type": "text"}, "eRS referrals only", "", "proven", "eRS referrals only"),
        ({"only_if": {"probe": "bed_available", "equals": "yes"}}, "no", "", "no", "No"),
        ({}, "yes", "Sam Example", "person", "Yes"),
    ],
)
def test_a_known_answer_is_worded_as_in_a_search(client, homes, probe, value, recorded_by, kind, words):
    fact = learn("Oak House", value, recorded_by=recorded_by)
    Fact.objects.filter(pk=fact.pk).update(probe=fact.probe | probe)

    page = client.get(reverse("ledger:known"))

    assert page.context["rows"] == [(fact, kind, words)]
    assert words in page.text


def test_queries_do_not_grow_with_rows(client, scoped, homes):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for url in (
                reverse("ledger:lists"),
                reverse("ledger:list", args=[homes.pk]),
                reverse("ledger:known"),
            ):
                client.get(url)
        return steady_count(captured)

    learn("Oak House")
    queries()  # the first visit also writes the session
    few = queries()
    store(scoped, "Name,Phone\n" + "".join(f"Home {n},016149601{n:02}\n" for n in range(20)))
    store(scoped, name="Another")
    for n in range(20):
        learn(f"Home {n}")

    assert queries() == few


def test_no_page_opens_for_an_outsider_and_no_change_for_a_viewer(client, scoped, homes, outsider):
    upload(client)
    stranger, viewer = outsider.client(), scoped.client("viewer")
    for pattern in (
        pattern for pattern in urlpatterns if pattern.callback.__module__.startswith("ledger.views")
    ):
        route = str(pattern.pattern)
        if "<" in route:
            model = Upload if "uploads/" in route else Target if route.startswith("places/") else TargetList
            url = reverse(f"ledger:{pattern.name}", args=[model.objects.first().pk])
            assert stranger.post(url).status_code == 404, route
            assert viewer.post(url).status_code == (200 if pattern.name == "list" else 403), route
    assert "Homes" not in stranger.get(reverse("ledger:lists")).text
