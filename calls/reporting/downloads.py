"""A file that leaves Holdline, and its entry in the audit trail."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from calls.models import Batch
from organisations import audit
from organisations.actors import Actor
from organisations.models import Action


@dataclass(frozen=True)
class Download:
    filename: str
    content_type: str
    content: bytes

    def response(self) -> HttpResponse:
        disposition = content_disposition_header(as_attachment=True, filename=self.filename) or ""
        headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
        return HttpResponse(self.content, content_type=self.content_type, headers=headers)


def file_name(batch: Batch, ending: str) -> str:
    name = slugify(batch.reference)[:60] or "search"
    return f"{'rehearsal-' if batch.simulated else ''}{name}-{str(batch.pk)[:8]}{ending}"


def note_export(batch: Batch, *, kind: str, rows: int, by: Actor) -> None:
    audit.record(Action.EXPORTED, by=by, subject=batch, format=kind, rows=rows, simulated=batch.simulated)
