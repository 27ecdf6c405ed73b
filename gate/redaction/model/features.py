"""What the tagger is told about each word besides its vector, and what it may answer."""

from enum import IntEnum

import numpy as np

from gate.redaction import lexicon
from gate.redaction.speech import Speech

HINTS = 7
CONTEXT = 24
"""How many words of the turn before are read."""


class Tag(IntEnum):
    OTHER = 0
    PATIENT = 1
    """A patient, or one of their people."""
    STAFF = 2
    SOMEONE = 3
    """A person whom nothing in the words explains."""
    HOME = 4


def hints(speech: Speech, *, cased: bool = True) -> np.ndarray:
    """BERT reads in lower case, so capitals come in here, with what the word lists know."""
    cased = cased and not speech.text.isupper() and not speech.text.islower()
    rows = [
        (
            cased,
            cased and written[0].isupper(),
            cased and written.isupper() and len(written) > 1,
            lexicon.is_ordinary(word),
            lexicon.is_given(word),
            lexicon.is_family(word),
            False,  # Set for the turn before.
        )
        for word, written in zip(speech.words, speech.written, strict=True)
    ]
    return np.array(rows, np.float16).reshape(-1, HINTS)


def in_context(before: np.ndarray, turn: np.ndarray) -> np.ndarray:
    """The rows of a turn, after the last few of the turn before."""
    rows = np.concatenate([before[-CONTEXT:], turn])
    rows[: len(rows) - len(turn), -1] = 1
    return rows
