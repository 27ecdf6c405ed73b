"""Writing, moving and removing one question of a set."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from gate.forms import QuestionForm
from gate.models import ProbeSet
from gate.question_sets import editing
from gate.question_sets.advice import advise
from organisations.access import MemberRequest, requires
from organisations.forms.refusals import refusal_as_message
from organisations.roles import Permission

MOVES = {"up": -1, "down": 1}


@requires(Permission.MANAGE_PROBES)
def write_question(request: MemberRequest, pk: UUID, name: str = "") -> HttpResponse:
    probe_set = get_object_or_404(ProbeSet, pk=pk)
    probes = probe_set.probes
    old = next((probe for probe in probes if probe.name == name), None)
    if name and old is None:
        raise Http404
    form = QuestionForm(
        request.POST or None, earlier=probes[: probes.index(old)] if old else probes, probe=old
    )
    if form.is_valid():
        probe = form.probe()
        with form.showing_refusals():
            editing.save_question(
                probe_set=probe_set, probe=probe, by=request.actor, not_a_patient=form.assurance
            )
            if advise(probe.question, probe.type, probe.options):
                messages.warning(request, "Saved, but a call may not be able to prove its answer. See below.")
            else:
                messages.success(request, "Saved. Past searches keep the questions that they asked.")
            return redirect("gate:probe_set", pk)
    advice = advise(old.question, old.type, old.options) if old and not form.is_bound else []
    context = {"probe_set": probe_set, "form": form, "editing": old, "advice": advice}
    return render(request, "gate/question_form.html", context)


@requires(Permission.MANAGE_PROBES)
@require_POST
def arrange_question(request: MemberRequest, pk: UUID, name: str) -> HttpResponse:
    probe_set = get_object_or_404(ProbeSet, pk=pk)
    action = request.POST.get("action", "")
    with refusal_as_message(request):
        if action == "remove":
            editing.remove_question(probe_set=probe_set, name=name, by=request.actor)
            messages.success(request, "The question is removed.")
        elif action in MOVES:
            editing.move_question(probe_set=probe_set, name=name, by_places=MOVES[action], by=request.actor)
            messages.success(request, f"The question has moved {action}.")
    return redirect("gate:probe_set", pk)
