"""Keys, scopes and organisations, tried on every operation in the schema."""

import json
import re
from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import RequestFactory
from django.utils import timezone

from gate.models import FieldVerdict
from integrations.api.base import Resource
from organisations.models import ApiKey, Membership
from organisations.roles import Permission, Role
from tests.integrations.api.client import Api, error_of, search
from tests.integrations.api.furnished import furnish, operations
from tests.world import phone

NOBODYS = "00000000-0000-4000-8000-000000000000"


def filled(path, ids):
    return re.sub(r"\{\w+\}", ids.get(path.split("/")[3], NOBODYS), path)


def everything_readable(api, ids):
    """By path, the text of every reply to a GET."""
    replies = {}
    for method, path, _ in operations():
        if method == "GET":
            response = api.send("GET", filled(path, ids) + "?simulated=true")
            if response.status_code == 200:
                replies[path] = response.content.decode()
    return replies


def test_every_operation_needs_a_key_and_a_sign_in_is_none(hospital):
    browser = hospital.client()

    for method, path, _ in operations():
        response = browser.generic(method, filled(path, {}))
        assert error_of(response, 401)["code"] == "unauthorised", path
        assert response["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer wrong", "Basic KEY", "KEY", "Bearer KEY x", "Bearer é"]
)
def test_a_bad_key_is_a_401(api, header):
    error_of(api.send("GET", "batches/", headers={"Authorization": header.replace("KEY", api.key)}), 401)


@pytest.mark.parametrize("column", ["revoked_at", "expires_at"])
def test_a_revoked_or_expired_key_is_a_401(api, column):
    with api.hospital.scope():
        ApiKey.objects.update(**{column: timezone.now() - timedelta(seconds=1)})

    error_of(api.send("GET", "batches/"), 401)


def test_every_operation_needs_the_scope_that_it_documents(api):
    lacking = {scope: api.limited_to(*set(Permission) - {scope}) for scope in Permission}
    open_to_any_key = []

    for method, path, described in operations():
        if scope := re.search(r"Needs the scope `(\w+)`", described["description"]):
            error = error_of(lacking[scope[1]].send(method, filled(path, {})), 403)
            assert f"`{scope[1]}`" in error["message"]
        else:
            open_to_any_key.append(path)

    assert open_to_any_key == ["/api/v1/key/"]


def test_a_key_that_only_views_changes_nothing(api, stand_in):
    ids, viewer = furnish(api, stand_in), api.limited_to(Permission.VIEW)

    for method, path, _ in operations():
        if method != "GET" and path != "/api/v1/judge/":
            error_of(viewer.send(method, filled(path, ids), {"why": "gone"}), 403)


def test_a_key_never_does_more_than_its_owner_may_today(api):
    with api.hospital.scope():
        Membership.objects.update(role=Role.VIEWER)

    assert api.get("key/")["scopes"] == ["view"]
    error_of(api.send("POST", "batches/", search()), 403)


def test_a_handler_that_names_no_permission_does_not_run(api):
    class Careless(Resource):
        def list(self, request):
            raise AssertionError("It ran.")

    request = RequestFactory().get("/", headers={"Authorization": f"Bearer {api.key}"})

    with pytest.raises(ImproperlyConfigured):
        Careless.as_view({"get": "list"})(request)


def test_another_organisation_sees_nothing_even_with_our_session_cookie(api, outsider, stand_in):
    ids = furnish(api, stand_in)
    other = Api(outsider, api.engine, client=api.hospital.client())

    for method, path, _ in operations():
        if "{" in path:
            error_of(other.send(method, filled(path, ids), {"confirm": True}), 404)
    ours, theirs = ("".join(everything_readable(one, ids).values()) for one in (api, other))

    assert all(pk in ours for pk in ids.values())
    assert not [pk for pk in ids.values() if pk in theirs]
    assert "Northmere" not in theirs


def test_what_a_key_makes_is_its_own_organisations_whatever_the_cookie(api, outsider):
    other = Api(outsider, api.engine, client=api.hospital.client())

    batch = other.plan()

    assert "Southwold" in batch["plan"]["task"]
    assert (len(other.every("batches/")), api.every("batches/")) == (1, [])


def test_another_organisations_id_in_a_body_is_a_400(api, other_api, stand_in):
    ids = furnish(api, stand_in)
    own = other_api.plan()
    other_api.finish(own)
    bare = {"simulated": True, "probes": search()["probes"]}
    place = {"external_id": "A", "name": "Oak House", "phone": phone(3)}
    route = {"simulated": True, "goal": "beds", "steps": [{"keys": "1"}]}

    for path, body, field in [
        ("batches/", {**bare, "list": ids["lists"]}, "list"),
        ("batches/", {"simulated": True, "targets": [place], "probe_set": ids["probe-sets"]}, "probe_set"),
        ("targets/", {"targets": [place], "list": ids["lists"]}, "list"),
        ("do-not-call/", {"target": ids["targets"], "simulated": False}, "target"),
        ("menu-routes/", {**route, "target": ids["targets"]}, "target"),
        (f"batches/{own['id']}/ask-again/", {"rows": [ids["rows"]]}, "rows"),
        (
            f"batches/{own['id']}/answers/",
            {"row": ids["rows"], "probe": "bed_available", "value": "no"},
            "row",
        ),
    ]:
        assert error_of(other_api.send("POST", path, body), 400)["details"][0]["field"] == field


def test_a_number_is_whole_only_on_its_own_target_to_a_key_that_may_ring_it(api, stand_in):
    ids = furnish(api, stand_in)
    api.ok("PATCH", f"targets/{ids['targets']}/", {"note": "Nights: 020 7946 0003"})

    def showing_a_number(reader):
        replies = everything_readable(reader, ids)
        # The hospital's own call-back number, which ends in 999, is part of the agent's words.
        return [path for path, text in replies.items() if re.search(r"7946 ?0(?!999)\d{3}", text)]

    assert showing_a_number(api) == ["/api/v1/targets/{id}/"]
    assert api.get(f"targets/{ids['targets']}/")["phone"] == phone(1)
    assert showing_a_number(api.limited_to(*set(Permission) - {Permission.PLACE_CALLS})) == []


def test_claims_are_shown_only_to_auditors_and_each_look_is_logged(api, stand_in):
    ids = furnish(api, stand_in)
    marker = "claimed-by-the-agent"
    with api.hospital.scope():
        FieldVerdict.objects.filter(withheld=True).update(claimed=marker)
    looks = len(api.every("audit-trail/?action=claim.viewed"))

    unaudited = everything_readable(api.limited_to(*set(Permission) - {Permission.AUDIT}), ids)
    showing = [path for path, text in everything_readable(api, ids).items() if marker in text]

    assert marker not in json.dumps(unaudited)
    assert showing == ["/api/v1/verdicts/", "/api/v1/verdicts/{id}/"]
    logged = api.every("audit-trail/?action=claim.viewed")
    assert len(logged) == looks + 2
    assert all(ids["verdicts"] in entry["details"]["fields"] for entry in logged[:2])
