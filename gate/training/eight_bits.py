"""A frozen layer in the product's own eight-bit arithmetic, which on a processor is also far quicker."""

from typing import Any

import numpy as np
import torch
from onnx import TensorProto
from onnx.helper import make_tensor_value_info
from torch import Tensor, nn

from gate.judge.reader.weights import in_eight_bits
from gate.runtime import session
from gate.training.export import Stack


class _Product:
    """By the product's runtime: PyTorch's own is a hundred times slower on processors without VNNI."""

    def __init__(self, weight: np.ndarray) -> None:
        graph, (widened, width) = Stack(), weight.shape
        graph.add("Identity", graph.product("layer", *graph.in_eight_bits("hidden", width)), out="product")
        constants = dict(zip(("layer.weight", "layer.scales"), in_eight_bits(weight), strict=True))
        rows, product = (
            make_tensor_value_info(name, TensorProto.FLOAT, [1, "tokens", size])
            for name, size in (("hidden", width), ("product", widened))
        )
        self._session = session(graph.model("product", [rows], product, constants.items()), 1, **constants)

    def __call__(self, rows: Tensor) -> Tensor:
        flat = rows.detach().reshape(1, -1, rows.shape[-1]).numpy()
        return torch.from_numpy(self._session.run(None, {"hidden": flat})[0]).view(*rows.shape[:-1], -1)


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, forwards: _Product, backwards: _Product, bias: Tensor) -> Tensor:
        context.backwards = backwards
        return forwards(rows) + bias

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        return context.backwards(gradient), None, None, None


def freeze(layer: nn.Linear) -> None:
    weight, bias = layer.weight.numpy(), layer.bias
    forwards, backwards = _Product(weight), _Product(weight.T)
    layer.forward = lambda rows: _Frozen.apply(rows, forwards, backwards, bias)
