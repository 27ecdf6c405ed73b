"""Estimates from CALL-E's published US price. It reports neither duration nor cost."""

import math
from decimal import Decimal

PER_TEN_SECONDS = Decimal("0.0296")
PER_STARTED_MINUTE = Decimal("0.04")
LONGEST_CALL_SECONDS = 920
GREETING_SECONDS = 30
QUESTION_SECONDS = 15
CHECKS_SECONDS = 10  # Asking whether it is the right place, and whether the recap is right.
RESTATING_SECONDS = 5  # A question's share of the recap, and of asking again.


def cost_of(seconds: float) -> Decimal:
    return math.ceil(seconds / 10) * PER_TEN_SECONDS + math.ceil(seconds / 60) * PER_STARTED_MINUTE


WORST_CASE = cost_of(LONGEST_CALL_SECONDS)


def likely_cost(questions: int) -> Decimal:
    return cost_of(GREETING_SECONDS + CHECKS_SECONDS + (QUESTION_SECONDS + RESTATING_SECONDS) * questions)
