"""Confidence intervals for the rates that Holdline publishes."""

import math

Z_95 = 1.959964


def wilson_interval(hits: int, total: int, z: float = Z_95) -> tuple[float, float]:
    """The Wilson score interval of a share, from 0 to 1. It stays honest at zero hits and small totals."""
    if not 0 <= hits <= total:
        raise ValueError(f"{hits} out of {total} is not a share.")
    if total == 0:
        return 0.0, 1.0
    share = hits / total
    centre = share + z * z / (2 * total)
    spread = z * math.sqrt(share * (1 - share) / total + z * z / (4 * total * total))
    scale = 1 + z * z / total
    low = 0.0 if hits == 0 else (centre - spread) / scale
    high = 1.0 if hits == total else (centre + spread) / scale
    return low, high
