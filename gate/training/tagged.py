"""Examples of what is said about the call itself, tagged word by word.

A line of `remarks/` is a few turns split by " // ", the agent's starting "A: ". Tags such as `<stop>…</stop>`
are the values of `About`.
"""

import random
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from gate.judge.reader.premises import script
from gate.judge.transcript.remarks import About
from gate.judge.transcript.speakers import Line, hear
from gate.schema.parsing import parse_call
from gate.training.contrasts import written_lines
from gate.training.examples import labelled_calls

REMARKS = Path(__file__).parent / "remarks"
UNKNOWN = -1
Tagged = list[tuple[str, tuple[int, ...]]]
"""Each word, with 1, 0 or `UNKNOWN` for each kind of remark."""
_UNTAGGED = (UNKNOWN,) * len(About)
_TAG = re.compile(rf"<(/?)({'|'.join(About)})>")
_NOT_ORDINARY = re.compile(r"wrong_business|advert|screener|other_site|cannot_know|brush")
ORDINARY = {"pairs-*": 130, "spoken": 220}


def _written(line: str) -> Tagged:
    turns = line.split(" // ")
    lines = [Line(at, turn.removeprefix("A: "), turn.startswith("A: ")) for at, turn in enumerate(turns)]
    tagged, inside = [], set[str]()
    for word, turn in script(lines):
        inside |= {name for closes, name in _TAG.findall(word) if not closes}
        tags = _UNTAGGED if turn is None else tuple(int(about in inside) for about in About)
        tagged.append((_TAG.sub("", word), tags))
        inside -= {name for closes, name in _TAG.findall(word) if closes}
    return tagged


def _ordinary(data: dict) -> Tagged:
    """No label says which turns are recordings or asides, so those that may be teach nothing of that."""
    lines = hear(parse_call(data).transcript)
    first = next((line.index for line in lines if line.agent), 0)
    live = {line.index for line in lines if line.person and line.index > first}
    all_answered = set(data["truth"].values()) <= {"established", "contradicted"}

    def tags(turn: int) -> tuple[int, ...]:
        unknown = {About.RECORDING: turn not in live, About.ASIDE: not all_answered}
        return tuple(UNKNOWN if unknown.get(about) else 0 for about in About)

    return [(word, _UNTAGGED if turn is None else tags(turn)) for word, turn in script(lines)]


def _is_ordinary(data: dict) -> bool:
    remarked = (
        data.get("do_not_call") or data.get("call_back_at") or data.get("answered_by", "person") != "person"
    )
    return bool(data["transcript"]) and not (remarked or _NOT_ORDINARY.search(str(data.get("kind"))))


def tagged_examples(chance: random.Random, leave_out: Collection[str] = ()) -> Iterator[Tagged]:
    """Some lines are run together, as a remark must be heard anywhere in a long call."""
    lines = list(written_lines(REMARKS))
    chance.shuffle(lines)
    while lines:
        count = chance.choice((1, 1, 1, 2, 3))
        yield [word for line in lines[:count] for word in _written(line)]
        del lines[:count]
    for files, count in ORDINARY.items():
        calls = list(filter(_is_ordinary, labelled_calls(f"{files}.jsonl", leave_out)))
        yield from map(_ordinary, chance.sample(calls, count))
