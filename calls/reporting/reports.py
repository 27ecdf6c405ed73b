"""A manager's figures, day by day. Live calls and rehearsals are never added together."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from django.core.cache import cache
from django.db.models import Count, Q, Sum
from django.db.models.functions import TruncDate

from calls.models import Batch, Call, Outcome, State
from calls.models.calls import IN_FLIGHT
from calls.policy.eligibility import UNRESOLVED_WATCH
from calls.results.rows import SPOKE_TO_SOMEONE
from gate.schema.vocabulary import Verdict
from organisations.models import Organisation

LONGEST_PERIOD = 90
ONE_DAY = timedelta(days=1)
OPEN = (*IN_FLIGHT, State.UNRESOLVED)


@dataclass
class Figures:
    outcomes: Counter[str] = field(default_factory=Counter)
    proven: Counter[str] = field(default_factory=Counter)  # By question.
    withheld: Counter[str] = field(default_factory=Counter)  # By question.
    reasons: Counter[str] = field(default_factory=Counter)
    calls_saved: int = 0
    answers_reused: int = 0
    spend: Decimal = Decimal(0)

    @property
    def calls(self) -> int:
        return self.outcomes.total()

    @property
    def reached(self) -> int:
        return sum(self.outcomes[outcome] for outcome in SPOKE_TO_SOMEONE)

    def add(self, other: "Figures") -> None:
        for name in ("outcomes", "proven", "withheld", "reasons"):
            getattr(self, name).update(getattr(other, name))
        self.calls_saved += other.calls_saved
        self.answers_reused += other.answers_reused
        self.spend += other.spend


def daily_figures(
    organisation: Organisation, *, simulated: bool, days: int, now: datetime
) -> dict[date, Figures]:
    """The last `days` days, oldest first.

    Counting a quarter's verdicts takes too long for a page, so a past day is cached once none of its calls
    is open. Only judging a call again can change it after that, and that calls `forget`.
    """
    zone = organisation.zone
    today = now.astimezone(zone).date()
    wanted = [today - ONE_DAY * back for back in reversed(range(days))]
    open_calls = Call.objects.filter(
        simulated=simulated, state__in=OPEN, started_at__gt=now - UNRESOLVED_WATCH
    )
    unsettled = {today, *open_calls.values_list(TruncDate("started_at", tzinfo=zone), flat=True).distinct()}
    key = _cache_key(organisation, simulated)
    figures = {day: one for day, one in cache.get(key, {}).items() if (today - day).days < LONGEST_PERIOD}
    missing = [day for day in wanted if day not in figures]
    figures |= _count(organisation, simulated, missing) if missing else {}
    if set(missing) - unsettled:
        settled = {day: one for day, one in figures.items() if day not in unsettled}
        cache.set(key, settled, timeout=(ONE_DAY * LONGEST_PERIOD).total_seconds())
    return {day: figures[day] for day in wanted}


def forget(organisation: Organisation, *, simulated: bool) -> None:
    cache.delete(_cache_key(organisation, simulated))


def _cache_key(organisation: Organisation, simulated: bool) -> str:
    return f"report:{organisation.pk}:{simulated}:{organisation.timezone}"


def _count(organisation: Organisation, simulated: bool, days: list[date]) -> dict[date, Figures]:
    zone = organisation.zone
    figures = {day: Figures() for day in days}
    starts = [day for day in days if day - ONE_DAY not in figures]
    ends = [day + ONE_DAY for day in days if day + ONE_DAY not in figures]

    def on_those_days(column: str) -> Q:
        runs = Q()
        for start, end in zip(starts, ends, strict=True):
            first, last = (datetime.combine(day, time(), zone) for day in (start, end))
            runs |= Q(**{f"{column}__gte": first, f"{column}__lt": last})
        return runs & Q(simulated=simulated)

    calls = Call.objects.filter(on_those_days("started_at"))
    by_outcome = calls.values_list(TruncDate("started_at", tzinfo=zone), "outcome")
    for day, outcome, count, cost in by_outcome.annotate(Count("pk"), Sum("cost")):
        figures[day].spend += cost
        if outcome not in ("", Outcome.CANCELLED):
            figures[day].outcomes[outcome] += count

    heard = calls.filter(outcome__in=SPOKE_TO_SOMEONE).filter(
        Q(judgement__fields__withheld=True) | Q(judgement__fields__verdict=Verdict.VERIFIED)
    )
    by_question = heard.values_list(
        TruncDate("started_at", tzinfo=zone),
        "judgement__fields__question",
        "judgement__fields__withheld",
        "judgement__fields__reason",
    )
    for day, question, withheld, reason, count in by_question.annotate(Count("pk")):
        if withheld:
            figures[day].withheld[question] += count
            figures[day].reasons[reason] += count
        else:
            figures[day].proven[question] += count

    # A follow-up carries its parent's answers over, which is no saving of the ledger's.
    batches = Batch.objects.filter(on_those_days("confirmed_at"), parent=None)
    confirmed_on = TruncDate("confirmed_at", tzinfo=zone)
    for day, known, reused in batches.values_list(confirmed_on, "plan__known", "plan__answers_known"):
        figures[day].calls_saved += known or 0
        figures[day].answers_reused += reused or 0
    return figures
