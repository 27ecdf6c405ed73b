"""Stream a workbook's cells as text.

openpyxl builds an object for every cell and string, which takes longer on a national directory than the
whole import may. Only values are needed here, so they are read straight from the XML.
"""

import datetime
import posixpath
from collections.abc import Iterator
from functools import cached_property, lru_cache
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from ledger.importing.reading.table import MAX_CELLS, MAX_COLUMNS

Attributes = dict[str, str]
LAST_ROW = 1_048_576
MAX_SETTINGS = 200_000  # elements in a part that describes the workbook, such as its styles


@lru_cache(maxsize=256)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


class _Handler:
    """Gathers the text of <v> and <t> elements, leaving out pronunciation guides."""

    def __init__(self) -> None:
        self.text = ""
        self.gathering = self.in_guide = False

    def start(self, name: str, attributes: Attributes) -> None:
        tag = _local(name)
        if tag in ("v", "t"):
            self.gathering = not self.in_guide
        elif tag == "rPh":
            self.in_guide = True
        else:
            self.opened(tag, attributes)

    def end(self, name: str) -> None:
        tag = _local(name)
        if tag in ("v", "t"):
            self.gathering = False
        elif tag == "rPh":
            self.in_guide = False
        else:
            self.closed(tag)

    def characters(self, text: str) -> None:
        if self.gathering:
            self.text += text

    def take_text(self) -> str:
        text, self.text = self.text, ""
        return text.replace("_x000D_", "")

    def opened(self, tag: str, attributes: Attributes) -> None: ...

    def closed(self, tag: str) -> None: ...


class _Settings(_Handler):
    def __init__(self) -> None:
        super().__init__()
        self.elements: list[tuple[str, Attributes]] = []

    def opened(self, tag: str, attributes: Attributes) -> None:
        self.elements.append((tag, {_local(name): value for name, value in attributes.items()}))
        if len(self.elements) > MAX_SETTINGS:
            raise ValueError("too many elements")


class _Strings(_Handler):
    def __init__(self) -> None:
        super().__init__()
        self.strings: list[str] = []

    def closed(self, tag: str) -> None:
        if tag == "si":
            self.strings.append(self.take_text())
            if len(self.strings) > MAX_CELLS:
                raise ValueError("too many strings")


class _Sheet(_Handler):
    def __init__(self, book: "Workbook") -> None:
        super().__init__()
        self.book = book
        self.finished: list[tuple[int, list[str]]] = []
        self.cells: list[str] = []
        self.cell: Attributes = {}
        self.row = self.column = 0

    def opened(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self.cell = attributes
            letters = attributes.get("r", "").rstrip("0123456789")
            self.column = column_index_from_string(letters) if letters else self.column + 1
        elif tag == "row":
            self.row, self.column, self.cells = int(attributes.get("r", self.row + 1)), 0, []

    def closed(self, tag: str) -> None:
        if tag == "c" and (text := self.take_text()):
            # Anything past the limit lands just past it, where `collect_rows` refuses it.
            self.cells += [""] * (min(self.column - 1, MAX_COLUMNS) - len(self.cells))
            self.cells.append(self.book.as_text(text, self.cell))
        elif tag == "row" and self.cells:
            self.finished.append((self.row, self.cells))


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        links = [link for tag, link in self._settings("xl/_rels/workbook.xml.rels") if tag == "Relationship"]
        paths = {link["Id"]: posixpath.normpath(posixpath.join("/xl", link["Target"]))[1:] for link in links}
        kinds = {link["Id"]: posixpath.basename(link["Type"]) for link in links}
        self.parts = {kinds[link]: path for link, path in paths.items()}
        described = self._settings("xl/workbook.xml")
        self.visible_sheets = {
            sheet["name"]: paths[sheet["id"]]
            for tag, sheet in described
            if tag == "sheet"
            and kinds[sheet["id"]] == "worksheet"
            and sheet.get("state", "visible") == "visible"
        }
        from_1904 = any(attributes.get("date1904") in ("1", "true") for _, attributes in described)
        self.epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH

    def records(self, title: str) -> Iterator[list[str]]:
        """Every row from the first, blank ones included, so that each keeps its number."""
        sheet, last = _Sheet(self), 0
        for _ in self._feed(self.visible_sheets[title], sheet):
            for number, cells in sheet.finished:
                yield from ([] for _ in range(last + 1, min(number, LAST_ROW)))
                yield cells
                last = max(last, number)
            sheet.finished.clear()

    def as_text(self, stored: str, cell: Attributes) -> str:
        kind = cell.get("t", "n")
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "b":
            return "TRUE" if stored == "1" else "FALSE"
        if kind != "n":
            return stored
        number = float(stored)
        if cell.get("s") in self._date_styles and 1 <= number < 100_000:
            moment: datetime.datetime = from_excel(number, self.epoch)
            return moment.isoformat(" ", "minutes").removesuffix(" 00:00")
        return f"{number:.15g}"

    @cached_property
    def _strings(self) -> list[str]:
        handler = _Strings()
        list(self._feed(self.parts["sharedStrings"], handler))
        return handler.strings

    @cached_property
    def _date_styles(self) -> set[str]:
        formats, styles, section = dict(BUILTIN_FORMATS), [], ""
        for tag, attributes in self._settings(self.parts["styles"]) if "styles" in self.parts else []:
            if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
                section = tag
            elif (section, tag) == ("numFmts", "numFmt"):
                formats[int(attributes["numFmtId"])] = attributes["formatCode"][:255]
            elif (section, tag) == ("cellXfs", "xf"):
                styles.append(int(attributes.get("numFmtId", 0)))
        dates = {number for number, code in formats.items() if is_date_format(code)}
        return {str(style) for style, number in enumerate(styles) if number in dates}

    def _settings(self, path: str) -> list[tuple[str, Attributes]]:
        handler = _Settings()
        list(self._feed(path, handler))
        return handler.elements

    def _feed(self, path: str, handler: _Handler) -> Iterator[None]:
        """Parse a part, pausing after each piece so that the caller can stop early."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler = handler.start, handler.end
        parser.CharacterDataHandler = handler.characters
        with self.archive.open(path) as part:
            while piece := part.read(256 * 1024):
                parser.Parse(piece, False)
                yield
        parser.Parse(b"", True)
        yield


def _refuse_doctype(*_: object) -> None:
    raise ValueError("no workbook has a DOCTYPE, and its entities could expand without end")
