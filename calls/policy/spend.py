"""Estimates from CALL-E's published US price. It reports neither duration nor cost."""

import math
from datetime import datetime
from decimal import Decimal

from django.db.models import Sum

from calls.models import Call
from organisations.models import Organisation

PER_TEN_SECONDS = Decimal("0.0296")
PER_STARTED_MINUTE = Decimal("0.04")
LONGEST_CALL_SECONDS = 920
GREETING_SECONDS = 30
QUESTION_SECONDS = 15


def cost_of(seconds: float) -> Decimal:
    return math.ceil(seconds / 10) * PER_TEN_SECONDS + math.ceil(seconds / 60) * PER_STARTED_MINUTE


WORST_CASE = cost_of(LONGEST_CALL_SECONDS)


def likely_cost(questions: int) -> Decimal:
    return cost_of(GREETING_SECONDS + QUESTION_SECONDS * questions)


def spent_this_month(organisation: Organisation, now: datetime) -> Decimal:
    """Live calls only. One whose end we have not seen counts at the worst case."""
    start = now.astimezone(organisation.zone).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    calls = Call.objects.filter(simulated=False, started_at__gte=start)
    return calls.aggregate(total=Sum("cost"))["total"] or Decimal(0)
