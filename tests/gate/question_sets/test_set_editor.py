import pytest
from django.urls import reverse

from gate.models import ProbeSet
from gate.question_sets.advice import advise
from gate.question_sets.available import available_sets
from gate.question_sets.built_in import built_in_sets
from gate.question_sets.editing import create_set
from gate.schema.records import Probe
from gate.schema.vocabulary import ProbeType
from gate.urls import urlpatterns
from tests.ledger.lists import submit


@pytest.fixture
def client(scoped):
    return scoped.client("coordinator")


@pytest.fixture
def beds(scoped):
    return available_sets(scoped.organisation).get(slug="care-home-beds")


def page(client, name, *args):
    return client.get(reverse(f"gate:{name}", args=args))


def arrange(client, probe_set, name, action):
    return client.post(
        reverse("gate:arrange_question", args=[probe_set.pk, name]), {"action": action}, follow=True
    )


def saved(probe_set):
    return ProbeSet.objects.get(pk=probe_set.pk).probes


def test_no_built_in_question_draws_a_warning():
    probes = [probe for entry in built_in_sets().values() for probe in entry["probes"]]

    assert [p["question"] for p in probes if advise(p["question"], p["type"], p.get("options", ()))] == []


def test_a_new_set_is_written_question_by_question(client):
    submit(client, page(client, "new_probe_set"), name="Oxygen", question="Can you give oxygen?")
    oxygen = ProbeSet.objects.get(slug="oxygen")
    form = page(client, "add_question", oxygen.pk)
    submit(
        client,
        form,
        question="How many {kind} rooms?",
        type="number",
        options="a\nb",
        only_if="give_oxygen=yes",
    )

    second = saved(oxygen)[1]
    assert (second.name, second.only_if.probe, second.options) == ("many_kind_rooms", "give_oxygen", ())


def test_a_doubtful_question_is_saved_with_its_warning(client, beds):
    shown = submit(client, page(client, "add_question", beds.pk), question="Is it free and can you admit?")

    assert "asks two things" in shown.text
    assert len(saved(beds)) == 6


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"question": "Do you have {care type} beds?"}, "one word in curly brackets"),
        ({"question": "Can you take NHS number 943 476 5919?"}, "never give a patient"),
        ({"question": "Which kind?", "type": "choice", "options": "One\none"}, "at least two"),
        ({"question": "How many?", "type": "number", "minimum": 5, "maximum": 1}, "below the lowest"),
        ({"question": "Do you accept {funding}?"}, "already asks"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused_on_the_form(client, beds, fields, cause):
    assert cause in submit(client, page(client, "add_question", beds.pk), **fields).text
    assert saved(beds) == beds.probes


def test_opening_and_saving_a_question_changes_nothing(client, scoped):
    for probe_set in available_sets(scoped.organisation):
        for probe in probe_set.probes:
            assert "Saved." in submit(client, page(client, "edit_question", probe_set.pk, probe.name)).text
        assert saved(probe_set) == probe_set.probes


def test_a_question_that_another_depends_on_stays_before_it(client, beds):
    arrange(client, beds, "beds_free", "up")
    assert saved(beds)[1].name == "beds_free"

    assert "would break that" in arrange(client, beds, "beds_free", "up").text
    assert "would break that" in arrange(client, beds, "bed_available", "remove").text
    assert [probe.name for probe in saved(beds)[:2]] == ["bed_available", "beds_free"]


def test_changing_a_copy_leaves_the_built_in_set_alone(client, beds):
    for _ in range(2):
        client.post(reverse("gate:copy_probe_set", args=[beds.pk]))
    copy = ProbeSet.objects.get(name="Care-home beds copy 2")

    arrange(client, copy, "takes_funding", "remove")

    assert (len(saved(copy)), len(saved(beds)), copy.built_in) == (4, 5, False)


def test_editing_a_set_never_changes_a_past_search(client, scoped, beds, stand_in):
    batch = scoped.plan(
        probes=(), probe_set=beds, slots={"care_type": "nursing", "funding": "council funding"}
    )

    submit(client, page(client, "edit_question", beds.pk, "bed_available"), question="Is a room free today?")

    batch.refresh_from_db()
    assert saved(beds)[0].question == "Is a room free today?"
    assert batch.probes[0].question == "Do you have a nursing bed free today?"


def test_an_archived_built_in_set_is_not_offered_again(client, scoped, beds):
    client.post(reverse("gate:archive_probe_set", args=[beds.pk]))

    assert beds.slug not in available_sets(scoped.organisation).values_list("slug", flat=True)


def test_no_set_opens_for_an_outsider_and_none_changes_for_a_viewer(scoped, beds, outsider):
    stranger, viewer = outsider.client(), scoped.client("viewer")
    for pattern in (pattern for pattern in urlpatterns if str(pattern.pattern).startswith("questions/<")):
        url = reverse(f"gate:{pattern.name}", args=[beds.pk, "care_level"][: len(pattern.pattern.converters)])
        assert stranger.post(url).status_code == 404, url
        assert viewer.post(url).status_code == (200 if pattern.name == "probe_set" else 403), url


@pytest.mark.parametrize(("count", "warned"), [(31, False), (32, True), (40, True)])
def test_a_set_too_long_for_one_call_is_saved_with_a_warning(client, scoped, count, warned):
    probes = [Probe(f"room_{n}", ProbeType.YES_NO, f"Is room {n} free today?") for n in range(count)]
    made = create_set(name="Rooms", probes=probes, avoid_lunch=False, by=scoped.actor())

    shown = page(client, "probe_set", made.pk)

    assert len(shown.context["questions"]) == count
    assert (f"at most 31 questions, and this set has {count}" in shown.text) is warned


def test_a_question_that_might_name_someone_is_saved_once_it_is_vouched_for(client, beds):
    typed = {"question": "Which fund is it?", "type": "choice", "options": "Hester Blakemore\ncouncil"}
    asked = submit(client, page(client, "add_question", beds.pk), **typed)
    form = asked.context["form"]
    assert list(form.errors) == ["options"] and saved(beds) == beds.probes

    token = form.fields["not_a_patient"].widget.attrs["value"]
    submit(client, asked, not_a_patient=token)

    assert saved(beds)[-1].options == ("Hester Blakemore", "council")
