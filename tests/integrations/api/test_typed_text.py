import pytest

from tests.calls.views.helpers import make_list
from tests.integrations.api.client import error_of, search
from tests.world import BED

WHICH = {**BED, "type": "choice", "options": ["Hester Blakemore", "council"]}


def a_route(api):
    target = str(make_list(api.hospital)[1][0].pk)
    steps = [{"prompt": "Hester Blakemore", "keys": "2"}]
    return "menu-routes/", {"target": target, "simulated": True, "goal": "beds", "steps": steps}


@pytest.mark.parametrize(
    ("request_for", "field"),
    [
        (lambda api: ("batches/", search(reference="Hester Blakemore")), "reference"),
        (lambda api: ("probe-sets/", {"name": "Funds", "probes": [WHICH]}), "probes"),
        (a_route, "steps"),
    ],
)
def test_the_flag_lets_through_what_only_might_be_a_name(api, request_for, field):
    path, body = request_for(api)

    error = error_of(api.send("POST", path, body), 400)

    assert error["code"] == "refused" and "“Hester Blakemore”" in error["message"]
    assert [detail["field"] for detail in error["details"]] == [field, "not_a_patient"]
    assert api.send("POST", path, body | {"not_a_patient": True}).status_code == 201
    assert api.send("POST", "batches/", search(reference="Hester Blakemore")).status_code == 201


def test_changing_a_set_takes_the_flag_too(api):
    path = f"probe-sets/{api.send('POST', 'probe-sets/', {'name': 'Funds', 'probes': [BED]}).json()['id']}/"

    assert api.send("PATCH", path, {"probes": [WHICH]}).status_code == 400
    assert api.send("PATCH", path, {"probes": [WHICH], "not_a_patient": True}).status_code == 200


def test_the_flag_lets_nothing_plain_through_and_is_not_suggested(api):
    error = error_of(api.send("POST", "batches/", search(reference="Mrs Crawley", not_a_patient=True)), 400)

    assert [detail["field"] for detail in error["details"]] == ["reference"]
