"""Excel workbooks, weighed before they are opened: a small zip can unpack to gigabytes."""

import io
import zipfile
from itertools import islice

from holdline_lib import apart
from holdline_lib.xlsx import Workbook
from ledger.importing.reading.headings import looks_like_phone, names_phone
from ledger.importing.reading.table import MAX_ROWS_ABOVE, MEGABYTE, Table, Unreadable, collect_rows

MAX_UNPACKED = 200 * MEGABYTE
MAX_RATIO = 100  # real sheets shrink about tenfold
MAX_SHEETS = 50
_DAMAGED = "The workbook is damaged or incomplete. Download it again, or save it afresh as CSV or .xlsx."
_TOO_LARGE = (
    "The workbook is too large to open safely, or has a cell far outside its table. "
    "Save the sheet you need as CSV."
)


def read_workbook(content: bytes, sheet: str = "") -> Table:
    try:
        return apart.call(_read, content, sheet)
    except apart.Died as error:
        raise Unreadable(_TOO_LARGE) from error


def _read(content: bytes, sheet: str) -> Table:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _weigh(archive, len(content))
            return _read_sheet(Workbook(archive), sheet)
    except (Unreadable, MemoryError):
        raise
    except BaseException as error:  # A panic in Rust is not an Exception.
        raise Unreadable(_TOO_LARGE if "Cell limit" in str(error) else _DAMAGED) from None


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


def _read_sheet(book: Workbook, wanted: str) -> Table:
    titles = book.visible_sheets[:MAX_SHEETS]
    if wanted and wanted not in titles:
        raise Unreadable(f"There is no sheet called “{wanted}”. The sheets are: {', '.join(titles)}.")
    # Publishers often put a cover sheet first.
    title = wanted or _likeliest(book, titles)
    rows = collect_rows(book.records(title))
    if len(titles) == 1:
        return Table(rows)
    others = ", ".join(f"“{other}”" for other in titles if other != title)
    return Table(rows, [f"Read the sheet “{title}”, and not {others}."], titles)


def _likeliest(book: Workbook, titles: list[str]) -> str:
    if len(titles) == 1:
        return titles[0]
    signs = {}
    for title in titles:
        top = islice(book.records(title), 2 * MAX_ROWS_ABOVE)
        signs[title] = sum(any(looks_like_phone(cell) or names_phone(cell) for cell in row) for row in top)
        if signs[title] >= 5:  # Of several sheets that are plainly lists, take the first.
            break
    return max(signs, key=signs.__getitem__)
