"""The hub's weights with our adapter folded in, cut to eight bits and laid out as our graph takes them."""

from collections.abc import Iterator, Mapping
from functools import reduce
from pathlib import Path

import numpy as np
from safetensors import safe_open

LAYERS, HEADS, WIDTH = 24, 16, 1024
STACK = 6
"""The graph is this many layers. It is loaded once for each stack, so a reading can stop part way up."""
EPSILON = 1e-7
BLOCK = 64
ROTATION = (reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 6) / BLOCK**0.5).astype(np.float32)
"""Hadamard's. It spreads DeBERTa's few huge values over their block, without which eight bits are too few."""
_BUCKETS, _FURTHEST = 256, 512

LINEAR = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "up": "intermediate.dense",
    "down": "output.dense",
}
_NORMS = {"attended": "attention.output.LayerNorm", "output": "output.LayerNorm"}


def word_vectors(folder: Path) -> np.ndarray:
    """A third of the model's size. It stays in half precision, to save memory."""
    with safe_open(folder / "model.safetensors", "np") as hub:
        vectors = hub.get_tensor("deberta.embeddings.word_embeddings.weight")
    if vectors.shape[1] != WIDTH:
        raise ValueError("they hold a model of another size, such as the one that earlier releases used")
    return vectors


class Weights:
    def __init__(self, folder: Path, adapter: Mapping[str, np.ndarray]) -> None:
        self._file, self._adapter = folder / "model.safetensors", adapter

    def __getitem__(self, name: str) -> np.ndarray:
        """The adapter replaces a small weight outright, and adds a low-rank product to a large one."""
        if name in self._adapter:
            return self._adapter[name].astype(np.float32)
        with safe_open(self._file, "np") as hub:  # Opened each time, so that it is never all mapped.
            weight = hub.get_tensor(name).astype(np.float32)
        stem = name.removesuffix("weight")
        if f"{stem}lora_A.weight" in self._adapter:
            weight += self[f"{stem}lora_B.weight"] @ self[f"{stem}lora_A.weight"]
        return weight

    def pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self[f"{name}.weight"], self[f"{name}.bias"]

    def stack(self, number: int) -> Iterator[tuple[str, np.ndarray]]:
        positions = self["deberta.encoder.rel_embeddings.weight"]
        positions = normalised(positions, *self.pair("deberta.encoder.LayerNorm"))
        for at in range(STACK):
            layer = f"deberta.encoder.layer.{number * STACK + at}"
            for ours, theirs in LINEAR.items():
                weight, bias = self.pair(f"{layer}.{theirs}")
                yield from zip(
                    (f"{at}.{ours}.weight", f"{at}.{ours}.scales"), in_eight_bits(weight), strict=True
                )
                yield f"{at}.{ours}.bias", bias
                if ours in ("query", "key"):
                    table = (positions @ weight.T + bias) / (3 * WIDTH / HEADS) ** 0.5
                    yield f"{at}.position_{ours}", table.reshape(len(table), HEADS, -1).swapaxes(0, 1).copy()
            for ours, theirs in _NORMS.items():
                names = f"{at}.{ours}.scale", f"{at}.{ours}.shift"
                yield from zip(names, self.pair(f"{layer}.{theirs}"), strict=True)


def in_eight_bits(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Seven bits of each byte: with all eight, processors without VNNI overflow."""
    rotated = (weight.reshape(-1, BLOCK) @ ROTATION).reshape(weight.shape)
    scales = np.maximum(rotated.max(axis=1), -rotated.min(axis=1)) / 63
    rotated /= scales[:, None]
    return np.rint(rotated, out=rotated).astype(np.int8).T.copy(), scales


def normalised(rows: np.ndarray, scale: np.ndarray, shift: np.ndarray) -> np.ndarray:
    centred = rows - rows.mean(1, keepdims=True)
    return centred / np.sqrt(centred.var(1, keepdims=True) + EPSILON) * scale + shift


def distances(length: int) -> np.ndarray:
    """The position row for each offset from `-length` to `length`: exact when near, logarithmic when far."""
    offsets, near = np.arange(-length, length + 1), _BUCKETS // 2
    scaled = np.log(np.maximum(np.abs(offsets), near) / near) / np.log((_FURTHEST - 1) / near)
    far = np.sign(offsets) * (np.ceil(scaled * (near - 1)) + near)
    return np.where(np.abs(offsets) <= near, offsets, far).astype(np.int64) + _BUCKETS
