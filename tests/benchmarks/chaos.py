"""Ring many places while everything breaks, then count by the stand-in's own records.

python -m tests.benchmarks.chaos [--targets 1000] [--organisations 5] [--kills 20] [--provider retell]
"""

import argparse
import json
import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import UUID

import httpx

from rehearsal.standin import StandIn, faults
from tests.benchmarks.chaos_in_slack import SearchInSlack
from tests.benchmarks.disturbances import LONDON_HOMES, Disturbances, restore_in_mid_search
from tests.integrations.slack_stand_in import Slack, settings_for
from tests.processes import wait_until
from tests.stack import BED, Stack, confirm, homes, plan

FAULT_SHARE = 0.2
# Each group shares the 20%: one of creates, one of accepted calls, one of reads.
FAULT_GROUPS = [
    "create_times_out reply_lost garbled_reply empty_reply creation_in_progress html_502_after_dial html_502 "
    "internal_error_after_dial request_lost bare_error json_redirect rate_limit_exceeded "
    "provider_unavailable account_concurrency_exceeded input_incomplete insufficient_balance",
    "queued_long never_ends slow_result finished_reads_running call_failed timed_out submission_unknown "
    "new_status new_outcome new_fields webhook_lost success_on_voicemail no_transcript result_invalid",
    "read_not_found read_html_502 read_internal_error read_rate_limited read_garbled",
]
FAULT_SECONDS = {"create_times_out": 8, "queued_long": 20}
SHARED = 0.1  # Of each organisation's places, those that a colleague's search also asks.
ASKED_AGAIN = 10
# The product's clocks, shortened so that a run takes minutes.
CLOCKS = {
    "HOLDLINE_PROVIDER_TIMEOUT_SECONDS": "5",
    "HOLDLINE_LEASE_SECONDS": "12",
    "HOLDLINE_DEADLINE_SECONDS": "60",
    "HOLDLINE_PLAN_SECONDS": "7200",
}


def switch_on_faults(stand_in):
    for group in map(str.split, FAULT_GROUPS):
        for name in group:
            rate = 1 - (1 - FAULT_SHARE) ** (1 / len(group))
            stand_in.set_fault(name, rate=rate, seconds=FAULT_SECONDS.get(name))
    stand_in.set_fault("webhook_repeated", rate=0.5)
    for name in faults.UNCONFIRMED:
        stand_in.set_fault(name, rate=0.5)


def ask_again_twice(stack, client, batch):
    """Two people press Ask again and confirm at once. Returns the numbers that may be rung once more."""
    missing = (
        f"batch_id = '{batch.split('/')[1]}' AND outcome IN ('no_answer', 'voicemail') LIMIT {ASKED_AGAIN}"
    )
    if not (rows := dict(stack.query(f"SELECT id::text, phone FROM calls_row WHERE {missing}"))):
        return set()
    plans = [client.post(f"{batch}ask-again/", json={"rows": list(rows)}).json()["id"] for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda made: confirm(client, f"batches/{made}/"), plans))
    return set(rows.values())


def meddle(batches):
    """What impatient people do: confirm again, and resume calling that has paused."""
    for client, batch in batches:
        with suppress(httpx.TransportError):
            client.post(f"{batch}confirm/", json={"confirm": True})
            resumed = client.post("calling/resume/", json={"confirm": True, "simulated": False})
            assert not resumed.is_client_error, resumed.text


def progress(stack, stand_in, batches, until):
    def reached():
        meddle(batches)
        time.sleep(2)
        return len(stand_in.requests) >= until or not stack.running_batches()

    wait_until(reached, f"{until} calls", 1800)


def count(stack, stand_in, *, asked_again, killed_at):
    rows = stack.query(
        "SELECT c.id, c.phone, c.state, c.outcome, c.detail, c.open_sends, c.provider_id, "
        "(SELECT count(*) FROM gate_fieldverdict f WHERE f.judgement_id = c.judgement_id), "
        "CAST(c.definition AS text), c.cancel_requested FROM calls_call c"
    )
    ours = {str(UUID(str(call_id))): rest for call_id, *rest in rows}
    figures, to_look_into = Counter(), []
    placed = [call for call in stand_in._api.calls.values() if call.state["status"] != "canceled"]
    for call in placed:
        _, state, _, detail, sends, provider_id, verdicts, questions, stopped = ours[
            call.sent["metadata"]["holdline_call"]
        ]
        lost_track = (call.state["error"] or {}).get("detail_code") == "submission_unknown"
        read_at = call.result_read_at if "finished_reads_running" in call.faults else None
        unknown, unjudged = bool(call.state["call_id"]) and provider_id != call.id, False
        if state == "unresolved" and (lost_track or not provider_id):
            figures["shown_as_unresolved"] += 1  # The provider lost track of it, or never gave us its id.
        elif state == "unresolved" and read_at and any(-1 < killed - read_at < 1 for killed in killed_at):
            figures["offered_once_to_a_worker_as_it_was_killed"] += 1
        elif state == "unresolved" and read_at and call.result_was_spoiled:
            figures["offered_once_in_a_reply_that_was_lost"] += 1
        else:
            unjudged = verdicts != len(json.loads(questions))
        if unknown and stopped and state == "unresolved":  # Sending it again to learn its id might ring.
            figures["stopped_before_we_learned_its_id"] += 1
            unknown = False
        figures.update(rung_unknown_to_us=unknown, finished_without_verdicts=unjudged)
        if unknown or unjudged:
            to_look_into.append(f"{state} after {sends} sends, with faults {list(call.faults)}: {detail}")

    def too_often(times):
        return sum(n > 1 + (phone in asked_again) for phone, n in times.items())

    return {
        **{name: int(times) for name, times in figures.items()},
        "to_look_into": to_look_into,
        "rung_twice": too_often(stand_in.dials),
        "placed_twice": too_often(Counter(call.phone for call in placed)),
        "judged_twice": stack.query("SELECT count(*) - count(DISTINCT call_ref) FROM gate_judgement")[0][0],
        "batches_not_ended": stack.running_batches(),
        "rows_unlike_their_calls": stack.query(
            "SELECT count(*) FROM calls_row r JOIN calls_call c ON c.id = r.call_id "
            "WHERE r.disposition <> 'skipped' AND r.outcome <> c.outcome"
        )[0][0],
        "numbers_rung": len(stand_in.dials),
        "rows_that_shared_a_call": stack.query("SELECT count(*) FROM calls_row WHERE disposition = 'joined'")[
            0
        ][0],
        "results_offered_only_once": sum("finished_reads_running" in call.faults for call in placed),
    }


