"""A search's results as a spreadsheet, in which no cell can run as a formula."""

import csv
import io
from collections.abc import Callable, Sequence
from datetime import tzinfo

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from calls.models import Batch
from calls.reporting import display
from calls.reporting.display import Cell, ShownRow
from calls.reporting.downloads import Download, file_name, note_export
from calls.results.rows import Status
from gate.schema.records import Value
from holdline_lib.formulas import defuse
from organisations.actors import Actor
from organisations.errors import Refused
from organisations.roles import Permission

Table = Sequence[Sequence[Value]]

STATUS_OF_KIND = {"person": "Recorded by a colleague", "info": "Weaker proof"}


def export_batch(*, batch: Batch, kind: str, by: Actor) -> Download:
    """`kind` is "csv" or "xlsx". An answer that was not returned is an empty cell, with why beside it."""
    by.require(Permission.EXPORT)
    if kind not in FORMATS:
        raise Refused(f"Results can be exported as {' or '.join(FORMATS)}.", field="format")
    zone = by.organisation.zone
    shown = display.shown_rows(batch, display.matches_first(batch), zone)
    table = [_headings(batch), *(_line(batch, one, zone) for one in shown)]
    content_type, write = FORMATS[kind]
    content = write([[inert(cell) if isinstance(cell, str) else cell for cell in line] for line in table])
    note_export(batch, kind=kind, rows=len(shown), by=by)
    return Download(file_name(batch, f".{kind}"), content_type, content)


def inert(text: str) -> str:
    """One line of printable text that a spreadsheet will not take for a formula."""
    plain = "".join(character for character in " ".join(text.split()) if character.isprintable())
    return defuse(plain)


def _headings(batch: Batch) -> list[Value]:
    headings: list[Value] = ["Calls", "Reference", "Place", "Address", "ID", "Call", "Match"]
    for number, probe in enumerate(batch.probes, 1):
        parts = ("status", "their words", "source", "notes")
        headings += [probe.question, *(f"Question {number}: {part}" for part in parts)]
    return headings


def _line(batch: Batch, shown: ShownRow, zone: tzinfo) -> list[Value]:
    row, target = shown.row, shown.row.target
    return [
        "Rehearsal (made-up answers)" if batch.simulated else "Live",
        batch.reference,
        row.name,
        target.address if target else "",
        target.external_id if target else "",
        shown.state,
        "Match" if row.is_match else "",
        *(part for cell in shown.cells for part in _answer(cell, zone)),
    ]


def _answer(cell: Cell, zone: tzinfo) -> list[Value]:
    answer = cell.answer
    kind, label = cell.tag
    returned = answer.status is Status.RETURNED
    notes = [
        "" if returned else answer.explanation,
        answer.condition and f"Condition: {answer.condition}",
        *(f"Needs a check: {flag}" for flag in cell.flags),
    ]
    return [
        "" if answer.value is None else answer.value,
        STATUS_OF_KIND.get(kind, "Proven") if returned else label,
        # In a bare cell, a reply that proved nothing would be read as the answer.
        answer.answered if returned else "",
        cell.dated_source(zone),
        " ".join(filter(None, notes)),
    ]


def _csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(table)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads UTF-8 as a legacy encoding.


def _xlsx(table: Table) -> bytes:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Results")
    sheet.freeze_panes = "D2"
    for column in range(1, len(table[0]) + 1):
        sheet.column_dimensions[get_column_letter(column)].width = 26
    headings = [WriteOnlyCell(sheet, heading) for heading in table[0]]
    for heading in headings:
        heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    sheet.append(headings)
    for line in table[1:]:
        sheet.append([None if cell == "" else cell for cell in line])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


FORMATS: dict[str, tuple[str, Callable[[Table], bytes]]] = {
    "csv": ("text/csv; charset=utf-8", _csv),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _xlsx),
}
