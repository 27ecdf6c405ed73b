import json
import queue
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import httpx
import pytest
from calle import CalleClient
from calle.generated.models import AgenticCall, AgenticWebhookEvent, ErrorEnvelope, EventList, GoalList

from rehearsal.conversation import other_ends, who_answers
from rehearsal.standin import StandIn, faults
from rehearsal.web import Reply, Server
from tests.processes import wait_until
from tests.rehearsal.samples import PHONE, SCHEMA, TASK

OTHER = "+442079460002"


@pytest.fixture
def stand_in():
    with StandIn(call_seconds=(0, 0)) as running:
        running.set_other_end(PHONE, "always_yes")
        yield running


@pytest.fixture
def http(stand_in):
    with client_for(stand_in) as client:
        yield client


def client_for(stand_in, key="key"):
    return httpx.Client(base_url=stand_in.url, headers={"Authorization": f"Bearer {key}"})


def create(http, key="one", **changes):
    body = {"task": TASK, "phone": PHONE, "result_schema": SCHEMA} | changes
    return http.post("/v2/calls", json=body, headers={"Idempotency-Key": key})


def ring(http, key="one", **changes):
    return http.get(f"/v2/calls/{create(http, key, **changes).json()['id']}").json()


def refusal(response):
    return response.status_code, ErrorEnvelope.from_dict(response.json()).error.code


def test_the_official_sdk_can_make_a_call_and_read_its_result(stand_in):
    with CalleClient(api_key="key", base_url=stand_in.url) as sdk:
        call = sdk.calls.create_and_wait(task=TASK, phone=PHONE, result_schema=SCHEMA, idempotency_key="k")

    assert (call["result"]["bed"], call["region"], call["locale"]) == ("yes", "GB", "en-GB")
    assert stand_in.dials == {PHONE: 1}
    assert stand_in.requests == [{"task": TASK, "phone": PHONE, "result_schema": SCHEMA}]


def test_every_other_end_gives_replies_that_the_sdk_parses_and_none_names_itself(stand_in, http):
    for name in other_ends():
        stand_in.set_other_end(PHONE, name)
        call = ring(http, name)
        events = http.get(f"/v2/calls/{call['id']}/events?limit=100").json()

        assert AgenticCall.from_dict(call).result_status == "available"
        assert not AgenticCall.from_dict(call).metadata.additional_properties
        assert call.keys() == AgenticCall.from_dict(call).to_dict().keys()
        assert EventList.from_dict(events).data[-1].type_ == "call.completed"


def test_the_key_check_needs_a_key(stand_in, http):
    assert GoalList.from_dict(http.get("/v1/goals?limit=1").json()).data == []
    assert refusal(http.get("/v1/goals", headers={"Authorization": ""})) == (401, "unauthorized")


def test_a_resend_is_the_same_call_and_a_changed_body_conflicts(stand_in, http):
    assert create(http).json()["id"] == create(http).json()["id"]
    assert refusal(create(http, region="GB")) == (409, "idempotency_conflict")
    assert stand_in.dials == {PHONE: 1}


def test_calls_idempotency_keys_and_concurrency_belong_to_one_api_key():
    with (
        StandIn(call_seconds=(60, 60), concurrency=1) as slow,
        client_for(slow) as ours,
        client_for(slow, "b") as theirs,
    ):
        call = create(ours).json()

        assert refusal(create(ours, "two")) == (429, "account_concurrency_exceeded")
        assert create(theirs).json()["id"] != call["id"]
        assert refusal(theirs.get(f"/v2/calls/{call['id']}")) == (404, "not_found")
        assert refusal(ours.post(f"/v2/calls/{call['id']}/cancel")) == (409, "call_cannot_cancel")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"task": " "}, (400, "invalid_request")),
        ({"extra": 1}, (400, "invalid_request")),
        ({"webhook_url": "http://example.org/hook"}, (400, "invalid_request")),
        ({"phone": "020 7946 0001"}, (400, "invalid_phone")),
        ({"result_schema": SCHEMA | {"additionalProperties": True}}, (400, "result_schema_invalid")),
        (
            {"result_schema": SCHEMA | {"properties": {"a": {"type": "array"}}}},
            (400, "result_schema_invalid"),
        ),
        ({"region": "IE"}, (422, "unsupported_region")),
        ({"locale": "cy-GB"}, (422, "unsupported_language")),
    ],
)
def test_a_bad_body_is_refused_and_leaves_the_key_free(stand_in, http, changes, expected):
    assert refusal(create(http, **changes)) == expected
    assert stand_in.dials == {}
    assert create(http).status_code == 202


