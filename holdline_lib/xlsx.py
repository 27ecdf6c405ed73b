"""A workbook's cells as text. Open a stranger's only through `apart`: calamine lays out whole sheets."""

import io
import re
from collections.abc import Iterator
from datetime import date
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

# What calamine would lose or stumble on, and what it is given in its place.
_MENDS = {
    rb"<(?:dimension|mergeCell) [^<>]*/>": b"",
    rb"_x000D_": b"",
    rb"<t>": b'<t xml:space="preserve">',
    rb' t="e"(?=[^<>]*>)': b' t="str"',  # An error such as #N/A is not a blank.
    # A phone number in a cell that is formatted as a date is still a number.
    rb' s="\d+"(?=[^<>]*>(?:<f[^<]*(?:</f>)?)?<(?:\w+:)?v>(?:\d{6}|[0-]|[\d.]+[Ee]))': b"",
}
_ROOT = (
    '<Relationships><Relationship Id="book" Target="xl/workbook.xml" Type="http://schemas.openxmlformats.org'
    '/officeDocument/2006/relationships/officeDocument"/></Relationships>'
)
# One stray cell in the last row would cost a million rows of memory, so rows from here on are closed up.
_FAR = 100_000
_FAR_CELL = re.compile(rb'( r="[A-Z]+)([1-9]\d{5,})(?="[^<>]*(?<!/)>)')


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        parts = [name for name in archive.namelist() if re.fullmatch(r"xl/.*\.(xml|rels)", name)]
        far = sorted({int(row) for name in parts for _, row in _FAR_CELL.findall(archive.read(name))})
        self._real_row = dict(enumerate(far, _FAR))
        closer = {real: place for place, real in self._real_row.items()}
        with ZipFile(mended := io.BytesIO(), "w") as copy:
            copy.writestr("_rels/.rels", _ROOT)
            for name in parts:
                copy.writestr(name, _mend(archive.read(name), closer))
        mended.seek(0)
        self._book = CalamineWorkbook.from_filelike(mended)
        self.visible_sheets = [
            sheet.name
            for sheet in self._book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]

    def records(self, title: str) -> Iterator[list[str]]:
        """Every row from the first, blank ones included, so that each keeps its number."""
        sheet, last = self._book.get_sheet_by_name(title), 0
        margin = [""] * (sheet.start[1] if sheet.start else 0)
        for place, values in enumerate(sheet.iter_rows(), 1):
            if values.count("") < len(values):
                number = self._real_row.get(place, place)
                yield from ([] for _ in range(last + 1, number))
                while values[-1] == "":
                    values.pop()
                yield margin + [value if isinstance(value, str) else _as_text(value) for value in values]
                last = number


def _mend(xml: bytes, closer: dict[int, int]) -> bytes:
    if b"<!DOCTYPE" in xml:
        raise ValueError("no workbook has a DOCTYPE")
    for fault, mended in _MENDS.items():
        xml = re.sub(fault, mended, xml)
    return _FAR_CELL.sub(lambda cell: b"%b%d" % (cell[1], closer[int(cell[2])]), xml) if closer else xml


def _as_text(value: object) -> str:
    if isinstance(value, date):
        return str(value)[:16].removesuffix(" 00:00")
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
