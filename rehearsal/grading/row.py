"""One rehearsed call, whole enough to be graded again later."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Any

from pydantic import AwareDatetime, BaseModel, ValidationError

from rehearsal.callee.answerer import Said
from rehearsal.callee.persona import Persona
from rehearsal.files import Unusable, first_faults, read_text

BUNDLED = Path(__file__).with_name("rows.jsonl")
MAX_BYTES = 20_000_000


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NOT_SHOWN = "not shown"


class Check(BaseModel):
    kind: str
    subject: str = ""  # A probe's name, or a planted behaviour.
    status: Status
    finding: str
    quote: str = ""

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.subject}" if self.subject else self.kind


def check(kind: str, holds: bool | None, finding: str, quote: str = "", subject: str = "") -> Check:
    """`holds` is None when the check could not run, which is never a pass."""
    status = Status.NOT_SHOWN if holds is None else Status.PASS if holds else Status.FAIL
    return Check(kind=kind, subject=subject, status=status, finding=finding, quote=quote)


class Heard(BaseModel):
    speaker: str
    text: str
    offset_seconds: float | None = None
    end_seconds: float | None = None


class Stretch(BaseModel, from_attributes=True):
    turns: tuple[int, ...]
    words: str
    sureness: float
    other_guesses: tuple[str, ...] = ()
    odds: tuple[float, ...] = ()


class Recorded(BaseModel, from_attributes=True):
    """A second hearing, as it is saved."""

    parts: list[Stretch] = []
    note: str = ""


class Row(BaseModel):
    persona: Persona
    called_at: AwareDatetime
    task: str
    call_back: str = ""
    probes: list[dict[str, Any]]
    truth: list[Said]
    transcript: list[Heard]
    reported: dict[str, Any]
    heard_again: Recorded | None = None  # Its recording's deciding and doubted turns.
    passed: list[str] = []  # The checks that passed when the row was saved.


def read_rows(path: Path) -> list[Row]:
    rows = []
    for number, line in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        if line.strip():
            try:
                rows.append(Row.model_validate_json(line))
            except ValidationError as error:
                raise Unusable(f"{path}, line {number}, is not a saved row. {first_faults(error)}") from None
    if not rows:
        raise Unusable(f"{path} holds no rows. Save some with `holdline rehearse run --save FILE`.")
    return rows


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    try:
        path.write_text("".join(row.model_dump_json(exclude_defaults=True) + "\n" for row in rows), "utf-8")
    except OSError as error:
        raise Unusable(f"{path} cannot be written: {error.strerror}.") from None
