"""Uploading a directory: the form, then one address that shows progress, the preview or the result."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from gate.redaction import mask_phone
from holdline_lib.paging import asked_page
from ledger import tasks
from ledger.forms.uploads import ChoicesForm, UploadForm
from ledger.importing import uploads
from ledger.models import TargetList, Upload
from organisations.access import MemberRequest, requires
from organisations.errors import Refused
from organisations.forms.refusals import refusal_as_message
from organisations.roles import Permission


def _find(pk: UUID) -> Upload:
    return get_object_or_404(Upload.objects.defer("content", "table", "places", "skipped"), pk=pk)


@requires(Permission.MANAGE_TARGETS)
def new_upload(request: MemberRequest, list_id: UUID | None = None) -> HttpResponse:
    target_list = get_object_or_404(TargetList, pk=list_id) if list_id else None
    initial = {"region": (target_list or request.actor.organisation).region, "list_name": target_list}
    form = (
        UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm(initial=initial)
    )
    if form.is_valid():
        given = {name: form.cleaned_data[name] for name in ("content", "file_name", "list_name", "region")}
        upload = uploads.start_upload(**given, by=request.actor)
        tasks.begin(upload)
        upload = _find(upload.pk)
        if upload.state != Upload.State.FAILED:
            return redirect("ledger:upload", upload.pk)
        form.add_error("file" if upload.file_name else "rows", upload.problem)
        uploads.discard_upload(upload=upload, by=request.actor)
    context = {"form": form, "target_list": target_list, "lists": TargetList.objects.only("name")}
    return render(request, "ledger/upload_new.html", context)


@requires(Permission.MANAGE_TARGETS)
def show_upload(request: MemberRequest, pk: UUID) -> HttpResponse:
    upload = _find(pk)
    if upload.state in uploads.BUSY:
        return render(request, "ledger/upload_progress.html", {"upload": upload})
    if request.headers.get("HX-Request"):  # the progress bar asking, and the wait is over
        return HttpResponse(headers={"HX-Refresh": "true"})
    if upload.state != Upload.State.PREVIEW:
        return render(request, "ledger/upload_result.html", {"upload": upload})

    form = ChoicesForm(request.POST or None, upload=upload)
    if form.is_valid():
        with refusal_as_message(request):
            _act(request, upload, form)
        return redirect("ledger:upload", pk)
    context = {
        "upload": upload,
        "preview": upload.preview,
        "places": [
            {**place, "phone": mask_phone(place["phone"])} for place in upload.preview["first_places"]
        ],
        "form": form,
        "existing": TargetList.objects.filter(name__iexact=upload.list_name).first(),
    }
    return render(request, "ledger/upload_preview.html", context)


def _act(request: MemberRequest, upload: Upload, form: ChoicesForm) -> None:
    """Only what has been previewed is imported, so a change always shows the preview again."""
    if "version" in form.changed_data:
        raise Refused("This upload has changed since you last saw it. Check it again.")
    if form.needs_another_look():
        uploads.choose(
            upload=upload, choices=form.choices(), region=form.cleaned_data["region"], by=request.actor
        )
        messages.info(request, "Nothing is imported yet. Check the preview with your changes.")
    elif "confirm" in request.POST:
        uploads.confirm_upload(
            upload=upload, remove_missing=form.cleaned_data["remove_missing"], by=request.actor
        )
    else:
        return
    tasks.begin(upload)


@requires(Permission.MANAGE_TARGETS)
def skipped_rows(request: MemberRequest, pk: UUID) -> HttpResponse:
    upload = _find(pk)
    page = asked_page(request, upload.skipped, 100)
    return render(request, "ledger/upload_skipped.html", {"upload": upload, "page": page})


@requires(Permission.MANAGE_TARGETS)
@require_POST
def discard_upload(request: MemberRequest, pk: UUID) -> HttpResponse:
    uploads.discard_upload(upload=_find(pk), by=request.actor)
    return redirect("ledger:lists")
