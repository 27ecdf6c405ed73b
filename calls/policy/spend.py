"""What an organisation has spent on calls."""

from datetime import datetime
from decimal import Decimal

from django.db.models import Sum

from calls.models import Call
from organisations.models import Organisation


def spent_this_month(organisation: Organisation, now: datetime) -> Decimal:
    """Live calls only. One whose end we have not seen counts at the worst case."""
    start = now.astimezone(organisation.zone).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    calls = Call.objects.filter(simulated=False, started_at__gte=start)
    return calls.aggregate(total=Sum("cost"))["total"] or Decimal(0)
