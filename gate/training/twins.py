"""Examples from paired calls, cut down to a question and the remark in which the twins differ.

Most teach that a remark which undoes one answer leaves the others standing.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import permutations

from gate.training.examples import Example, examples_of, labelled_calls


def twins(leave_out: Collection[str]) -> Iterator[Example]:
    pairs = defaultdict(list)
    for data in labelled_calls("pairs-*.jsonl", leave_out):
        pairs[data.get("pair", data["id"])].append(data)
    for one, other in (both for calls in pairs.values() for both in permutations(calls, 2)):
        shared = {turn["text"] for turn in other["transcript"]}
        near = [at for at, turn in enumerate(one["transcript"]) if turn["text"] not in shared]
        # Where both fail alike, the cause may be in a turn that is cut.
        names = [
            n for n, truth in one["truth"].items() if truth == "established" or truth != other["truth"].get(n)
        ]
        if near:
            yield from examples_of(one, names, near)
