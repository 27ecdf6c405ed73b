"""“Rehearse these questions”, and its report."""

from collections import Counter
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from gate.models import ProbeSet
from gate.schema.parsing import parse_probes
from gate.schema.slots import MAX_SLOT_CHARACTERS, slot_names
from holdline_lib.queueing import send_on_commit
from organisations.access import MemberRequest, requires
from organisations.forms.refusals import shown_on
from organisations.roles import Permission
from rehearsal import reports
from rehearsal.callee.persona import bundled
from rehearsal.findings import Finding, sort_failures
from rehearsal.grading.grader import TITLES
from rehearsal.grading.row import Status
from rehearsal.models import Rehearsal
from rehearsal.playing import Graded
from rehearsal.tasks import play_rehearsal


class SlotsForm(forms.Form):
    def __init__(self, data: Any, probe_set: ProbeSet) -> None:
        super().__init__(data, initial=reports.usual_slots(probe_set))
        for name in slot_names(probe_set.probes):
            self.fields[name] = forms.CharField(max_length=MAX_SLOT_CHARACTERS)


@requires(Permission.PLACE_CALLS)
def new(request: MemberRequest, pk: UUID) -> HttpResponse:
    probe_set = get_object_or_404(ProbeSet, pk=pk)
    form = SlotsForm(request.POST if request.method == "POST" else None, probe_set)
    if form.is_valid():
        with shown_on(form):
            rehearsal = reports.begin(probe_set, form.cleaned_data, by=request.actor)
            send_on_commit(play_rehearsal.name, rehearsal.organisation_id, rehearsal.pk)
            return redirect("rehearsal:report", rehearsal.pk)
    earlier = Rehearsal.objects.filter(probe_set=probe_set).only("created_at").order_by("-created_at")[:5]
    context = {"form": form, "probe_set": probe_set, "personas": bundled().values(), "earlier": earlier}
    return render(request, "rehearsal/new.html", context)


@requires(Permission.VIEW)
def report(request: MemberRequest, pk: UUID) -> HttpResponse:
    rehearsal = get_object_or_404(Rehearsal, pk=pk)
    calls = [Graded.model_validate(call) for call in rehearsal.report]
    counts = Counter(check.status for call in calls for check in call.checks)
    context = {
        "rehearsal": rehearsal,
        "calls": calls,
        "titles": TITLES.values(),
        "total": len(bundled()),
        "paused": "paused" in request.GET,
        "counts": {status.name.lower(): counts[status] for status in Status},
        "findings": sort_failures(parse_probes(rehearsal.definition), calls),
        "still_in_set": {probe.name for probe in rehearsal.probe_set.probes},
    }
    return render(request, "rehearsal/report.html", context)


@requires(Permission.VIEW)
def call(request: MemberRequest, pk: UUID, number: int) -> HttpResponse:
    rehearsal = get_object_or_404(Rehearsal, pk=pk)
    if not 1 <= number <= len(rehearsal.report):
        raise Http404
    graded = Graded.model_validate(rehearsal.report[number - 1])
    groups = [
        {
            "kind": kind,
            "title": title,
            "checks": [Finding(number, graded, c) for c in graded.checks if c.kind == kind],
        }
        for kind, title in TITLES.items()
    ]
    return render(request, "rehearsal/call.html", {"rehearsal": rehearsal, "call": graded, "groups": groups})