def test_each_refusal_parses_and_rings_nobody(stand_in, http):
    for name, expected in (faults.ACCOUNT | {c: (s, c) for c, s in faults.REFUSALS.items()}).items():
        stand_in.set_fault(name, times=1)

        assert refusal(create(http)) == expected
    assert stand_in.dials == {}


@pytest.mark.parametrize("fault", faults.CREATE_LOST + faults.REPLY_SPOILED)
def test_after_a_spoiled_create_a_resend_learns_the_id_and_the_phone_rings_once(stand_in, http, fault):
    stand_in.set_fault(fault, times=1, seconds=0)

    with pytest.raises((httpx.TransportError, ValueError, KeyError)):
        create(http).json()["id"]

    assert stand_in.dials == ({PHONE: 1} if fault in faults.REPLY_SPOILED else {})
    assert create(http).json()["id"] == stand_in.calls[0]["id"]
    assert stand_in.dials == {PHONE: 1}


def test_a_spoiled_read_spoils_only_that_read(stand_in, http):
    url = f"/v2/calls/{create(http).json()['id']}"
    for fault in faults.READ:
        stand_in.set_fault(fault, times=1, seconds=0)

        with pytest.raises((httpx.TransportError, ValueError, KeyError)):
            http.get(url).json()["id"]
        assert http.get(url).json()["status"] == "completed"


def test_a_resend_during_preparation_is_told_so(stand_in, http):
    stand_in.set_fault("slow_create")
    http.timeout = 0.2
    with pytest.raises(httpx.ReadTimeout):
        create(http)
    http.timeout = 10

    assert create(http).json()["error"]["details"] == {"reason_code": "creation_in_progress"}


def test_a_stored_rejection_outlives_its_cause(stand_in, http):
    stand_in.set_fault("stored_rejection")
    stand_in.set_fault("insufficient_balance", times=1)

    assert [create(http, key).status_code for key in ("one", "one", "two")] == [402, 402, 202]


@pytest.mark.parametrize(
    ("fault", "status", "outcome", "result_status", "code", "rings"),
    [
        ("queued_long", "queued", None, "pending", None, False),
        ("never_ends", "in_progress", None, "pending", None, True),
        ("slow_result", "completed", "completed", "pending", None, True),
        ("provider_cancels", "canceled", None, "not_applicable", None, False),
        ("declined", "completed", "declined", "available", None, True),
        ("declined_without_ringing", "completed", "declined", "available", None, False),
        ("success_before_dialling", "completed", "completed", "available", None, False),
        ("result_unavailable", "completed", "completed", "unavailable", None, True),
        ("result_invalid", "completed", "completed", "unavailable", "result_invalid", True),
        ("result_failed", "completed", "completed", "unavailable", "result_failed", True),
        ("call_failed", "failed", None, "not_applicable", "call_failed", False),
        ("timed_out", "failed", None, "not_applicable", "timed_out", True),
        ("submission_unknown", "failed", None, "not_applicable", "call_failed", True),
        ("authorization_expired", "failed", None, "not_applicable", "timed_out", True),
    ],
)
def test_each_documented_state_can_be_reached(
    stand_in, http, fault, status, outcome, result_status, code, rings
):
    stand_in.set_fault(fault)

    call = AgenticCall.from_dict(ring(http))

    assert (call.status, call.call_outcome, call.result_status) == (status, outcome, result_status)
    assert (call.error.code if call.error else None) == code
    assert bool(stand_in.dials) is rings


@pytest.mark.parametrize("fault", ["new_outcome", "new_error_code", "new_status"])
def test_new_values_are_ones_the_sdk_does_not_know(stand_in, http, fault):
    stand_in.set_fault(fault)
    if fault == "new_status":
        stand_in.set_fault("never_ends")

    assert any(
        word in json.dumps(ring(http)) for word in ('"transferred"', '"carrier_rejected"', '"dialing"')
    )


