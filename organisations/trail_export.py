"""The audit trail as a file: CSV to read, or JSON lines that hold exactly what was hashed."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from zoneinfo import ZoneInfo

from holdline_lib import formulas
from organisations.audit import hashed_fields
from organisations.models import AuditEntry

HEADINGS = ["Entry", "When", "Who", "What", "Subject", "Subject ID", "Details", "Previous hash", "Hash"]
_FORMULA = formulas.starts_after(",;\t\r\n")


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(formulas.defuse(str(cell), _FORMULA) for cell in cells)
    return line.getvalue()


def as_csv(entries: Iterable[AuditEntry], zone: ZoneInfo) -> Iterator[str]:
    yield "\ufeff" + _line(HEADINGS)
    for entry in entries:
        yield _line(
            [
                entry.sequence,
                entry.created_at.astimezone(zone).isoformat(timespec="seconds"),
                entry.actor,
                entry.action,
                entry.subject_type,
                entry.subject_id,
                json.dumps(entry.details, ensure_ascii=False, sort_keys=True),
                entry.previous_hash,
                entry.hash,
            ]
        )


def as_json_lines(entries: Iterable[AuditEntry]) -> Iterator[str]:
    for entry in entries:
        yield json.dumps({**hashed_fields(entry), "hash": entry.hash}) + "\n"