def final_count(stack, stand_in, *, age=0, **history):
    """Calls that never ended now do, after their batches: their late results must still be judged."""
    fired = stand_in.stats["faults_fired"]
    stand_in.clear_faults()
    stand_in.release(offer_again=False)

    def counted():
        time.sleep(2)
        return count(stack, stand_in, **history)

    # An unresolved call is looked at again after a tenth of its age.
    with suppress(AssertionError):
        wait_until(lambda: not counted()["to_look_into"], "late results", 240 + age / 10)
    return counted() | {"faults_fired": sum(fired.values())}


def run(*, targets, organisations, kills, seed, provider="calle", one_question=False):
    chance, done = random.Random(seed), Counter()
    with (
        StandIn(call_seconds=(2, 8), seed=seed) as stand_in,
        Slack() as slack,
        Stack(stand_in, **CLOCKS, **settings_for(slack)) as stack,
    ):
        each = targets // organisations
        clients = stack.hospitals(organisations, kind=provider)
        lists = [homes(each, number * each) for number in range(organisations)]
        probes = [BED] * one_question
        batches = [(client, plan(client, own, probes)) for client, own in zip(clients, lists, strict=True)]
        shared = [chance.sample(own, round(SHARED * each)) for own in lists]
        colleagues = [
            (client, plan(client, own, probes)) for client, own in zip(clients, shared, strict=True)
        ]
        in_slack = SearchInSlack(stack, stand_in, slack, size=targets, provider=provider)
        disturbances = Disturbances(stack, chance, batches, colleagues, in_slack, kills)
        switch_on_faults(stand_in)
        began = time.monotonic()
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda pair: confirm(*pair), sorted(batches * 3, key=lambda pair: pair[1])))

        events = disturbances.shuffled()
        for number, (name, disturb) in enumerate(events, 1):
            progress(stack, stand_in, batches, 0.9 * targets * number / len(events))
            done[name] += bool(stack.running_batches())
            disturb()
        progress(stack, stand_in, batches, float("inf"))
        asked_again = {phone for pair in batches[:organisations] for phone in ask_again_twice(stack, *pair)}
        progress(stack, stand_in, batches, float("inf"))
        seconds = round(time.monotonic() - began)

        figures = final_count(
            stack, stand_in, asked_again=asked_again, killed_at=disturbances.killed_at, age=seconds
        )
        figures |= in_slack.figures()
        meddle(batches)
        figures |= restore_in_mid_search(stack, stand_in, clients[0])
        log = stack.log.read_text()
        return {
            **figures,
            "replies_to_floods": dict(disturbances.flood_replies),
            "floods_never_turned_away": int(not disturbances.flood_replies[429]),
            "longest_waits": dict(disturbances.longest_waits),
            "asked_again_twice": len(asked_again),
            "numbers_or_keys_in_logs": sum(
                home["phone"][3:] in log for home in homes(targets) + in_slack.homes + LONDON_HOMES
            )
            + log.count("provider-secret"),
            **done,
            "outcomes": dict(
                stack.query("SELECT outcome, count(*) FROM calls_row GROUP BY 1 ORDER BY 2 DESC")
            ),
            "errors_logged": dict(
                Counter(json.loads(line).get("error") for line in log.splitlines() if '"error"' in line)
            ),
            "seconds": seconds,
        }


COUNTED_AS_ZERO = [
    "rung_twice",
    "placed_twice",
    "rung_unknown_to_us",
    "finished_without_verdicts",
    "judged_twice",
    "batches_not_ended",
    "rows_unlike_their_calls",
]
MUST_BE_ZERO = [
    *COUNTED_AS_ZERO,
    "rung_after_slacks_stop",
    "rows_left_open_by_slacks_stop",
    "numbers_or_keys_in_logs",
    "floods_never_turned_away",
    "rung_twice_after_a_restore",
    "rung_but_restored_as_not_rung",
    "offered_unwarned_after_a_restore",
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in (("targets", 1000), ("organisations", 5), ("kills", 20), ("seed", 1)):
        parser.add_argument(f"--{option}", type=int, default=default)
    parser.add_argument("--provider", choices=["calle", "retell"], default="calle")
    parser.add_argument("--one-question", action="store_true", help="instead of five, for a large run")
    figures = run(**vars(parser.parse_args()))
    print(json.dumps(figures, indent=2))
    sys.exit(any(figures[name] for name in MUST_BE_ZERO))
