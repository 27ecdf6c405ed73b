"""The geometry of the report's charts, in per cent, so that the SVG stretches and its labels stay HTML."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

Number = int | Decimal


@dataclass(frozen=True)
class Bar:
    """A table row with a bar of one or two parts. The longest bar fills its cell."""

    label: str
    first: int
    second: int
    first_width: str
    second_width: str


@dataclass(frozen=True)
class Column:
    x: str
    width: str
    first_y: str
    first_height: str
    second_y: str
    second_height: str


@dataclass(frozen=True)
class Columns:
    top: int
    columns: Sequence[Column]


def _percent(part: Number | float, whole: Number) -> str:
    return f"{100 * float(part) / float(whole or 1):.2f}%"


def bars(rows: Sequence[tuple[str, int, int]]) -> list[Bar]:
    longest = max((first + second for _, first, second in rows), default=0)
    return [Bar(label, a, b, _percent(a, longest), _percent(b, longest)) for label, a, b in rows]


def columns(stacks: Sequence[tuple[Number, Number]]) -> Columns:
    top = _round_up(max(first + second for first, second in stacks))
    return Columns(
        top,
        [
            Column(
                x=_percent(index + 0.15, len(stacks)),
                width=_percent(0.7, len(stacks)),
                first_y=_percent(top - first, top),
                first_height=_percent(first, top),
                second_y=_percent(top - first - second, top),
                second_height=_percent(second, top),
            )
            for index, (first, second) in enumerate(stacks)
        ],
    )


def _round_up(highest: Number) -> int:
    """The top of an axis: 2, 4, 6, 8 or 10 times a power of ten, so that its middle is a whole number too."""
    step = 2 * 10 ** (len(str(math.ceil(highest))) - 1)
    return int(max(1, math.ceil(highest / step)) * step)
