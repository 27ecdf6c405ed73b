"""Rules that keep only some of a file's rows, such as the pharmacies that are still open."""

from collections.abc import Callable
from dataclasses import dataclass

from ledger.importing.reading.table import Row

TESTS: dict[str, Callable[[str, str], bool]] = {
    "is": lambda cell, value: cell == value,
    "is not": lambda cell, value: cell != value,
    "contains": lambda cell, value: value in cell,
    "does not contain": lambda cell, value: value not in cell,
    "is empty": lambda cell, _: not cell,
    "is not empty": lambda cell, _: bool(cell),
}


@dataclass(frozen=True)
class RowFilter:
    column: int
    test: str  # a key of TESTS
    value: str = ""

    def keeps(self, row: Row) -> bool:
        return TESTS[self.test](row.cell(self.column).casefold(), self.value.strip().casefold())

    def describe(self, headings: list[str]) -> str:
        rule = f"{headings[self.column]} {self.test}"
        return rule if self.test.endswith("empty") else f"{rule} “{self.value}”"
