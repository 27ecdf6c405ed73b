"""Handing a search over: the shortlist, receipts and spreadsheets."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from calls.models import Batch, Row, TargetVerdict
from calls.models.calls import bulky_columns
from calls.reporting import display
from calls.reporting.exports import FORMATS, export_batch
from calls.reporting.receipts import receipt_file
from calls.views.common import batch_or_404
from holdline_lib.paging import page_of
from organisations.access import MemberRequest, requires
from organisations.roles import Permission


def _family(batch: Batch) -> list[UUID]:
    """The first search, and every confirmed one that asked its places again."""
    while batch.parent:
        batch = batch.parent
    family, generation = [], [batch.pk]
    while generation:
        family += generation
        children = Batch.objects.filter(parent__in=generation).exclude(confirmed_at=None)
        generation = list(children.values_list("pk", flat=True))
    return family


@requires(Permission.VIEW)
def shortlist(request: MemberRequest, pk: UUID) -> HttpResponse:
    batch = batch_or_404(pk)
    worth_listing = Q(is_match=True) if batch.wanted else ~Q(verdict=TargetVerdict.UNVERIFIED)
    family = Row.objects.filter(batch__in=_family(batch))
    listed = family.filter(worth_listing)
    # A later call that settled the wanted questions replaces an earlier match, even if it now says no.
    settled = (
        family.filter(worth_listing | Q(facts__has_any_keys=list(batch.wanted))) if batch.wanted else listed
    )
    newer = settled.filter(target=OuterRef("target"), created_at__gt=OuterRef("created_at"))
    rows = listed.filter(~Exists(newer)).select_related("target", "call").order_by("name", "pk")
    page = page_of(request, rows.defer(*bulky_columns("call__")))
    context = {
        "batch": batch,
        "match": display.match_in_words(batch),
        "page": page,
        "rows": display.shown_rows(batch, page, request.actor.organisation.zone),
    }
    return render(request, "calls/shortlist.html", context)


@requires(Permission.EXPORT)
def receipt(request: MemberRequest, pk: UUID, row_id: UUID | None = None) -> HttpResponse:
    batch = batch_or_404(pk)
    row = get_object_or_404(Row, pk=row_id, batch=batch) if row_id else None
    return receipt_file(batch=batch, row=row, by=request.actor).response()


@requires(Permission.EXPORT)
def export(request: MemberRequest, pk: UUID, kind: str) -> HttpResponse:
    if kind not in FORMATS:
        raise Http404
    return export_batch(batch=batch_or_404(pk), kind=kind, by=request.actor).response()
