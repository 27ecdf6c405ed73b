import json

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from gate.schema.parsing import parse_probes
from ledger.facts import add_fact
from ledger.models import Fact, Route, Target
from ledger.narrowing import narrow
from tests.ledger.lists import HOMES, store
from tests.world import FUNDING

PLAIN = "Name,Address,Postcode,Phone\n"


def learn(target):
    [probe] = parse_probes([FUNDING])
    add_fact(target=target, simulated=False, probe=probe, key="k", value="yes", confirmed_at=timezone.now())


def test_uploading_the_same_file_again_changes_nothing(scoped):
    _, first = store(scoped)
    _, again = store(scoped)

    assert (first.added, again.added, again.updated, again.unchanged) == (3, 0, 0, 3)
    assert Target.objects.count() == 3


def test_a_renamed_place_is_updated_and_keeps_what_people_added(scoped):
    store(scoped)
    Target.objects.filter(name="Oak House").update(note="Ask for the nurse", archived=True)
    learn(Target.objects.get(name="Oak House"))

    _, again = store(scoped, HOMES.replace("Oak House", "Oak Manor"))

    oak = Target.objects.get(external_id="L-1")
    assert (again.updated, oak.name, oak.note, oak.archived) == (1, "Oak Manor", "Ask for the nurse", True)
    assert list(narrow(Target.objects.all(), text="manor")) == [oak]
    assert oak.facts.get().current


def test_what_was_learned_on_an_old_number_is_not_reused(scoped):
    store(scoped)
    learn(Target.objects.get(name="Elm Lodge"))

    _, again = store(scoped, HOMES.replace("0161 496 0002", "0161 496 0022"))

    assert again.numbers_changed == 1
    assert not Fact.objects.get().current
    assert sorted(Route.objects.values_list("state", flat=True)) == ["proposed", "retired"]


def test_sites_that_share_a_name_and_number_stay_apart(scoped):
    store(scoped, PLAIN + "Chain,1 Mock St,ZZ1 1ZZ,01614960001")
    _, more = store(scoped, PLAIN + "Chain,9 Test Rd,ZZ9 9ZZ,01614960001")

    assert (more.added, more.not_in_file, Target.objects.count()) == (1, 1, 2)


@pytest.mark.parametrize(
    "later",
    [
        PLAIN + "Oak,1 Mock St,ZZ1 1ZZ,01614960099",
        PLAIN + "OAK,1 Mock Street,ZZ1 1ZZ,01614960001",
        "Name,Phone\nOak,01614960001",
        "Location ID,Name,Phone\nL-1,Oak,01614960001",
    ],
)
def test_a_place_without_an_id_is_recognised_after_a_small_change(scoped, later):
    store(scoped, PLAIN + "Oak,1 Mock St,ZZ1 1ZZ,01614960001")
    store(scoped, later)

    assert Target.objects.get().address.endswith("ZZ1 1ZZ")


def test_an_id_that_lost_its_leading_zero_is_the_same_place(scoped):
    store(scoped, "Location ID,Name,Phone\n015009,Oak,01614960001")
    store(scoped, "Location ID,Name,Phone\n15009,Oak,01614960001")

    assert Target.objects.get().external_id == "015009"


def test_another_publishers_id_never_overwrites_a_place(scoped):
    store(scoped)
    for _ in range(2):
        store(scoped, "Location ID,Name,Phone\nL-1,Sample Chemist,01134960001", name="Pharmacies")

    assert Target.objects.get(external_id="L-1").name == "Oak House"
    assert Target.objects.count() == 4


def test_two_hospitals_importing_one_file_share_nothing(hospital, outsider):
    store(hospital)
    _, theirs = store(outsider, HOMES.replace("Oak House", "Oak Manor"))

    with hospital.scope():
        assert (theirs.added, Target.objects.get(external_id="L-1").name) == (3, "Oak House")


def test_missing_places_leave_the_list_only_when_asked(scoped):
    store(scoped)
    homes, result = store(scoped, HOMES.replace("0161 496 0003", ""), remove_missing=True)

    assert (result.removed, homes.targets.count(), Target.objects.count()) == (1, 2, 3)


def test_a_menu_option_is_proposed_once_and_never_approved_by_the_import(scoped):
    store(scoped)
    store(scoped)

    route = Route.objects.get()
    assert (route.target.name, route.state, route.steps) == (
        "Elm Lodge",
        "proposed",
        [{"prompt": "", "keys": "4"}],
    )


@pytest.mark.parametrize("heading", ["Status", "2024", 'Café "type"', "a__b", "x.y[0]", "50% 'full'"])
def test_any_column_can_narrow_a_list(scoped, heading):
    quoted = heading.replace('"', '""')
    homes, _ = store(scoped, f'Name,Phone,"{quoted}"\nOak,01614960001,Nursing\nElm,01614960002,Other')

    assert [t.name for t in narrow(homes.targets.all(), column=homes.columns[0], value="nurs")] == ["Oak"]


def test_the_command_stores_a_filtered_list(hospital, tmp_path):
    (path := tmp_path / "homes.csv").write_text(HOMES)

    call_command(
        "import_targets", path, region="gb", organisation="northmere", list="Open", without=["Status=closed"]
    )

    with hospital.scope():
        assert {t.name for t in Target.objects.filter(lists__name="Open")} == {"Oak House", "Elm Lodge"}


def test_a_dry_run_prints_the_contract_and_needs_no_database(tmp_path, capsys):
    (path := tmp_path / "homes.csv").write_text(HOMES)

    call_command("import_targets", path, region="GB", dry_run=True, json=True, name_column="3")

    printed = json.loads(capsys.readouterr().out)
    assert printed["targets"][0] == {"name": "Testby", "phone": "+441614960001"}
    assert printed["skipped"] == [{"row": 7, "reason": "There is no phone number."}]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"region": "UK", "dry_run": True}, "not UK"),
        ({"region": "GB"}, "--organisation"),
        ({"region": "GB", "organisation": "nowhere", "list": "A"}, "no organisation"),
        ({"region": "GB", "dry_run": True, "phone_column": "Status"}, "No row can be imported"),
    ],
)
def test_the_command_names_what_is_wrong(db, tmp_path, options, cause):
    (path := tmp_path / "homes.csv").write_text(HOMES)

    with pytest.raises(CommandError, match=cause):
        call_command("import_targets", path, **options)
