"""The do-not-call list."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from calls.forms.calling import BlockNumberForm, BlockPlaceForm
from calls.models import DoNotCall
from calls.policy import do_not_call
from gate.redaction import mask_phone
from holdline_lib.paging import page_of
from ledger.models import Target
from organisations.access import MemberRequest, requires
from organisations.roles import Permission

ADDED = "That number is on the do-not-call list. Only an admin can take it off."


@requires(Permission.VIEW)
def entries(request: MemberRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = BlockNumberForm(data, initial={"region": request.actor.organisation.region})
    if form.is_bound:
        request.actor.require(Permission.PLACE_CALLS)
    if form.is_valid():
        do_not_call.block(phone=form.cleaned_data["phone"], quote=form.cleaned_data["note"], by=request.actor)
        messages.success(request, ADDED)
        return redirect("calls:do_not_call")
    page = page_of(request, DoNotCall.objects.order_by("simulated", "-created_at"))
    places: dict[str, list[Target]] = {}
    for target in Target.objects.filter(phone__in=[entry.phone for entry in page]).only("name", "phone"):
        places.setdefault(target.phone, []).append(target)
    rows = [(entry, mask_phone(entry.phone), places.get(entry.phone, [])) for entry in page]
    return render(request, "calls/do_not_call.html", {"form": form, "page": page, "rows": rows})


@requires(Permission.PLACE_CALLS)
@require_POST
def block_place(request: MemberRequest, pk: UUID) -> HttpResponse:
    target = get_object_or_404(Target, pk=pk)
    form = BlockPlaceForm(request.POST)
    # A note that cannot be kept is no reason to leave the number open to calls.
    do_not_call.block(
        phone=target.phone, quote=form.cleaned_data["note"] if form.is_valid() else "", by=request.actor
    )
    messages.success(request, ADDED)
    return redirect("calls:place", pk)


@requires(Permission.ADMINISTER)
def lift(request: MemberRequest, pk: UUID) -> HttpResponse:
    entry = get_object_or_404(DoNotCall, pk=pk)
    if request.method == "POST":
        do_not_call.lift(entry=entry, by=request.actor)
        messages.success(request, "That number is off the do-not-call list.")
        return redirect("calls:do_not_call")
    context = {
        "entry": entry,
        "number": mask_phone(entry.phone),
        "places": Target.objects.filter(phone=entry.phone)[:10],
    }
    return render(request, "calls/do_not_call_lift.html", context)
