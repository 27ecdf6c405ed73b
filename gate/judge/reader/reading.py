"""What the judge asks of a reader, and where readers come from."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from gate.hub import ModelMissing as ModelMissing
from gate.judge.locating.passages import Passage
from gate.judge.transcript.remarks import Remark
from gate.judge.transcript.speakers import Line


@dataclass(frozen=True)
class Reading:
    """How a passage stands to one proposed answer: four chances that add up to 1."""

    supported: float = 0.0
    unclear: float = 0.0
    contradicted: float = 0.0
    not_asked: float = 0.0

    @property
    def if_asked(self) -> "Reading":
        """The reading, given that the passage is this probe's."""
        rest = max(1 - self.not_asked, 1e-3)
        return Reading(self.supported / rest, self.unclear / rest, self.contradicted / rest)

    def asked_with(self, chance: float) -> "Reading":
        return Reading(self.supported * chance, self.unclear * chance, self.contradicted * chance, 1 - chance)


class Reader(Protocol):
    name: str

    def read(self, passage: Passage, answer: str) -> Reading: ...


@runtime_checkable
class Listener(Protocol):
    """A reader that also hears what is said about the call. For any other, stock phrases stand in."""

    def listen(self, lines: Sequence[Line]) -> list[Remark]: ...


_loaded: dict[tuple[str, str | None], Reader] = {}
_loading = threading.Lock()


def load_reader(kind: str = "model", folder: str | None = None) -> Reader:
    """One reader a process, loaded on first use and safe to share between threads."""
    if kind == "quick":
        from gate.judge.reader.quick_reader import QuickReader

        return QuickReader()
    if kind != "model":
        raise ValueError(f'There is no reader called "{kind}"; choose "model" or "quick".')
    key = kind, str(folder) if folder else None
    with _loading:
        if key not in _loaded:
            from gate.judge.reader.model_reader import ModelReader

            _loaded[key] = ModelReader(key[1])
        return _loaded[key]
