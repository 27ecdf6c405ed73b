"""The hub's weights, renamed and laid out as our graph takes them, with the adapter folded in."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from safetensors import safe_open

LAYERS, HEADS, WIDTH = 12, 12, 768
MAX_TOKENS = 256
_BUCKETS, _FURTHEST = 256, 512

_LINEAR = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "up": "intermediate.dense",
    "down": "output.dense",
}
_NORMS = {"attended": "attention.output.LayerNorm", "output": "output.LayerNorm"}


def word_vectors(folder: Path) -> np.ndarray:
    """Half of the model's size. It stays in half precision and outside the graph, to save memory."""
    with safe_open(folder / "model.safetensors", "np") as hub:
        return hub.get_tensor("deberta.embeddings.word_embeddings.weight")


def base_weights(folder: Path) -> Iterator[tuple[str, np.ndarray]]:
    with safe_open(folder / "model.safetensors", "np") as hub:

        def read(name: str) -> np.ndarray:
            return hub.get_tensor(name).astype(np.float32)

        def linear(ours: str, theirs: str) -> dict[str, np.ndarray]:
            weight = np.ascontiguousarray(read(f"{theirs}.weight").T)
            return {f"{ours}.weight": weight, f"{ours}.bias": read(f"{theirs}.bias")}

        def norm(ours: str, theirs: str) -> dict[str, np.ndarray]:
            return {f"{ours}.scale": read(f"{theirs}.weight"), f"{ours}.shift": read(f"{theirs}.bias")}

        positions = read("deberta.encoder.rel_embeddings.weight")
        positions -= positions.mean(1, keepdims=True)
        positions /= np.sqrt(positions.var(1, keepdims=True) + 1e-7)
        positions *= read("deberta.encoder.LayerNorm.weight")
        positions += read("deberta.encoder.LayerNorm.bias")
        yield from norm("embeddings", "deberta.embeddings.LayerNorm").items()
        for number in range(LAYERS):
            prefix = f"deberta.encoder.layer.{number}"
            layer: dict[str, np.ndarray] = {}
            for ours, theirs in _LINEAR.items():
                layer |= linear(f"{number}.{ours}", f"{prefix}.{theirs}")
            for ours, theirs in _NORMS.items():
                layer |= norm(f"{number}.{ours}", f"{prefix}.{theirs}")
            for part in ("query", "key"):
                projected = positions @ layer[f"{number}.{part}.weight"] + layer[f"{number}.{part}.bias"]
                layer[f"{number}.position_{part}"] = projected
            yield from layer.items()
        yield from (linear("pooler", "pooler.dense") | linear("classifier", "classifier")).items()


def adapted(name: str, base: np.ndarray, adapter: Mapping[str, np.ndarray]) -> np.ndarray:
    """The adapter replaces a small weight outright, and adds a low-rank product to a large one."""
    if name in adapter:
        return adapter[name].astype(np.float32)
    stem = name.removesuffix(".weight")
    if f"{stem}.in" in adapter:
        return base + adapter[f"{stem}.in"].astype(np.float32) @ adapter[f"{stem}.out"].astype(np.float32)
    return base


def distances(length: int) -> np.ndarray:
    """The position row for each offset among `length` tokens: exact when near, logarithmic when far."""
    offsets, near = np.arange(1 - length, length), _BUCKETS // 2
    scaled = np.log(np.maximum(np.abs(offsets), near) / near) / np.log((_FURTHEST - 1) / near)
    far = np.sign(offsets) * (np.ceil(scaled * (near - 1)) + near)
    return np.where(np.abs(offsets) <= near, offsets, far).astype(np.int64) + _BUCKETS


def token_ids(premise: list[int], hypothesis: list[int]) -> list[int]:
    start, separator = 1, 2
    return [start, *premise, separator, *hypothesis, separator]
