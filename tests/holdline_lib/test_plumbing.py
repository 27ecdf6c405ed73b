from unittest.mock import Mock, call
from uuid import uuid4

import pytest
import time_machine
from celery import current_app
from django.test import RequestFactory

from calls import queue as calls_queue
from holdline_lib import counters, formulas, paging
from integrations import queue as integrations_queue


def test_a_counter_says_how_long_to_wait_and_starts_again_each_minute():
    counter = str(uuid4())
    with time_machine.travel("2027-01-12T10:00:45Z", tick=False) as clock:
        assert [counters.seconds_to_wait(counter, 2) for _ in range(3)] == [0, 0, 15]
        assert counters.seconds_to_wait(f"another-{counter}", 2) == 0
        clock.shift(15)
        assert counters.seconds_to_wait(counter, 2) == 0


def test_messages_go_after_the_commit_and_a_broker_that_is_down_raises_nothing(
    db, monkeypatch, django_capture_on_commit_callbacks
):
    send, organisation, row = Mock(side_effect=OSError), uuid4(), uuid4()
    monkeypatch.setattr(current_app, "send_task", send)

    with django_capture_on_commit_callbacks(execute=True):
        calls_queue.enqueue("admit_calls", organisation, True)
        integrations_queue.enqueue("send_webhooks", organisation, row)
        assert send.call_args_list == []

    assert send.call_args_list == [
        call("calls.tasks.admit_calls", [str(organisation), True], retry=False),
        call("integrations.tasks.send_webhooks", [str(organisation), str(row)], retry=False, expires=30),
    ]


def test_a_formula_is_defused_at_the_start_and_after_each_separator_named():
    assert formulas.defuse("=1;＠2,+3 - 4") == "'=1;'＠2,+3 - 4"
    assert formulas.defuse("a,+3\n-4", formulas.starts_after(",\n")) == "a,'+3\n'-4"


@pytest.mark.parametrize(("asked", "rows"), [("", [0, 1]), ("x", [0, 1]), ("2", [2, 3]), ("99", [4])])
def test_any_page_number_gives_a_page(asked, rows):
    assert list(paging.asked_page(RequestFactory().get("/", {"page": asked}), range(5), 2)) == rows
