"""An organisation's own wrong and kept rates, from its auditors' reviews."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count

from calls.auditing.estimates import Estimate, Stratum, kept_rate, wrong_rate
from calls.auditing.queue import in_mode
from gate.models import FieldVerdict, Finding, Review
from gate.schema.vocabulary import Verdict
from gate.verdicts.reviews import ESTABLISHED

WITHHELD = (Verdict.NEVER_ASKED, Verdict.CONTRADICTED, Verdict.ASKED_BUT_UNCLEAR, Verdict.UNATTRIBUTED)


@dataclass(frozen=True)
class Rates:
    verified: Stratum
    withheld: tuple[Stratum, ...]

    @property
    def wrong(self) -> Estimate | None:
        return wrong_rate(self.verified)

    @property
    def kept(self) -> Estimate | None:
        return kept_rate(self.verified, self.withheld)


def measure(*, simulated: bool, since: datetime | None = None) -> Rates:
    """Live and rehearsal are measured apart. `since` is by the time of the call."""
    verdicts = in_mode(FieldVerdict.objects.all(), simulated)
    reviews = Review.objects.filter(current=True, counts_for__simulated=simulated)
    if since:
        verdicts = verdicts.filter(called_at__gte=since)
        reviews = reviews.filter(counts_for__called_at__gte=since)
    counted = reviews.values_list("counts_for__stratum", "finding").annotate(Count("pk"))
    found = Counter({(stratum, finding): count for stratum, finding, count in counted})

    def stratum(verdict: Verdict) -> Stratum:
        undecided = found[verdict, Finding.CANT_TELL]
        return Stratum(
            verdict=verdict.value,
            size=verdicts.filter(stratum=verdict.value).count(),
            decided=sum(found[verdict, finding] for finding in Finding) - undecided,
            established=sum(found[verdict, finding] for finding in ESTABLISHED),
            undecided=undecided,
        )

    return Rates(stratum(Verdict.VERIFIED), tuple(one for one in map(stratum, WITHHELD) if one.size))
