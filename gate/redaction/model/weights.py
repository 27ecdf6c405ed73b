"""The hub's weights, renamed and cut to eight bits as our graph takes them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from safetensors import safe_open

LAYERS, HEADS, WIDTH = 12, 12, 768
TAPPED = (5, 9, 12)
"""The layers that the tagger reads. The last knows a name; the middle ones know what is said about it."""
ENTITY_LABELS = 9
BLOCK = 128

_LINEAR = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "up": "intermediate.dense",
    "down": "output.dense",
}
_NORMS = {"attended": "attention.output.LayerNorm", "output": "output.LayerNorm"}


def _read(folder: Path, name: str) -> np.ndarray:
    """The file is opened for each tensor, so that its 440 MB are never all mapped at once."""
    with safe_open(folder / "model.safetensors", "np") as hub:
        return hub.get_tensor(name)


def embeddings(folder: Path) -> tuple[np.ndarray, np.ndarray]:
    """A vector for each piece of a word, in half precision to save memory, and one for each position."""
    pieces, positions, kinds = (
        _read(folder, f"bert.embeddings.{name}_embeddings.weight")
        for name in ("word", "position", "token_type")
    )
    return pieces.astype(np.float16), positions + kinds[0]


def _in_eight_bits(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    blocks = weight.reshape(len(weight), -1, BLOCK)
    scales = np.maximum(np.abs(blocks).max(axis=2, keepdims=True), 1e-12) / 127
    return (blocks / scales + 128.5).astype(np.uint8), scales.ravel()


def graph_weights(folder: Path) -> Iterator[tuple[str, np.ndarray]]:
    norms = {"embeddings": "bert.embeddings.LayerNorm"}
    for number in range(LAYERS):
        prefix = f"bert.encoder.layer.{number}"
        norms |= {f"{number}.{ours}": f"{prefix}.{theirs}" for ours, theirs in _NORMS.items()}
        for ours, theirs in _LINEAR.items():
            weight, scales = _in_eight_bits(_read(folder, f"{prefix}.{theirs}.weight"))
            yield f"{number}.{ours}.weight", weight
            yield f"{number}.{ours}.scales", scales
            yield f"{number}.{ours}.bias", _read(folder, f"{prefix}.{theirs}.bias")
    for ours, theirs in norms.items():
        yield f"{ours}.scale", _read(folder, f"{theirs}.weight")
        yield f"{ours}.shift", _read(folder, f"{theirs}.bias")
    yield "classifier.weight", np.ascontiguousarray(_read(folder, "classifier.weight").T)
    yield "classifier.bias", _read(folder, "classifier.bias")
