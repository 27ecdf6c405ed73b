"""Write BERT's weightless ONNX graph: `python -m gate.training.names.export`. It needs only `onnx`."""

from typing import Any

from onnx import TensorProto, helper

from gate.redaction.model.files import GRAPH, model_folder
from gate.redaction.model.weights import BLOCK, HEADS, LAYERS, TAPPED, WIDTH, graph_weights
from gate.training.graphs import Graph


class Bert(Graph):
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


def main() -> None:
    graph = Bert()
    states = [graph.norm("embeddings", "vectors")]
    for number in range(LAYERS):
        states.append(graph.layer(number, states[-1]))
    logits = graph.add("Add", graph.add("MatMul", states[-1], "classifier.weight"), "classifier.bias")
    graph.add(
        "Concat", *(states[layer] for layer in TAPPED), graph.add("Softmax", logits), out="states", axis=2
    )
    vectors = helper.make_tensor_value_info("vectors", TensorProto.FLOAT, [1, "pieces", WIDTH])
    tapped = helper.make_tensor_value_info("states", TensorProto.FLOAT, [1, "pieces", None])
    GRAPH.write_bytes(graph.model(GRAPH.stem, [vectors], tapped, graph_weights(model_folder())))


if __name__ == "__main__":
    main()
