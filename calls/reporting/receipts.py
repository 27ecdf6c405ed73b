"""The evidence receipt of a search, or of one place in it."""

from datetime import tzinfo

from django.utils import timezone

from calls.models import Batch, Row
from calls.reporting import display
from calls.reporting.display import Cell, ShownRow
from calls.reporting.downloads import Download, file_name, note_export
from calls.results.rows import SIMULATED_NOTICE
from gate.models import Judgement
from gate.schema.records import Turn
from gate.verdicts.receipts import Entry, Line, render_receipt
from organisations.actors import Actor
from organisations.roles import Permission


def receipt_html(*, batch: Batch, by: Actor, row: Row | None = None) -> str:
    """One self-contained HTML file, with the redacted transcripts. Making it is audited."""
    by.require(Permission.EXPORT)
    zone, now = by.organisation.zone, timezone.now()
    rows = display.matches_first(batch)
    shown = display.shown_rows(batch, rows.filter(pk=row.pk) if row else rows, zone)
    judged = [one.row.call.judgement_id if one.row.call else None for one in shown]
    judgements = Judgement.objects.in_bulk([pk for pk in judged if pk])
    entries = [_entry(one, judgements.get(pk), zone) for one, pk in zip(shown, judged, strict=True)]
    details = [
        ("Organisation", by.organisation.name),
        ("Calls", "Rehearsal" if batch.simulated else "Live"),
        ("Search", f"{display.state_of(batch, now)[1]}, ID {batch.pk}"),
        *(("A match needs", f"{question} {answer}") for question, answer in display.match_in_words(batch)),
        ("Receipt made", f"{display.moment(now, zone)} by {by.label}"),
    ]
    notice = SIMULATED_NOTICE if batch.simulated else ""
    html = render_receipt(entries, title=display.title_of(batch), details=details, notice=notice)
    note_export(batch, kind="receipt", rows=len(shown), by=by)
    return html


def receipt_file(*, batch: Batch, by: Actor, row: Row | None = None) -> Download:
    ending = f"-place-{row.position + 1}-receipt.html" if row else "-receipt.html"
    html = receipt_html(batch=batch, by=by, row=row)
    return Download(file_name(batch, ending), "text/html; charset=utf-8", html.encode())


def _entry(shown: ShownRow, judgement: Judgement | None, zone: tzinfo) -> Entry:
    row = shown.row
    details = {
        "Address": row.target.address if row.target else "",
        "Phone": row.target.masked_phone if row.target else "",
        "Call": f"{shown.state}. {shown.detail}".strip(),
        "Match": "Yes" if row.is_match else "",
        "Checked by": f"Holdline judge {judgement.version}" if judgement else "",
    }
    return Entry(
        title=row.name,
        details=[(name, text) for name, text in details.items() if text],
        lines=[_line(cell, zone) for cell in shown.cells],
        turns=[Turn(turn["speaker"], turn["text"]) for turn in judgement.turns] if judgement else (),
    )


def _line(cell: Cell, zone: tzinfo) -> Line:
    answer = cell.answer
    kind, label = cell.tag
    return Line(
        question=answer.probe.question,
        kind=kind,
        label=label,
        explanation=answer.explanation,
        asked=answer.asked,
        answered=answer.answered,
        condition=answer.condition,
        source=cell.dated_source(zone),
        flags=cell.flags,
    )
