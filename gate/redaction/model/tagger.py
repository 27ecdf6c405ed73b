"""BERT and our tagger together: how likely each tag is for each word of a turn."""

import os
import threading
from functools import lru_cache
from pathlib import Path

import numpy as np

from gate.hub import ModelMissing
from gate.redaction.model import features
from gate.redaction.model.encoder import Encoder
from gate.redaction.model.features import Tag
from gate.redaction.model.files import TAGGER, model_folder, named_folder
from gate.redaction.speech import Speech
from gate.runtime import session

_SHORT = 400
"""Turns of up to this many characters are remembered: an agent says the same things on every call."""
_STRETCH, _MARGIN = 288, 24


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._encoder, self._session = Encoder(folder), session(TAGGER, threads=1)
        self._short_rows = lru_cache(maxsize=64)(self._rows)
        self._short_chances = lru_cache(maxsize=4096)(self._chances)

    def chances(self, text: str, before: str = "") -> np.ndarray:
        """A row for each token of `Speech(text)`, and a column for each `Tag`."""
        return (self._short_chances if len(text) <= _SHORT else self._chances)(text, before[-_SHORT:])

    def _rows(self, text: str) -> np.ndarray:
        speech = Speech(text)
        return np.hstack([self._encoder.encode(speech.words), features.hints(speech)])

    def _chances(self, text: str, before: str) -> np.ndarray:
        own = (self._short_rows if len(text) <= _SHORT else self._rows)(text)
        rows = features.in_context(self._short_rows(before), own)
        parts = [np.empty((0, len(Tag)), np.float32)]
        for start in range(len(rows) - len(own), len(rows), _STRETCH):
            left = max(start - _MARGIN, 0)
            window = rows[None, left : start + _STRETCH + _MARGIN].astype(np.float32)
            parts.append(self._session.run(None, {"rows": window})[0][0, start - left :][:_STRETCH])
        chances = np.exp(np.concatenate(parts))
        chances.flags.writeable = False
        return chances


_loaded: dict[tuple[int, str | None], Tagger] = {}
_loading = threading.Lock()


def load_tagger(*, download: bool = True) -> Tagger:
    """One a process, loaded on first use and safe to share between threads. It may raise `ModelMissing`."""
    key = os.getpid(), named_folder()  # The runtime's threads do not survive a fork.
    if key not in _loaded:
        folder = model_folder(download)  # Outside the lock, so that no page waits behind a download.
        with _loading:
            if key not in _loaded:
                _loaded[key] = Tagger(folder)
    return _loaded[key]


def installed_tagger() -> Tagger | None:
    """For work that somebody is waiting on, which must not start a download."""
    try:
        return load_tagger(download=False)
    except ModelMissing:
        return None
