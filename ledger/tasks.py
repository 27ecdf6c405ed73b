"""Background work on uploads."""

from celery import shared_task
from django_scopes import scopes_disabled

from holdline_lib.queueing import send_on_commit
from ledger.importing import uploads
from ledger.models import Upload
from organisations.scopes import within

# A file this small is done before a progress page could be shown.
SMALL_BYTES = 64 * 1024


def begin(upload: Upload) -> None:
    if upload.size <= SMALL_BYTES:
        uploads.work_on(upload.pk)
    else:
        send_on_commit("ledger.tasks.work_on_upload", upload.organisation_id, upload.pk)


@shared_task
def work_on_upload(organisation_id: str, upload_id: str) -> None:
    with within(organisation_id):
        uploads.work_on(upload_id)


@shared_task
def sweep_uploads() -> None:
    """Resumes any upload whose message was lost or whose worker died, and deletes old ones."""
    with scopes_disabled():
        waiting = list(uploads.waiting_uploads().values_list("organisation", "pk"))
        uploads.delete_old_uploads()
    for organisation_id, upload_id in waiting:
        work_on_upload.delay(str(organisation_id), str(upload_id))
