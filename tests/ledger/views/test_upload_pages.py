from datetime import timedelta
from unittest.mock import Mock

import pytest
from celery import current_app
from django.urls import reverse

from ledger import tasks
from ledger.importing import storing, uploads
from ledger.importing.reading import files
from ledger.models import Target, TargetList, Upload
from tests.ledger.lists import HOMES, submit, upload


@pytest.fixture
def client(clock, scoped):
    return scoped.client("coordinator")


@pytest.fixture
def background(monkeypatch):
    """Every file counts as large, and its message is lost: only the sweep can find it."""
    monkeypatch.setattr(tasks, "SMALL_BYTES", 0)
    monkeypatch.setattr(tasks.work_on_upload, "delay", tasks.work_on_upload.run)


def test_nothing_is_stored_until_the_preview_is_confirmed(client):
    preview = upload(client)

    assert "Import 3 places" in preview.text
    assert "There is no phone number." in preview.text
    assert "4960001" not in preview.text
    assert not Target.objects.exists()

    submit(client, preview, confirm="")
    done = submit(client, preview, confirm="")

    assert "is ready" in done.text
    assert TargetList.objects.get(name="Homes").targets.count() == 3
    assert bytes(Upload.objects.get().content) == b""


def test_a_changed_filter_is_previewed_before_it_is_imported(client):
    first = upload(client)
    second = submit(client, first, column_0=5, test_0="is not", value_0="closed", confirm="")

    assert "Import 2 places" in second.text
    assert "has changed since" in submit(client, first, confirm="").text
    assert not Target.objects.exists()

    submit(client, second, confirm="")
    skipped = client.get(reverse("ledger:skipped_rows", args=[Upload.objects.get().pk]))

    assert Target.objects.count() == 2
    assert "Status is not “closed”" in skipped.text


def test_columns_that_cannot_be_guessed_can_be_chosen(client):
    stuck = upload(client, "Town,Phone\nTestby,01614960001")
    assert "Choose the name column" in stuck.text

    submit(client, submit(client, stuck, name=0), confirm="")

    assert Target.objects.get().name == "Testby"


def test_the_wrong_country_can_be_put_right_in_the_preview(client):
    wrong = upload(client, "Oak,0161 496 0001", region="US")

    assert "Import 1 place" in submit(client, wrong, region="GB").text


def test_pasted_rows_are_imported_as_text(client):
    fields = {"rows": "<b>Oak</b>\t0161 496 0001", "region": "GB", "list_name": "Mine"}
    preview = client.post(reverse("ledger:new_upload"), fields, follow=True)

    assert "&lt;b&gt;Oak" in preview.text
    assert "<b>Oak" not in preview.text


@pytest.mark.parametrize(("content", "cause"), [(b"%PDF-1.7", "This is a PDF"), (HOMES * 9, "larger than")])
def test_an_unusable_file_is_refused_on_the_form(client, monkeypatch, content, cause):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    page = upload(client, content, list_name="Kept as typed")

    assert cause in page.text
    assert "Kept as typed" in page.text
    assert not Upload.objects.exists()


def test_a_large_file_shows_progress_and_survives_a_lost_message(client, background):
    waiting = upload(client)
    assert "<progress" in waiting.text

    tasks.sweep_uploads()

    assert client.get(waiting.request["PATH_INFO"], headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "Import 3 places" in client.get(waiting.request["PATH_INFO"]).text


def test_a_large_file_is_accepted_while_the_broker_is_down(
    client, background, monkeypatch, django_capture_on_commit_callbacks
):
    send = Mock(side_effect=OSError)
    monkeypatch.setattr(current_app, "send_task", send)

    with django_capture_on_commit_callbacks(execute=True):
        assert "<progress" in upload(client).text
        send.assert_not_called()

    waiting = Upload.objects.get()
    ids = [str(waiting.organisation_id), str(waiting.pk)]
    send.assert_called_once_with(tasks.work_on_upload.name, ids, retry=False)
    assert waiting.state == "checking"

    tasks.sweep_uploads()

    assert Upload.objects.get().state == "preview"


def test_an_import_whose_worker_died_resumes_without_duplicates(client, clock, monkeypatch, request):
    preview = upload(client)
    request.getfixturevalue("background")
    submit(client, preview, confirm="")
    monkeypatch.setattr(storing, "CHUNK", 1)

    def die_part_way(job, done, total):
        if done == 2:
            raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(uploads._Job, "report", die_part_way)
        tasks.sweep_uploads()
    tasks.sweep_uploads()
    assert Target.objects.count() == 2  # the lease still holds

    clock.shift(uploads.LEASE + timedelta(seconds=1))
    tasks.sweep_uploads()

    assert (Upload.objects.get().state, Target.objects.count()) == ("done", 3)


def test_an_abandoned_upload_is_deleted_after_a_week(client, clock):
    upload(client)
    tasks.sweep_uploads()
    assert Upload.objects.exists()

    clock.shift(timedelta(days=8))
    tasks.sweep_uploads()

    assert not Upload.objects.exists()
