"""What we already know."""

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from holdline_lib.paging import asked_page
from ledger.forms.places import KnownForm
from ledger.known import search_facts, tag_of
from ledger.models import Fact
from organisations.access import MemberRequest, requires
from organisations.roles import Permission

PAGE_SIZE = 50
NEWEST = 500


@requires(Permission.VIEW)
def known(request: MemberRequest) -> HttpResponse:
    form = KnownForm(request.GET)
    simulated = "rehearsal" in request.GET or not settings.HOLDLINE_LIVE_ALLOWED
    facts: QuerySet[Fact] = Fact.objects.none()
    if form.is_valid():
        wanted = dict(form.cleaned_data)
        facts = search_facts(simulated=simulated, within=wanted.pop("list"), **wanted)
    # Stopping at the newest spares a count of everything the organisation knows.
    newest = list(facts.values_list("pk", flat=True)[: NEWEST + 1])
    page = asked_page(request, newest[:NEWEST], PAGE_SIZE)
    shown = Fact.objects.select_related("target", "field_verdict").in_bulk(ids := list(page))
    context = {
        "form": form,
        "simulated": simulated,
        "live_allowed": settings.HOLDLINE_LIVE_ALLOWED,
        "page": page,
        "more": len(newest) > NEWEST,
        "rows": [(shown[pk], *tag_of(shown[pk])) for pk in ids if pk in shown],
    }
    return render(request, "ledger/known.html", context)
