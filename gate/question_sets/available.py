"""An organisation's question sets, the built-in ones included."""

from django.db.models import QuerySet

from gate.models import ProbeSet
from gate.question_sets.built_in import built_in_sets
from organisations.models import Organisation


def available_sets(organisation: Organisation) -> QuerySet[ProbeSet]:
    """Each organisation gets its own copy of the built-in sets on first use, so that it can change them."""
    missing = built_in_sets().keys() - set(ProbeSet.objects.values_list("slug", flat=True))
    ProbeSet.objects.bulk_create(
        [
            ProbeSet(
                organisation=organisation,
                slug=slug,
                name=entry["name"],
                definition=entry["probes"],
                avoid_lunch=entry.get("avoid_lunch", False),
                built_in=True,
            )
            for slug, entry in built_in_sets().items()
            if slug in missing
        ],
        ignore_conflicts=True,
    )
    return ProbeSet.objects.filter(archived=False)
