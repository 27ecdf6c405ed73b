"""The base model with a low-rank adapter on its upper layers."""

import dbm.dumb
import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from gate.judge.reader import weights as hub
from gate.training import network

FROZEN_LAYERS = 5
RANK = 16
ADAPTED = ("query", "key", "value", "mix", "up", "down")
Tokens = tuple[int, ...]


class Learner:
    def __init__(self, folder: Path, cache: Path, pool: ThreadPoolExecutor) -> None:
        self.pool = pool
        self.vectors = hub.word_vectors(folder)
        self.weights = {name: torch.from_numpy(array) for name, array in hub.base_weights(folder)}
        self.adapter = self._new_adapter()
        self.weights |= self.adapter
        # The frozen layers give the same output every time, so each input goes through them once.
        self.cache = dbm.dumb.open(str(cache), "c")  # noqa: SIM115
        self.lower: dict[Tokens, Tensor] = {}

    def prepare(self, inputs: Sequence[Tokens]) -> None:
        missing = sorted({tokens for tokens in inputs if _key(tokens) not in self.cache}, key=len)
        batches = [missing[at : at + 12] for at in range(0, len(missing), 12)]
        for batch, outputs in zip(batches, self.pool.map(self._lower, batches), strict=True):
            for tokens, output in zip(batch, outputs, strict=True):
                self.cache[_key(tokens)] = output[: len(tokens)].numpy().tobytes()
        for tokens in inputs:
            stored = np.frombuffer(self.cache[_key(tokens)], np.float16).reshape(-1, hub.WIDTH)
            self.lower[tokens] = torch.from_numpy(stored.copy())

    def logits(self, batch: Sequence[Tokens]) -> Tensor:
        hidden = pad_sequence([self.lower[tokens].float() for tokens in batch], batch_first=True)
        return network.classify(self.weights, self._run(range(FROZEN_LAYERS, hub.LAYERS), hidden, batch))

    def load(self, path: Path) -> None:
        for name, tensor in load_file(path).items():
            self.adapter[name].data.copy_(tensor)

    def save(self, path: Path) -> None:
        save_file({name: tensor.detach().half().contiguous() for name, tensor in self.adapter.items()}, path)

    def _lower(self, batch: Sequence[Tokens]) -> Tensor:
        vectors = [torch.from_numpy(self.vectors[list(tokens)]).float() for tokens in batch]
        with torch.no_grad():
            hidden = network.embed(self.weights, pad_sequence(vectors, batch_first=True))
            return self._run(range(FROZEN_LAYERS), hidden, batch).half()

    def _run(self, layers: range, hidden: Tensor, batch: Sequence[Tokens]) -> Tensor:
        length = hidden.shape[1]
        real = torch.arange(length)[None] < torch.tensor([len(tokens) for tokens in batch])[:, None]
        padding = torch.where(real, 0.0, -1e4)[:, None, None]
        distances = torch.from_numpy(hub.distances(length))
        for number in layers:
            hidden = network.layer(self.weights, number, hidden, distances, padding)
        return hidden

    def _new_adapter(self) -> dict[str, Tensor]:
        adapter = {}
        names = [f"{number}.{part}" for number in range(FROZEN_LAYERS, hub.LAYERS) for part in ADAPTED]
        for name in (*names, "pooler"):
            inputs, outputs = self.weights[f"{name}.weight"].shape
            adapter[f"{name}.in"] = torch.randn(inputs, RANK) / inputs**0.5
            adapter[f"{name}.out"] = torch.zeros(RANK, outputs)
        # Entailment, neutral and contradiction keep their meanings; "not asked" starts as a second neutral.
        adapter["classifier.weight"] = self.weights["classifier.weight"][:, [0, 1, 2, 1]].clone()
        adapter["classifier.bias"] = self.weights["classifier.bias"][[0, 1, 2, 1]].clone()
        return {name: tensor.requires_grad_() for name, tensor in adapter.items()}


def _key(tokens: Tokens) -> str:
    return hashlib.sha256(repr((FROZEN_LAYERS, tokens)).encode()).hexdigest()[:24]
