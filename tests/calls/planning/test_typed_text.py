"""What is typed into a search: refused, asked about once, or let through."""

import json

import pytest
from django.core import serializers

from calls.planning.follow_ups import plan_afresh
from calls.planning.searches import Place
from gate.models import NotAPatient
from gate.typed.checks import Suspected
from organisations.models import Action, AuditEntry
from tests.world import BED, phone

ACCEPTS = {"name": "accepts", "type": "yes_no", "question": "Do you accept {plan}?"}
COVERS = {"name": "covers", "type": "yes_no", "question": "Do you cover {plan}?"}
NOTES = {"name": "notes", "type": "text", "question": "Is there anything else?"}
DOUBTFUL = {"probes": [ACCEPTS], "slots": {"plan": "Hester Blakemore"}}

pytestmark = pytest.mark.usefixtures("engine")


def refusal(hospital, **search):
    with pytest.raises(Suspected) as caught:
        hospital.plan(**search)
    return caught.value


@pytest.mark.parametrize(
    ("probe", "value"),
    [
        (ACCEPTS, "Virginia Medicaid"),
        (ACCEPTS, "Marie Curie"),
        (COVERS, "Burgess Hill"),
        ({**BED, "question": "Is this the pharmacy at {plan}?"}, "12 High Street, Leeds, LS6 2AB"),
        ({**BED, "question": "Do you have {plan} in stock now?"}, "Calcichew D3"),
    ],
)
def test_plans_funders_towns_drugs_and_business_addresses_need_no_step(hospital, probe, value):
    assert hospital.plan(probes=[probe], slots={"plan": value}).slots == {"plan": value}


def test_the_name_of_a_place_being_rung_needs_no_step(hospital):
    batch = hospital.plan([Place("Hester Blakemore", phone(1))], reference="Hester Blakemore")

    assert batch.plan["ring"] == 1


@pytest.mark.parametrize(
    ("search", "field", "message"),
    [
        (
            {"reference": "Mrs Crawley"},
            "reference",
            "The reference seems to hold a patient's name: “Mrs Crawley”.",
        ),
        ({"background": "She lives at 14 Elm Road."}, "background", "a street address: “14 Elm Road”."),
        ({**DOUBTFUL, "slots": {"plan": "NHS 943 476 5919"}}, "slots", "{plan} seems to hold an NHS number"),
        (
            {
                "probes": [{**BED, "question": "Do you have a bed for {who}?"}],
                "slots": {"who": "Edith Crawley"},
            },
            "slots",
            "{who} seems to hold a patient's name: “Edith Crawley”.",
        ),
        ({"probes": [NOTES], "wanted": {"notes": "Mrs Crawley"}}, "wanted", "The match for question 1 seems"),
    ],
)
def test_what_is_plain_is_refused_by_field_and_words_whatever_anyone_says(hospital, search, field, message):
    refused = refusal(hospital, **search, not_a_patient=True)

    assert (refused.field, refused.certain) == (field, True)
    assert message in str(refused)


def test_an_organisation_is_asked_once_and_another_is_asked_for_itself(hospital, outsider):
    assert not refusal(hospital, **DOUBTFUL).certain

    hospital.plan(**DOUBTFUL, not_a_patient=True)

    assert hospital.plan(probes=[COVERS], slots={"plan": "hester  blakemore"}, reference="HESTER BLAKEMORE")
    assert not refusal(outsider, **DOUBTFUL).certain
    assert not refusal(hospital, reference="Edith Crawley").certain


def test_the_log_has_who_said_so_and_a_keyed_hash_but_never_the_words(hospital, outsider, settings):
    digests = []
    for one in (hospital, outsider):
        for _ in range(2):
            one.plan(**DOUBTFUL, not_a_patient=True)
        with one.scope():
            [entry] = AuditEntry.objects.filter(action=Action.NOT_A_PATIENT)
            stored = serializers.serialize("json", [*AuditEntry.objects.all(), *NotAPatient.objects.all()])
        assert (entry.actor, entry.details["field"]) == (one.actor("coordinator").label, "slots")
        assert "blakemore" not in json.dumps(stored).lower()
        digests.append(entry.details["digest"])

    assert digests[0] != digests[1]
    settings.SECRET_KEY = "another key"
    assert refusal(hospital, **DOUBTFUL)


def test_nothing_is_logged_when_nothing_was_in_doubt(scoped):
    scoped.plan(not_a_patient=True)

    assert not NotAPatient.objects.exists()


def test_an_earlier_search_can_be_repeated_though_nobody_was_asked_about_its_words(scoped):
    batch = scoped.plan()
    batch.reference = "Hester Blakemore"

    assert plan_afresh(batch=batch, by=scoped.actor()).reference == "Hester Blakemore"
    assert not NotAPatient.objects.exists()
