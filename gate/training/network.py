"""DeBERTa-v3's forward pass over a table of weights, written for short inputs on a processor.

Unlike the library's, it takes each layer's position projections ready made, uses only the distances that
occur, and in the last layer computes only the first token. The same code is trained and exported.
"""

import math
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from gate.judge.reader.weights import HEADS, LAYERS, WIDTH

Weights = Mapping[str, Tensor]
EPSILON = 1e-7
HEAD_WIDTH = WIDTH // HEADS


def embed(weights: Weights, vectors: Tensor) -> Tensor:
    return _normalise(weights, "embeddings", vectors)


def layer(weights: Weights, number: int, hidden: Tensor, distances: Tensor, padding: Tensor | None) -> Tensor:
    """`distances` holds the position row for each of the 2n-1 offsets; `padding` is added to the scores."""
    name, length = str(number), hidden.shape[1]
    asking = hidden[:, :1] if number == LAYERS - 1 else hidden
    query = _heads(_linear(weights, f"{name}.query", asking))
    key = _heads(_linear(weights, f"{name}.key", hidden))
    value = _heads(_linear(weights, f"{name}.value", hidden))
    position_key = _heads(weights[f"{name}.position_key"][distances][None])
    position_query = _heads(weights[f"{name}.position_query"][distances][None])

    steps = torch.arange(length)
    offsets = steps[: asking.shape[1], None] - steps[None, :] + length - 1
    scores = query @ key.transpose(2, 3)
    to_position = query @ position_key.transpose(2, 3)
    scores = scores + to_position.gather(3, offsets.expand(scores.shape))
    from_position = position_query @ key.transpose(2, 3)
    scores = (scores + from_position.gather(2, offsets.expand(scores.shape))) / math.sqrt(3 * HEAD_WIDTH)
    if padding is not None:
        scores = scores + padding
    attended = (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)

    hidden = _normalise(weights, f"{name}.attended", asking + _linear(weights, f"{name}.mix", attended))
    widened = functional.gelu(_linear(weights, f"{name}.up", hidden))
    return _normalise(weights, f"{name}.output", hidden + _linear(weights, f"{name}.down", widened))


def classify(weights: Weights, hidden: Tensor) -> Tensor:
    return _linear(weights, "classifier", functional.gelu(_linear(weights, "pooler", hidden[:, 0])))


class _FrozenProduct(torch.autograd.Function):
    """A product with a frozen weight, by NumPy, whose BLAS is a third faster on AMD processors."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, weight: Tensor) -> Tensor:
        context.weight = weight.numpy()
        return torch.from_numpy(inputs.detach().flatten(0, -2).numpy() @ context.weight).unflatten(
            0, inputs.shape[:-1]
        )

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        product = gradient.flatten(0, -2).numpy() @ context.weight.T
        return torch.from_numpy(product).unflatten(0, gradient.shape[:-1]), None


def _linear(weights: Weights, name: str, inputs: Tensor) -> Tensor:
    weight = weights[f"{name}.weight"]
    plain = weight.requires_grad or torch.jit.is_tracing()
    outputs = (inputs @ weight if plain else _FrozenProduct.apply(inputs, weight)) + weights[f"{name}.bias"]
    if f"{name}.in" in weights:
        outputs = outputs + inputs @ weights[f"{name}.in"] @ weights[f"{name}.out"]
    return outputs


def _normalise(weights: Weights, name: str, inputs: Tensor) -> Tensor:
    return functional.layer_norm(
        inputs, (WIDTH,), weights[f"{name}.scale"], weights[f"{name}.shift"], EPSILON
    )


def _heads(inputs: Tensor) -> Tensor:
    return inputs.reshape(inputs.shape[0], -1, HEADS, HEAD_WIDTH).transpose(1, 2)
