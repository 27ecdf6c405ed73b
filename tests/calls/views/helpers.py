import re
from html import unescape

from django.urls import reverse

from gate.question_sets.available import available_sets
from ledger.models import ListEntry, Target, TargetList
from ledger.targets import find_or_create
from tests.world import phone


def url(name, *objects):
    return reverse(f"calls:{name}", args=[getattr(one, "pk", one) for one in objects])


def words(response):
    """What a page says, without its markup."""
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def make_list(hospital, count=3, name="Homes", number=phone):
    """Odd homes are in Northmere and even ones in Eastmarsh."""
    organisation = hospital.organisation
    drafts = [
        Target(name=f"Example Home {n}", phone=number(n), address="Northmere" if n % 2 else "Eastmarsh")
        for n in range(1, count + 1)
    ]
    with hospital.scope():
        targets = find_or_create(organisation, drafts)
        target_list = TargetList.objects.create(organisation=organisation, name=name, region="GB")
        ListEntry.objects.bulk_create(
            ListEntry(organisation=organisation, target_list=target_list, target=target) for target in targets
        )
    return target_list, targets


def question_set(hospital, slug="care-home-beds"):
    with hospital.scope():
        return available_sets(hospital.organisation).get(slug=slug)
