"""Write BERT's weightless ONNX graph: `python -m gate.training.names.export`. It needs only `onnx`."""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper

from gate.redaction.model.files import GRAPH, model_folder
from gate.redaction.model.weights import BLOCK, HEADS, LAYERS, TAPPED, WIDTH, graph_weights


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []

    def add(self, operator: str, *inputs: str, out: str = "", **attributes: Any) -> str:
        out = out or str(len(self.nodes))
        self.nodes.append(helper.make_node(operator, inputs, [out], **attributes))
        return out

    def linear(self, name: str, values: str, wide: int, narrow: int) -> str:
        """Eight-bit arithmetic, scaled word by word and block by block."""
        inputs = values, f"{name}.weight", f"{name}.scales"
        sizes: dict[str, Any] = {"K": wide, "N": narrow, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
        return self.add(
            "Add", self.add("MatMulNBits", *inputs, domain="com.microsoft", **sizes), f"{name}.bias"
        )

    def norm(self, name: str, values: str) -> str:
        return self.add("LayerNormalization", values, f"{name}.scale", f"{name}.shift", epsilon=1e-12)

    def layer(self, number: int, hidden: str) -> str:
        parts = [self.linear(f"{number}.{part}", hidden, WIDTH, WIDTH) for part in ("query", "key", "value")]
        heard = self.add("MultiHeadAttention", *parts, domain="com.microsoft", num_heads=HEADS)
        mixed = self.linear(f"{number}.mix", heard, WIDTH, WIDTH)
        hidden = self.norm(f"{number}.attended", self.add("Add", hidden, mixed))
        widened = self.add("Gelu", self.linear(f"{number}.up", hidden, WIDTH, 4 * WIDTH))
        narrowed = self.linear(f"{number}.down", widened, 4 * WIDTH, WIDTH)
        return self.norm(f"{number}.output", self.add("Add", hidden, narrowed))


def _left_out(name: str, array: np.ndarray) -> TensorProto:
    """A constant that is handed to the runtime when it loads."""
    tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
    tensor.data_location = TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value="supplied")
    return tensor


def main() -> None:
    graph = Graph()
    states = [graph.norm("embeddings", "vectors")]
    for number in range(LAYERS):
        states.append(graph.layer(number, states[-1]))
    logits = graph.add("Add", graph.add("MatMul", states[-1], "classifier.weight"), "classifier.bias")
    graph.add(
        "Concat", *(states[layer] for layer in TAPPED), graph.add("Softmax", logits), out="states", axis=2
    )
    whole = helper.make_graph(
        graph.nodes,
        "bert",
        [helper.make_tensor_value_info("vectors", TensorProto.FLOAT, [1, "pieces", WIDTH])],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, [1, "pieces", None])],
        [_left_out(name, array) for name, array in graph_weights(model_folder())],
    )
    versions = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    GRAPH.write_bytes(helper.make_model(whole, opset_imports=versions, ir_version=10).SerializeToString())


if __name__ == "__main__":
    main()
