"""The faults of `chaos` against `holdline serve`, which is killed in mid-search, and then given a huge plan.

python -m tests.benchmarks.chaos_embedded [--targets 500] [--kills 10] [--plan-size 10000] [--provider retell]
"""

import argparse
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from rehearsal.standin import StandIn
from tests.benchmarks import chaos
from tests.processes import wait_until
from tests.stack import BED, Embedded, confirm, homes, plan

REHEARSED = 3  # Places, at each kill.
ON_THE_LINE = "SELECT 1 FROM calls_call WHERE simulated AND state = 'under_way'"
MUST_BE_ZERO = [*chaos.COUNTED_AS_ZERO, "rehearsals_stranded", "blocks_refused", "rung_though_blocked"]


def kill_in_mid_search(site, stand_in, client, *, targets, kills):
    confirm(client, live := plan(client, homes(targets), [BED]))
    killed_at = []
    for number in range(kills):
        chaos.progress(site, stand_in, [(client, live)], 0.9 * targets * (number + 1) / kills)
        confirm(client, plan(client, homes(REHEARSED, number * REHEARSED), [BED], simulated=True))
        wait_until(lambda: site.query(ON_THE_LINE), "a rehearsed call")
        killed_at.append(time.monotonic())
        site.kill_and_start_again()
    chaos.progress(site, stand_in, [(client, live)], float("inf"))
    stranded = site.query("SELECT 1 FROM calls_call WHERE simulated AND state <> 'done'")
    return {
        **chaos.final_count(site, stand_in, asked_again=set(), killed_at=killed_at),
        "rehearsals_stranded": len(stranded),
    }


def block_during_a_plan(site, stand_in, client, size):
    """One after another, every other place asks not to be rung, until the plan is made. Then it is run."""
    places, replies, longest = homes(size), {}, 0
    before, began = stand_in.dials, time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        planning = pool.submit(plan, client, places, [BED])
        for home in places[::2]:
            if planning.done():
                break
            asked = time.monotonic()
            replies[home["phone"]] = client.post(
                "do-not-call/", json={"phone": home["phone"], "simulated": False}
            )
            longest = max(longest, time.monotonic() - asked)
            time.sleep(0.25)
    seconds = time.monotonic() - began

    def rung(phones):
        now = stand_in.dials
        return sum(now.get(phone, 0) > before.get(phone, 0) for phone in phones)

    confirm(client, planning.result())
    beyond = [home["phone"] for home in places[2 * len(replies) :]]
    wait_until(lambda: rung(beyond), "a call to a place that comes after all the blocked ones", 1800)
    client.post(f"{planning.result()}cancel/").raise_for_status()
    return {
        "blocks_during_the_plan": len(replies),
        "blocks_refused": sum(not reply.is_success for reply in replies.values()),
        "rung_though_blocked": rung(replies),
        "longest_wait_to_block": round(longest, 1),
        "seconds_to_plan": round(seconds, 1),
    }


def run(*, targets, kills, plan_size, seed, provider="calle"):
    with StandIn(call_seconds=(2, 8), seed=seed) as stand_in, Embedded(stand_in, **chaos.CLOCKS) as site:
        caller, planner = site.hospitals(2, kind=provider)
        chaos.switch_on_faults(stand_in)
        figures = kill_in_mid_search(site, stand_in, caller, targets=targets, kills=kills)
        return figures | block_during_a_plan(site, stand_in, planner, plan_size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in (("targets", 500), ("kills", 10), ("plan-size", 10_000), ("seed", 1)):
        parser.add_argument(f"--{option}", type=int, default=default)
    parser.add_argument("--provider", choices=["calle", "retell"], default="calle")
    figures = run(**vars(parser.parse_args()))
    print(json.dumps(figures, indent=2))
    sys.exit(any(figures[name] for name in MUST_BE_ZERO))
