"""One error shape, limits, throttles and idempotency."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import time_machine
from django.db import OperationalError, connection
from django.test import Client
from redis import RedisError

from gate import judge
from holdline_lib import counters
from tests.integrations.api.client import Api, error_of, homes, search
from tests.integrations.api.furnished import upload
from tests.integrations.api.test_contract import CALL
from tests.world import BED

ONCE = {"Idempotency-Key": "order-17"}


@pytest.mark.parametrize(
    "path", ["/api", "/api/", "/api/v1/", "/api/v2/batches/", "/api/v1/batches/7/", "/api/v1/batches/%00/"]
)
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_unknown_route_has_the_error_shape(api, method, path):
    assert error_of(api.send(method, path), 404)["code"] == "not_found"


def test_a_missing_slash_is_explained_rather_than_redirected(api):
    assert "slash" in error_of(api.send("POST", "batches", search()), 404)["message"]


@pytest.mark.parametrize(
    ("method", "path"), [("DELETE", "batches/"), ("TRACE", "judge/"), ("POST", "schema/")]
)
def test_a_wrong_method_has_the_error_shape(api, method, path):
    response = api.send(method, path)

    error_of(response, 405)
    assert response["Allow"]


def test_a_browsers_accept_header_still_gets_json(api):
    assert api.ok("GET", "batches/?format=api", headers={"Accept": "text/html"}) == {
        "results": [],
        "next": None,
    }


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"{", "not valid JSON"),
        (b'{"a": "\xff"}', "UTF-8"),
        (b"[" * 100_000, "nested"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, "nested"),
        (b'{"a": NaN}', "finite"),
        (b'{"a": 1e999}', "finite"),
        (b'{"a": ' + b"9" * 5000 + b"}", "too many digits"),
        (b'{"simulated": true, "simulated": false}', "twice"),
        (b'{"\\ud800": 1, "\\ud800": 1}', "twice"),
        (b"null", "JSON object"),
        (b'"text"', "JSON object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_body_names_its_cause(api, raw, cause):
    for path in ("batches/", "judge/"):
        assert cause in error_of(api.send("POST", path, raw=raw), 400)["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_from_a_windows_file_is_read(api, encoding):
    api.ok("POST", "judge/", raw=json.dumps(CALL).encode(encoding))


def test_a_body_is_taken_up_to_the_stated_limit(api, settings):
    padded = json.dumps(search()).ljust(settings.HOLDLINE_API_MAX_BODY_BYTES)

    api.ok("POST", "batches/", raw=padded, status=201)
    assert error_of(api.send("POST", "batches/", raw=padded + " "), 413)["code"] == "too_large"


def test_a_form_is_told_to_be_json(api):
    response = api.send(
        "POST", "batches/", raw="simulated=true", content_type="application/x-www-form-urlencoded"
    )

    assert "application/json" in error_of(response, 415)["message"]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"startAt": "2027-01-12T10:00:00Z"}, "startAt"),
        ({"start_at": "2027-01-12T10:00:00"}, "start_at"),
        ({"start_at": "0001-01-01T00:00:00+14:00"}, "start_at"),
        ({"targets": []}, "targets"),
        ({"targets": [*homes(1), {"phone": "1"}]}, "targets.1.name"),
        ({"targets": [7]}, "targets.0"),
        ({"targets": [7] * 10_001}, "targets"),
        ({"region": "UK"}, "region"),
        ({"probes": [{**BED, "type": "maybe"}]}, "probes"),
        ({"probes": [{**BED, "question": "Do you have {drug}?"}]}, "slots"),
        ({"probe_set": "care-home-beds"}, "probes"),
        ({"wanted": {"bed_available": {"a": 1}}}, "wanted"),
        ({"reference": "a\0b"}, "reference"),
    ],
)
def test_an_invalid_search_names_its_field_and_stores_nothing(api, changes, field):
    error = error_of(api.send("POST", "batches/", {**search(), **changes}), 400)

    assert error["details"][0]["field"] == field
    assert api.every("batches/") == api.every("targets/") == []


@pytest.mark.parametrize("query", ["cursor=abc", "limit=0", "limit=501", "simulated=maybe", "reference=%00"])
def test_a_filter_that_cannot_be_read_is_refused_rather_than_ignored(api, query):
    error_of(api.send("GET", f"batches/?{query}"), 400)


def fail_with(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def test_a_missing_model_is_a_clear_503(api, monkeypatch):
    monkeypatch.setattr(judge, "load_reader", fail_with(judge.ModelMissing("Not in /srv/models.")))

    response = api.send("POST", "judge/", CALL)

    error = error_of(response, 503)
    assert (error["code"], response["Retry-After"]) == ("model_missing", "60")
    assert "fetch_model" in error["message"]


@pytest.mark.parametrize(("fault", "status"), [(OperationalError("secret"), 503), (KeyError("secret"), 500)])
def test_our_own_faults_keep_the_shape_and_tell_nothing(hospital, engine, monkeypatch, fault, status):
    monkeypatch.setattr("integrations.api.views.batches.plan_batch", fail_with(fault))
    api = Api(hospital, engine, client=Client(raise_request_exception=False))

    assert "secret" not in str(error_of(api.send("POST", "batches/", search()), status))


def test_a_key_over_its_rate_is_told_how_long_to_wait(api, other_api, settings):
    settings.HOLDLINE_API_REQUESTS_A_MINUTE, settings.HOLDLINE_API_JUDGEMENTS_A_MINUTE = 3, 1
    with time_machine.travel("2027-01-12T10:00:45Z", tick=False) as clock:
        statuses = [api.send("POST", "judge/", CALL).status_code for _ in range(2)]
        api.get("batches/")
        refused = api.send("GET", "batches/")
        other_api.get("batches/")
        clock.shift(int(refused["Retry-After"]))
        api.get("batches/")

    assert statuses == [200, 429]
    assert (error_of(refused, 429)["code"], refused["Retry-After"]) == ("throttled", "15")


def test_calls_can_be_stopped_while_redis_is_down(api, monkeypatch):
    monkeypatch.setattr(counters.cache, "add", fail_with(RedisError()))

    assert api.ok("POST", "calling/stop/")["stopped_at"]


def test_a_retry_with_the_same_idempotency_key_makes_no_second_batch(api, other_api):
    first = api.send("POST", "batches/", search(), headers=ONCE)
    again = api.send("POST", "batches/", dict(reversed(search().items())), headers=ONCE)
    changed = api.send("POST", "batches/", search(2), headers=ONCE)
    theirs = other_api.ok("POST", "batches/", search(), 201, headers=ONCE)

    assert (again.status_code, again.json(), again["Idempotent-Replayed"]) == (201, first.json(), "true")
    assert "Idempotent-Replayed" not in first
    assert error_of(changed, 409)["code"] == "idempotency_conflict"
    assert [batch["id"] for batch in api.every("batches/")] == [first.json()["id"]] != [theirs["id"]]


def test_a_refused_request_leaves_its_idempotency_key_free(api):
    error_of(api.send("POST", "batches/", search([]), headers=ONCE), 400)

    api.ok("POST", "batches/", search(), 201, headers=ONCE)


def test_an_uploads_idempotency_key_covers_the_files_content(api):
    first, again = upload(api, headers=ONCE).json(), upload(api, headers=ONCE).json()

    assert (again["id"], again["preview"]["places"]) == (first["id"], 2)
    error_of(upload(api, b"Name,Phone\nOak House,020 7946 0101\n", headers=ONCE), 409)


@pytest.mark.django_db(transaction=True)
def test_simultaneous_retries_make_one_batch(api):
    together = threading.Barrier(4)

    def plan(_):
        headers = {**ONCE, "Authorization": f"Bearer {api.key}"}
        together.wait()
        try:
            return (
                Client()
                .post("/api/v1/batches/", search(50), "application/json", headers=headers)
                .json()["id"]
            )
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        ids = set(pool.map(plan, range(4)))

    assert [batch["id"] for batch in api.every("batches/")] == list(ids)
