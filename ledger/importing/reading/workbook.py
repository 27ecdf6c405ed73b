"""Excel workbooks, weighed before they are opened: a small zip can unpack to gigabytes."""

import io
import zipfile
import zlib
from itertools import islice
from xml.parsers.expat import ExpatError

from ledger.importing.reading import table
from ledger.importing.reading.headings import looks_like_phone, names_phone
from ledger.importing.reading.table import MEGABYTE, Table, Unreadable, collect_rows
from ledger.importing.reading.xlsx import Workbook

MAX_UNPACKED = 200 * MEGABYTE
MAX_RATIO = 100  # real sheets shrink about tenfold
MAX_SHEETS = 50
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ExpatError,
    LookupError,
    ValueError,
    EOFError,
    OSError,
    RuntimeError,
)


def read_workbook(content: bytes, sheet: str = "") -> Table:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _weigh(archive, len(content))
            return _read_sheet(Workbook(archive), sheet)
    except Unreadable:
        raise
    except _DAMAGE as error:
        raise Unreadable(
            "The workbook is damaged or incomplete. Download it again, or save it afresh as CSV or .xlsx."
        ) from error


def _weigh(archive: zipfile.ZipFile, packed: int) -> None:
    """zipfile never yields more than a part's declared size, so the declared sizes can be trusted."""
    unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > min(MAX_UNPACKED, max(5 * MEGABYTE, MAX_RATIO * packed)):
        raise Unreadable(
            f"The workbook unpacks to {unpacked // MEGABYTE:,} MB, too much to open safely. "
            "Save the sheet you need as CSV."
        )
    if "xl/workbook.xml" not in archive.namelist():
        raise Unreadable(
            "This is a zip archive or another kind of document, not an Excel workbook. "
            "Unzip it, or save it as CSV or Excel (.xlsx)."
        )
    if any(
        part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in archive.infolist()
    ):
        raise zipfile.BadZipFile("other methods are unpacked without regard to the declared size")


def _count_rows(archive: zipfile.ZipFile, path: str) -> int:
    """Count rows that hold a value, far faster than parsing them would."""
    count = 0
    with archive.open(path) as file:
        while chunk := file.read(4 * MEGABYTE):
            count += sum(b"</v>" in row or b"</is>" in row for row in chunk.split(b"</row>")[:-1])
    return count


def _read_sheet(book: Workbook, wanted: str) -> Table:
    titles = list(book.visible_sheets)[:MAX_SHEETS]
    if wanted and wanted not in titles:
        raise Unreadable(f"There is no sheet called “{wanted}”. The sheets are: {', '.join(titles)}.")
    # Publishers often put a cover sheet first.
    title = wanted or max(titles, key=lambda title: _promise(book, title))
    if _count_rows(book.archive, book.visible_sheets[title]) > table.MAX_ROWS + table.MAX_ROWS_ABOVE:
        raise table.too_many_rows()
    rows = collect_rows(book.records(title))
    if len(titles) == 1:
        return Table(rows)
    others = ", ".join(f"“{other}”" for other in titles if other != title)
    return Table(rows, [f"Read the sheet “{title}”, and not {others}."], titles)


def _promise(book: Workbook, title: str) -> int:
    top = islice(book.records(title), 2 * table.MAX_ROWS_ABOVE)
    signs = sum(any(looks_like_phone(cell) or names_phone(cell) for cell in cells) for cells in top)
    return min(signs, 5)  # of several sheets that are plainly lists, take the first
