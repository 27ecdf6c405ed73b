"""DeBERTa's layers on ONNX Runtime, in eight-bit arithmetic: a vector for each token."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from gate.judge.reader.model_files import GRAPH
from gate.judge.reader.weights import LAYERS, STACK, Weights, distances, normalised, word_vectors
from gate.runtime import session

TAGGED_LAYER = 18
"""Above this, every token's vector says much the same thing."""


class Network:
    def __init__(
        self,
        folder: Path,
        adapter: Mapping[str, np.ndarray],
        layers: int = LAYERS,
        threads: int | None = None,
    ) -> None:
        self.weights = Weights(folder, adapter)
        self._vectors, self._norm = word_vectors(folder), self.weights.pair("deberta.embeddings.LayerNorm")
        # NumPy's sums round differently for each number of threads, and eight bits magnify the difference.
        with threadpool_limits(1, user_api="blas"):
            self._stacks = [
                session(GRAPH, threads, **dict(self.weights.stack(n))) for n in range(layers // STACK)
            ]

    def states(self, tokens: Sequence[int], layers: int = LAYERS) -> np.ndarray:
        """One input at a time and unpadded, so that a reading never depends on what else is being read."""
        hidden = normalised(self._vectors[list(tokens)].astype(np.float32), *self._norm)[None]
        rows = distances(len(tokens))
        offsets = {"ahead": rows[1:], "behind": rows[-2::-1].copy()}
        for stack in self._stacks[: layers // STACK]:
            hidden = stack.run(None, {"hidden": hidden} | offsets)[0]
        return hidden[0]
