"""Build an ONNX graph whose weights are left out, to be handed to the runtime when it loads."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str, out: str = "", **attributes: Any) -> str:
        out = out or str(len(self._nodes))
        self._nodes.append(helper.make_node(operator, inputs, [out], **attributes))
        return out

    def constant(self, value: Any, kind: type = np.int64) -> str:
        tensor = numpy_helper.from_array(np.array(value, kind), f"constant {len(self._constants)}")
        self._constants.append(tensor)
        return tensor.name

    def model(
        self,
        name: str,
        inputs: Sequence[onnx.ValueInfoProto],
        output: onnx.ValueInfoProto,
        weights: Iterable[tuple[str, np.ndarray]],
    ) -> bytes:
        constants = [*self._constants, *(_left_out(*weight) for weight in weights)]
        graph = helper.make_graph(self._nodes, name, inputs, [output], constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=10).SerializeToString()


def _left_out(name: str, array: np.ndarray) -> TensorProto:
    tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
    tensor.data_location = TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value="supplied")
    return tensor
