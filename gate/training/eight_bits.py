"""A frozen layer in the product's own eight-bit arithmetic, which on a processor is also far quicker."""

from typing import Any

import torch
from torch import Tensor, nn

from gate.judge.reader.weights import BLOCK, ROTATION, in_eight_bits

_ROTATION = torch.from_numpy(ROTATION)


def _product(rows: Tensor, weight: Tensor, scales: Tensor) -> Tensor:
    rotated = (rows.reshape(-1, BLOCK) @ _ROTATION).view(-1, rows.shape[-1])
    steps = torch.maximum(rotated.amax(1, True), -rotated.amin(1, True)).clamp(min=1e-20) / 127
    whole = torch._int_mm(rotated.div_(steps).round_().to(torch.int8), weight)
    return whole.float().mul_(steps).mul_(scales).view(*rows.shape[:-1], -1)


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, forwards: Any, backwards: Any, bias: Tensor) -> Tensor:
        context.backwards = backwards
        return _product(rows, *forwards).add_(bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        return _product(gradient, *context.backwards), None, None, None


def freeze(layer: nn.Linear) -> None:
    weight, bias = layer.weight.numpy(), layer.bias
    forwards, backwards = (tuple(map(torch.from_numpy, in_eight_bits(one))) for one in (weight, weight.T))
    layer.forward = lambda rows: _Frozen.apply(rows, forwards, backwards, bias)  # type: ignore[method-assign,assignment]
