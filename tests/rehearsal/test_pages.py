import re
from collections import deque
from itertools import pairwise

import pytest
from celery import current_app
from django.urls import reverse

from calls.models import Call
from calls.policy.rules import set_second_hearing
from gate.judge import ModelMissing
from gate.question_sets.available import available_sets
from gate.question_sets.editing import remove_question
from ledger.models import Fact
from organisations.roles import Role
from rehearsal import reports, tasks
from rehearsal.callee.persona import bundled
from rehearsal.findings import CALL_REMEDIES
from rehearsal.grading import conduct
from rehearsal.models import Rehearsal

SLOTS = {"care_type": "<b>dementia</b>", "funding": "council funding"}


@pytest.fixture
def work(monkeypatch):
    """Runs the worker's part. It begins with the sweep, as if the first message had been lost."""
    messages = deque()
    monkeypatch.setattr(tasks, "send_on_commit", lambda task, *ids: messages.append((task, ids)))

    def run():
        tasks.sweep_rehearsals.run()
        while messages:
            task, ids = messages.popleft()
            current_app.tasks[task].run(*ids)

    return run


@pytest.fixture
def start_url(hospital):
    with hospital.scope():
        return reverse(
            "rehearsal:new", args=[available_sets(hospital.organisation).get(slug="care-home-beds").pk]
        )


def test_a_coordinator_gets_a_grid_of_every_persona_and_nothing_is_rung_or_remembered(
    hospital, start_url, work
):
    client = hospital.client(Role.COORDINATOR)
    url = client.post(start_url, SLOTS).url
    assert "Played 0 of 13" in client.get(url).text

    work()

    report, misheard = client.get(url).text, client.get(f"{url}{list(bundled()).index('misheard') + 1}/").text
    assert report.count('<th scope="row">') == 13
    assert "not how the real agent does" in report and "hx-get" not in report
    assert "Yes, without a referral." in misheard and "&lt;b&gt;dementia" in misheard
    assert client.get(f"{url}14/").status_code == 404
    with hospital.scope():
        assert not Call.objects.exists() and not Fact.objects.exists()


def listed(page, start, end):
    return page[page.index(start) : page.index(end)].count('<li><a href="/')


def test_every_failure_is_listed_once_and_the_counts_are_those_of_the_lists(hospital, start_url, work):
    client = hospital.client()
    url = client.post(start_url, SLOTS).url
    work()

    response = client.get(url)
    page, findings = response.text, response.context["findings"]
    shown = [int(count) for count in re.findall(r"</dt><dd>(\d+)</dd>", page)]
    marks = ['id="worth-a-look"', 'id="caught"', 'id="planted"', "<h2>Every call"]
    assert shown == [listed(page, start, end) for start, end in pairwise(marks)]
    assert all(shown) and sum(shown) == response.context["counts"]["fail"]
    assert {one.call.row.persona.name for one in findings.planted} == {"misheard"}
    assert {one.check.kind for one in findings.caught} == {"reported"}
    for question in findings.questions:
        assert {one.check.subject for one in question.findings} <= {question.probe.name}
        assert bool(question.remedies) == bool(question.findings)
        assert all(remedy in page for remedy in question.remedies)


def test_a_fault_of_the_whole_call_gets_the_remedy_for_its_kind(hospital, start_url, work, monkeypatch):
    monkeypatch.setattr(conduct, "AI", "never said")
    client = hospital.client()
    url = client.post(start_url, SLOTS).url
    work()

    page = client.get(url).text

    assert CALL_REMEDIES["disclosed_first"] in page and CALL_REMEDIES["given_away"] not in page


def test_a_question_has_its_advice_and_an_edit_link_while_it_can_be_edited(hospital, start_url, work):
    client = hospital.client()
    url = client.post(start_url, SLOTS | {"funding": "council funding or self-funders"}).url
    work()
    with hospital.scope():
        probe_set = Rehearsal.objects.get().probe_set
        remove_question(probe_set=probe_set, name="care_level", by=hospital.actor())

    page = client.get(url).text
    assert "Ask about each separately." in page
    assert re.findall(r"/edit/(\w+)/", page) == [
        "bed_available",
        "earliest_admission",
        "beds_free",
        "takes_funding",
    ]
    assert "/edit/" not in hospital.client(Role.VIEWER).get(url).text


def test_the_gaps_keep_what_the_team_last_put_in_them(hospital, outsider, start_url, engine):
    def offered(team):
        with team.scope():
            probe_set = available_sets(team.organisation).get(slug="care-home-beds")
        form = team.client().get(reverse("rehearsal:new", args=[probe_set.pk])).context["form"]
        return {field.name: field.value() for field in form}, probe_set

    examples, probe_set = offered(hospital)
    searched = {"care_type": "respite", "funding": "private fees"}
    hospital.plan(probes=(), probe_set=probe_set, slots=searched)
    assert offered(hospital)[0] == searched

    hospital.client().post(start_url, SLOTS)
    assert offered(hospital)[0] == SLOTS
    assert offered(outsider)[0] == examples


def test_a_double_click_rehearses_once(hospital, start_url):
    client = hospital.client()

    assert client.post(start_url, SLOTS).url == client.post(start_url, SLOTS).url


def test_a_patients_identifier_is_refused_and_what_was_typed_is_kept(hospital, start_url):
    page = hospital.client().post(start_url, SLOTS | {"funding": "NHS number 943 476 5919"}).text

    assert "identifies a patient" in page and "dementia" in page


def test_only_the_team_sees_a_rehearsal_and_a_viewer_cannot_start_one(hospital, outsider, start_url, work):
    url = hospital.client().post(start_url, SLOTS).url
    work()

    assert [outsider.client().get(u).status_code for u in (start_url, url, f"{url}1/")] == [404] * 3
    assert hospital.client(Role.VIEWER).post(start_url, SLOTS).status_code == 403
    assert hospital.client(Role.VIEWER).get(url).status_code == 200


def test_a_missing_model_is_said_plainly(hospital, start_url, work, monkeypatch):
    def missing():
        raise ModelMissing("No model.")

    monkeypatch.setattr(reports, "reader", missing)
    url = hospital.client().post(start_url, SLOTS).url
    work()

    assert "is not installed" in hospital.client().get(url).text


def test_old_rehearsals_are_deleted(hospital, start_url, work, clock):
    hospital.client().post(start_url, SLOTS)
    clock.shift(reports.KEPT_FOR * 2)
    work()

    with hospital.scope():
        assert not Rehearsal.objects.exists()


@pytest.mark.hearing
def test_with_the_second_hearing_on_the_planted_mishearing_is_caught(hospital, start_url, work, monkeypatch):
    monkeypatch.setattr(reports, "bundled", lambda: {"misheard": bundled()["misheard"]})
    with hospital.scope():
        set_second_hearing(second_hearing="again", by=hospital.actor())
    client = hospital.client(Role.COORDINATOR)
    url = client.post(start_url, SLOTS | {"care_type": "dementia"}).url
    work()

    page = client.get(url).text
    assert "The recording has" in page and 'id="planted"' not in page
