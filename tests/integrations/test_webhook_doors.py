"""Managing webhooks through the pages and the API."""

import re

import pytest

from integrations.models import Delivery, Endpoint
from integrations.webhooks.endpoints import MOST_ENDPOINTS
from organisations.models import AuditEntry
from organisations.roles import Permission, Role
from tests.integrations.api.client import Api, error_of


@pytest.fixture
def api(hospital, engine):
    return Api(hospital, engine)


@pytest.fixture
def hook(api, receiver):
    return api.ok("POST", "webhooks/", {"url": receiver.hook}, 201)


def test_an_admin_adds_a_webhook_tests_it_and_reads_the_log(hospital, receiver, outbound):
    admin = hospital.client()
    made = admin.post("/settings/webhooks/new/", {"url": f" {receiver.hook} ", "events": ["call.judged"]})
    secret = re.search(r"whsec_[^<]+", made.text)[0]
    with hospital.scope():
        page = f"/settings/webhooks/{Endpoint.objects.get().pk}/"
    receiver.status = 503

    admin.post(f"{page}ping/")
    outbound.tick()

    assert receiver.received[0].verified(secret)["type"] == "ping"
    assert "no-store" in made["Cache-Control"]
    assert "It replied 503." in admin.get(page).text
    assert not [url for url in (page, f"{page}edit/", "/settings/webhooks/") if secret in admin.get(url).text]


def test_a_bad_address_is_explained_and_kept(hospital, fence):
    page = hospital.client().post(
        "/settings/webhooks/new/", {"url": "https://127.0.0.1/<b>", "events": ["call.judged"]}
    )

    assert "private address" in page.text and "https://127.0.0.1/&lt;b&gt;" in page.text


def test_only_our_own_admin_reaches_a_webhooks_pages(hook, api, hospital, outsider):
    delivery = api.ok("POST", f"webhooks/{hook['id']}/ping/", status=202)
    ends = ("", "edit/", "secret/", "ping/", "replay/", "remove/")
    pages = [
        f"/settings/deliveries/{delivery['id']}/replay/",
        *(f"/settings/webhooks/{hook['id']}/{end}" for end in ends),
    ]

    for client, statuses in [
        (hospital.client(Role.COORDINATOR), {403}),
        (outsider.client(), {404}),
        (hospital.client(), {200, 302}),
    ]:
        assert {client.post(page).status_code for page in pages} == statuses
    assert api.every("webhooks/") == []


def test_the_api_manages_a_webhook_and_replays_from_its_log(hook, api, receiver, outbound):
    path = f"webhooks/{hook['id']}/"
    delivery = api.ok("POST", f"{path}ping/", status=202)
    outbound.tick()
    assert receiver.received[0].verified(hook["secret"])
    secret = api.ok("POST", f"{path}rotate-secret/")["secret"]
    assert api.ok("POST", f"webhook-deliveries/{delivery['id']}/replay/", status=202)["state"] == "pending"
    outbound.tick()

    [logged] = api.every(f"webhook-deliveries/?webhook={hook['id']}&state=delivered")
    assert [attempt["status"] for attempt in logged["attempts"]] == [204, 204]
    assert (
        receiver.received[1].verified(secret)
        and receiver.received[1].headers["webhook-id"] == logged["message_id"]
    )
    api.ok("PATCH", path, {"events": ["batch.finished"], "rehearsals": False})
    changed = api.ok("PATCH", path, {"paused": True})
    assert (changed["events"], changed["rehearsals"], changed["paused"]) == (["batch.finished"], False, True)
    assert "secret" not in api.get(path)
    api.ok("DELETE", path, status=204)
    with api.hospital.scope():
        assert not Delivery.objects.exists()
        trail = [entry.details for entry in AuditEntry.objects.filter(action__startswith="webhook.")]
    assert len(trail) == 6 and "token=abc" not in str(trail) and "whsec_" not in str(trail)


def test_another_organisations_key_finds_nothing(hook, api, outsider, engine):
    delivery, other = api.ok("POST", f"webhooks/{hook['id']}/ping/", status=202), Api(outsider, engine)
    ours, logged = f"webhooks/{hook['id']}/", f"webhook-deliveries/{delivery['id']}/"
    actions = [f"{ours}ping/", f"{ours}rotate-secret/", f"{ours}replay-failed/", f"{logged}replay/"]

    for method, path in [
        ("GET", ours),
        ("PATCH", ours),
        ("DELETE", ours),
        ("GET", logged),
        *(("POST", a) for a in actions),
    ]:
        error_of(other.send(method, path, {}), 404)
    assert other.every("webhooks/") == other.every("webhook-deliveries/") == []


def test_a_key_that_may_not_read_answers_cannot_have_them_sent(hook, api, receiver):
    blind = api.limited_to(Permission.ADMINISTER)

    error_of(blind.send("POST", "webhooks/", {"url": receiver.hook}), 403)
    error_of(blind.send("PATCH", f"webhooks/{hook['id']}/", {"url": f"{receiver.hook}2"}), 403)


def test_a_retried_creation_makes_one_webhook_and_there_is_a_limit(api, receiver):
    for number in (0, *range(MOST_ENDPOINTS)):
        api.ok("POST", "webhooks/", {"url": receiver.hook}, 201, headers={"Idempotency-Key": str(number)})

    assert len(api.every("webhooks/")) == MOST_ENDPOINTS
    assert "Remove one" in error_of(api.send("POST", "webhooks/", {"url": receiver.hook}), 400)["message"]
