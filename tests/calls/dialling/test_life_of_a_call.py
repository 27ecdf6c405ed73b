"""Any order of faults, deaths, lost and repeated messages, stops and cancellations."""

from collections import Counter
from contextlib import suppress
from itertools import count
from unittest import mock

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from calls.models import Call, State
from calls.planning.batches import cancel_batch, confirm_batch
from calls.policy import accounts, rules
from calls.providers.calle.provider import CallE
from tests.world import Hospital, places

FAULTS = [
    "reply_lost",
    "request_lost",
    "html_502_after_dial",
    "creation_in_progress",
    "rate_limit_exceeded",
    "insufficient_balance",
    "invalid_request",
    "stored_rejection",
    "read_not_found",
    "queued_long",
    "never_ends",
    "finished_reads_running",
    "submission_unknown",
]


class Killed(BaseException):
    pass


def test_no_history_rings_twice_or_loses_a_result(engine, stand_in, clock):
    runs = count()
    real_start = CallE.start

    class Life(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            run = next(runs)
            self.hospital = Hospital.create(f"run-{run}")
            self.scope = self.hospital.scope()
            self.scope.__enter__()
            self.by = self.hospital.actor()
            self.places = places(3, start=3 * (run % 330))
            self.dials_before = Counter(stand_in.dials)
            self.batch = self.hospital.start(self.places)

        def dials(self):
            return Counter(stand_in.dials) - self.dials_before

        @rule(name=st.sampled_from(FAULTS), times=st.integers(1, 5))
        def fault(self, name, times):
            stand_in.set_fault(name, times=times)

        @rule(seconds=st.sampled_from([1, 15, 100, 5000]))
        def time_passes(self, seconds):
            clock.shift(seconds)
            engine.sweep()

        @rule()
        def workers_catch_up(self):
            engine.drain()

        @precondition(lambda self: engine.messages)
        @rule(skip=st.integers(0, 3), repeat=st.booleans())
        def one_message_arrives(self, skip, repeat):
            engine.messages.rotate(-skip)
            if repeat:
                engine.messages.append(engine.messages[0])
            engine.step()

        @precondition(lambda self: engine.messages)
        @rule(after_sending=st.booleans())
        def a_worker_is_killed(self, after_sending):
            def dying(*arguments):
                if after_sending:
                    with suppress(Exception):
                        real_start(*arguments)
                raise Killed

            with mock.patch.object(CallE, "start", dying), suppress(Killed):
                engine.drain()

        @rule()
        def the_broker_is_flushed(self):
            engine.messages.clear()

        @rule(action=st.sampled_from(["confirm", "confirm", "stop", "start", "release", "cancel"]))
        def someone_acts(self, action):
            {
                "confirm": lambda: confirm_batch(batch=self.batch, by=self.by),
                "stop": lambda: rules.stop_all(by=self.by),
                "start": lambda: rules.start_again(by=self.by),
                "release": stand_in.release,
                "cancel": lambda: cancel_batch(batch=self.batch, by=self.by),
            }[action]()

        @invariant()
        def nobody_is_rung_twice(self):
            assert all(times == 1 for times in self.dials().values())

        @invariant()
        def a_number_that_rang_is_never_thought_unrung(self):
            assert not Call.objects.filter(phone__in=list(self.dials()), open_sends=0).exists()

        def teardown(self):
            try:
                stand_in.clear_faults()
                stand_in.release()
                rules.start_again(by=self.by)
                for _ in range(30):
                    accounts.resume(by=self.by, simulated=True)
                    clock.shift(600)
                    engine.tick()
                    if not Call.objects.exclude(due_at=None).exists():
                        break
                self.batch.refresh_from_db()
                self.nobody_is_rung_twice()
                assert self.batch.state in ("finished", "cancelled")
                assert not self.batch.rows.filter(done=False).exists()
                for call in Call.objects.filter(phone__in=list(self.dials())):
                    assert call.judgement or call.state == State.UNRESOLVED
            finally:
                self.scope.__exit__(None, None, None)

    seeded = settings(
        max_examples=40,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Life, settings=seeded)
