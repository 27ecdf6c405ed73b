"""Turns before a person answers, with and without a route: python -m tests.benchmarks.menus"""

import os
from statistics import mean

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from calls.menus.reading import menus_heard, way_through  # noqa: E402
from calls.providers.calle.provider import CallE  # noqa: E402
from calls.providers.calle.requests import result_schema  # noqa: E402
from calls.task_text import compile_task  # noqa: E402
from gate.schema.parsing import parse_probes, parse_turns  # noqa: E402
from rehearsal.standin import StandIn  # noqa: E402
from tests.world import BED, phone  # noqa: E402

PLACES = 200
PROBES = parse_probes([BED])


def ring(provider, number, route):
    task = compile_task(
        PROBES, caller_name="Example Hospital", callback_number=phone(999), limit=6000, route=route
    )
    body = {"task": task.text, "phone": number, "result_schema": result_schema(PROBES)}
    call = provider.fetch(provider.start(body, f"{number} {bool(route)}")["id"])
    turns = parse_turns(call["transcript"])
    greeting = next(n for n, turn in enumerate(turns) if turn.speaker == "bot") - 1
    found = way_through(menus_heard(turns), provider.presses(call["id"]))
    return greeting, turns[greeting].offset_seconds, found


def main():
    with StandIn(call_seconds=(0, 0)) as stand_in:
        provider, first, second = CallE(stand_in.url, "benchmark"), [], []
        for number in map(phone, range(PLACES)):
            stand_in.set_other_end(number, "menu")
            first.append(ring(provider, number, ()))
            second.append(ring(provider, number, first[-1][2]))
    for name, calls in (("without a route", first), ("with the route it proposed", second)):
        print(f"{name}: {mean(c[0] for c in calls):.1f} turns, {mean(c[1] for c in calls):.0f} s to a person")
    print(f"fewer turns at {sum(b[0] < a[0] for a, b in zip(first, second, strict=True))} of {PLACES} places")


if __name__ == "__main__":
    main()
