"""BERT on ONNX Runtime: a vector for each word of one turn."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from tokenizers import Tokenizer
from tokenizers.models import WordPiece

from gate.hub import ModelMissing
from gate.redaction.model import weights
from gate.redaction.model.files import GRAPH, NAMES_MODEL
from gate.redaction.speech import MARKER
from gate.runtime import session

SIZE = len(weights.TAPPED) * weights.WIDTH + weights.ENTITY_LABELS
_START, _END, _MASK, _UNKNOWN = 101, 102, 103, 100
_MOST_PIECES = 5
_WINDOW, _MARGIN = 72, 12
"""A long turn is read this many words at a time, with margins, so time grows in line with its length."""


class Encoder:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        try:
            pieces = (folder / "vocab.txt").read_text("utf-8").removesuffix("\n").split("\n")
            self._vectors, self._positions = weights.embeddings(folder)
            if len(pieces) != len(self._vectors):
                raise ValueError(f"vocab.txt has {len(pieces)} lines, not {len(self._vectors)}")
            constants = dict(weights.graph_weights(folder))
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelMissing(
                f"The files in {folder} are damaged, or are not {NAMES_MODEL.name}: {error}"
            ) from error
        vocabulary = {piece: number for number, piece in enumerate(pieces)}
        self._tokenizer = Tokenizer(WordPiece(vocabulary, unk_token="[UNK]")).compile()
        self._session = session(GRAPH, threads, **constants)

    def encode(self, words: Sequence[str]) -> np.ndarray:
        """One turn at a time and unpadded, so that a reading never depends on what else is being read."""
        parts = [np.empty((0, SIZE), np.float16)]
        for start in range(0, len(words), _WINDOW):
            left = max(start - _MARGIN, 0)
            read = self._read(words[left : start + _WINDOW + _MARGIN])
            parts.append(read[start - left :][:_WINDOW].astype(np.float16))
        return np.concatenate(parts)

    def _pieces(self, word: str) -> list[int]:
        if word == MARKER:
            return [_MASK]
        parts = word.encode(errors="replace").decode().replace("'", " ' ").split()
        ids = [n for part in parts for n in self._tokenizer.encode(part, add_special_tokens=False).ids]
        return ids[:_MOST_PIECES] or [_UNKNOWN]

    def _read(self, words: Sequence[str]) -> np.ndarray:
        pieces = [self._pieces(word) for word in words]
        ids = [_START, *(number for word in pieces for number in word), _END]
        vectors = self._vectors[ids] + self._positions[: len(ids)]
        states = self._session.run(None, {"vectors": vectors[None]})[0][0, 1:-1]
        sizes = np.array([len(word) for word in pieces])
        return np.add.reduceat(states, sizes.cumsum() - sizes) / sizes[:, None]