def test_a_cancelled_call_never_rings_and_a_released_one_does(stand_in, http):
    stand_in.set_fault("queued_long")
    cancelled, released = create(http).json(), create(http, "two", phone=OTHER).json()

    assert http.post(f"/v2/calls/{cancelled['id']}/cancel").json()["status"] == "canceled"
    stand_in.release()

    assert stand_in.dials == {OTHER: 1}
    assert http.get(f"/v2/calls/{released['id']}").json()["status"] == "completed"


def test_a_finished_call_can_later_read_as_running(stand_in, http):
    stand_in.set_fault("finished_reads_running")
    first = ring(http)
    second = http.get(f"/v2/calls/{first['id']}").json()

    assert (first["status"], second["status"], second["result"]) == ("completed", "in_progress", None)


def test_a_fault_keeps_to_its_number_and_its_rate(stand_in, http):
    stand_in.set_fault("recipient_blocked", phone=OTHER, rate=0.5)

    assert {create(http).status_code for _ in range(10)} == {202}
    assert 15 < [create(http, "two", phone=OTHER).status_code for _ in range(60)].count(422) < 45


def test_events_page_by_cursor_and_hold_the_keys_pressed(stand_in, http):
    stand_in.set_other_end(PHONE, "menu")
    url, events, cursor = f"/v2/calls/{create(http).json()['id']}/events", [], ""
    while cursor is not None:
        page = http.get(url, params={"limit": 7, "cursor": cursor}).json()
        events, cursor = events + page["data"], page["next_cursor"]

    assert events == http.get(url, params={"limit": 100}).json()["data"]
    assert [event["details"]["digit"] for event in events if event["type"] == "call.dtmf"][-2:] == ["2", "1"]


def test_a_webhook_is_retried_until_accepted_and_may_repeat(stand_in, http):
    deliveries, statuses = queue.Queue(), iter([500])

    def receive(request):
        deliveries.put(request)
        return Reply(next(statuses, 200))

    receiver = Server(0, receive)
    stand_in.set_fault("webhook_repeated")
    call = ring(http, webhook_url=receiver.url)
    received = [deliveries.get(timeout=300) for _ in range(4)]
    receiver.stop()

    event = AgenticWebhookEvent.from_dict(received[0].json())
    assert (event.type_, event.data.id) == ("call.completed", call["id"])
    assert {request.headers["CALL-E-Event-Id"] for request in received} == {event.id}


def test_a_call_ends_on_its_own_clock():
    with StandIn(call_seconds=(0.3, 0.3)) as timed, client_for(timed) as http:
        assert create(http).json()["status"] == "queued"

        wait_until(lambda: timed.calls[0]["status"] == "completed", "the call to end")


def test_days_are_reckoned_by_the_clock_at_the_place(stand_in, http):
    def days_ahead(zone):
        call = ring(http, zone, metadata={"timezone": zone})
        there = datetime.fromisoformat(call["created_at"]).astimezone(ZoneInfo(zone)).date()
        return datetime.fromisoformat(call["result"]["day"]).date() - there

    assert days_ahead("Pacific/Kiritimati") == days_ahead("Pacific/Pago_Pago")


def test_the_controls_work_over_http_and_name_a_mistake(stand_in, http):
    http.post("/_control/set_other_end", json={"phone": PHONE, "name": "busy"}).raise_for_status()
    http.post("/_control/set_fault", json={"name": "outage"}).raise_for_status()
    assert create(http).status_code == 503
    http.post("/_control/clear_faults").raise_for_status()

    assert ring(http)["call_outcome"] == "busy"
    assert http.get("/_dials").json() == {PHONE: 1}
    assert "no fault called 'oops'" in http.post("/_control/set_fault", json={"name": "oops"}).text


def test_most_numbers_cooperate_and_each_kind_of_trouble_occurs():
    mix = Counter(who_answers(f"+442079460{n:03}").name for n in range(1000))

    assert mix["cooperative"] + mix["ordinary"] > 500
    assert min(mix[name] for name in ("hedges", "corrects", "voicemail", "no_answer", "agent_skips")) > 20
