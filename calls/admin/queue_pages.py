"""The queue, and reviewing several answers from it at once."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize

from calls.admin.forms import BulkReviewForm, QueueFilter
from calls.admin.pages import paginate, show, url, verdicts_with_places
from calls.auditing import reviews
from calls.auditing.flags import unchecked_calls
from gate.models import FieldVerdict, Finding
from organisations.access import MemberRequest
from organisations.errors import Refused
from organisations.forms.refusals import shown_on


def queue(request: MemberRequest) -> HttpResponse:
    form = BulkReviewForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with shown_on(form):
            _review(request, form)
            return redirect(url("changelist", query=request.GET.urlencode()))

    filters = QueueFilter(request.GET)
    filters.offer_questions()
    page = paginate(request, filters.verdicts())
    fields = page.rows(verdicts_with_places())
    reviews.log_look(fields, by=request.actor, where="queue")
    return show(
        request,
        "queue",
        "queue",
        filters=filters,
        form=form,
        page=page,
        fields=fields,
        ticked=request.POST.getlist("chosen"),
        any_unchecked=unchecked_calls(simulated=filters.simulated).exists(),
    )


def _review(request: MemberRequest, form: BulkReviewForm) -> None:
    ids, finding = form.cleaned_data["chosen"], Finding(form.cleaned_data["finding"])
    fields = list(FieldVerdict.objects.filter(pk__in=ids).select_related("judgement"))
    if len(fields) != len(ids):
        raise Refused("Choose from those listed on the page.")
    reviews.review_fields(fields=fields, finding=finding, note=form.cleaned_data["note"], by=request.actor)
    done = f"{len(fields)} answer{pluralize(len(fields))} marked “{finding.label}”."
    if finding == Finding.WRONG:
        done += " Withdrawn from every search, and the searches’ owners will be told."
    messages.success(request, done)
