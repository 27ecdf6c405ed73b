"""Time redaction: python -m tests.benchmarks.redaction [--odd]

Each figure is elapsed time, then processor time. What the model remembers is cleared before each.
"""

import argparse
import json
import random
import resource
import statistics
import time
from pathlib import Path

from gate.redaction import identifiers, load_model, redact, redact_turns
from gate.redaction.model.tagger import load_tagger

CALLS = Path(__file__).parents[1] / "gate/calls/held-out-ordinary.jsonl"
TYPED = [
    "Do you have a dementia nursing bed free today?",
    "How many dementia nursing beds are free?",
    "What is the earliest day you could admit to a dementia nursing bed?",
    "Do you accept Marie Curie?",
    "Do you cover Burgess Hill?",
    "Marie Curie",
    "Burgess Hill",
    "Hester Blakemore Trust, ward 7",
    "We are calling from the discharge team at St Mary's Hospital about a placement in Otley.",
]
ODD = [
    *[
        "1",
        "1 ",
        "1, ",
        "1. ",
        "1:23 ",
        "one ",
        "oh. ",
        "a ",
        "a",
        "a.",
        "a@",
        "x at ",
        "at a dot ",
        "(",
        "-",
    ],
    *[
        "\u0301",
        "A1 ",
        "mr ",
        "Mrs Smith ",
        "john ",
        "Zq ",
        "nhs number ",
        "dob 1 ",
        "3rd of ",
        "card 12/27 ",
    ],
    *["um ", "[name] "],
]


def timed(work, *arguments):
    tagger = load_tagger()
    tagger._short_rows.cache_clear()
    tagger._short_chances.cache_clear()
    elapsed, used = time.perf_counter(), time.process_time()
    work(*arguments)
    return time.perf_counter() - elapsed, time.process_time() - used


def show(what, timings):
    elapsed, used = zip(*timings, strict=True)
    worst = f", worst of {len(used)} {max(elapsed):.2f} s ({max(used):.2f} s)" if len(used) > 1 else ""
    print(f"{what}: {statistics.median(elapsed):.2f} s ({statistics.median(used):.2f} s){worst}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--odd", action="store_true", help="time odd input at two sizes instead")
    options = parser.parse_args()
    elapsed, used = time.perf_counter(), time.process_time()
    load_model()
    show("loading the model", [(time.perf_counter() - elapsed, time.process_time() - used)])
    redact("Load the word lists, Mrs Smith.")
    if options.odd:
        for unit in ODD:
            for size in (1000, 4000):
                show(f"{unit!r} to {size} characters", [timed(redact, unit * (size // len(unit)))])
        return
    lines = CALLS.read_text("utf-8").splitlines()
    calls = [[(turn["speaker"], turn["text"]) for turn in json.loads(line)["transcript"]] for line in lines]
    sample = random.Random(3).sample(calls, 20)
    show(
        f"a usual call, of {statistics.median(map(len, sample)):.0f} turns",
        [timed(redact_turns, c) for c in sample],
    )
    turns = list(dict.fromkeys(turn for call in calls for turn in call))
    for count in (50, 100, 200):
        show(f"a call of {count} turns", [timed(redact_turns, turns[:count])])
    show("a plan's typed text", [timed(lambda: [identifiers(text) for text in TYPED]) for _ in range(10)])
    print(f"most memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
