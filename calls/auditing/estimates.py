"""From reviews of some answers to rates over all of them. docs/auditing.md gives the method."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from gate.judge.evaluation.intervals import wilson_interval


@dataclass(frozen=True)
class Stratum:
    """Answers with one verdict. `decided` were reviewed with a finding other than "can't tell"."""

    verdict: str
    size: int
    decided: int = 0
    established: int = 0
    undecided: int = 0


@dataclass(frozen=True)
class Estimate:
    rate: float
    low: float
    high: float


def wrong_rate(verified: Stratum) -> Estimate | None:
    if not verified.decided:
        return None
    wrong = verified.decided - verified.established
    return Estimate(wrong / verified.decided, *wilson_interval(wrong, verified.decided))


def kept_rate(verified: Stratum, withheld: Sequence[Stratum]) -> Estimate | None:
    """Each stratum counts by its size, not by how many of its answers were reviewed."""
    if not verified.decided or (withheld and not any(stratum.decided for stratum in withheld)):
        return None
    kept, fewest_kept, most_kept = _established([verified])
    lost, fewest_lost, most_lost = _established(withheld)
    if not kept + lost:
        return None
    low = fewest_kept / (fewest_kept + most_lost) if most_lost else 1.0
    return Estimate(kept / (kept + lost), low, most_kept / (most_kept + fewest_lost))


def _established(strata: Sequence[Stratum]) -> tuple[float, float, float]:
    """How many of these answers the calls established: an estimate, and its lower and upper bound."""
    total = below = above = 0.0
    reviewed = [stratum for stratum in strata if stratum.decided]
    for stratum in reviewed:
        share = stratum.established / stratum.decided
        low, high = wilson_interval(stratum.established, stratum.decided)
        total += stratum.size * share
        below += (stratum.size * (share - low)) ** 2
        above += (stratum.size * (high - share)) ** 2
    # A stratum that nobody reviewed is guessed to be like the rest, and its bounds allow none of it or all.
    unseen = sum(stratum.size for stratum in strata if not stratum.decided)
    guess = unseen * total / sum(stratum.size for stratum in reviewed) if reviewed else 0
    return total + guess, max(0, total - math.sqrt(below)), total + math.sqrt(above) + unseen
