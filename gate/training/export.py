"""Write the graph of one stack of DeBERTa's layers: `python -m gate.training.export`."""

import numpy as np
from onnx import TensorProto
from onnx.helper import make_tensor_value_info

from gate.judge.reader.model_files import GRAPH, base_model_folder
from gate.judge.reader.weights import BLOCK, EPSILON, HEADS, ROTATION, STACK, WIDTH, Weights
from gate.training.graphs import Graph

MICROSOFT = "com.microsoft"


class Stack(Graph):
    def __init__(self) -> None:
        super().__init__()
        self.rotation = self.constant(ROTATION, np.float32)
        self.middle = self.constant(128, np.uint8)
        self.one = self.constant(1, np.float32)
        self.tokens = self.add("Shape", "hidden", start=1, end=2)
        self.last = self.add("Sub", self.tokens, self.constant([1]))
        self.offsets = self.add("Add", self.tokens, self.last)

    def reshape(self, values: str, *shape: int) -> str:
        return self.add("Reshape", values, self.constant(shape))

    def in_eight_bits(self, values: str, width: int) -> tuple[str, str]:
        """Rotated like the weights, then scaled token by token."""
        blocks = self.add("MatMul", self.reshape(values, -1, BLOCK), self.rotation)
        rotated = self.reshape(blocks, 1, -1, width)
        peak = self.add("ReduceMax", self.add("Abs", rotated), self.constant([2]))
        step = self.add("Div", peak, self.constant(127, np.float32))
        middles = self.add("Expand", self.middle, self.tokens)
        return self.add("QuantizeLinear", rotated, self.reshape(step, -1), middles, axis=1), step

    def product(self, name: str, values: str, step: str) -> str:
        inputs = values, f"{name}.weight", self.one, f"{name}.scales", self.middle
        return self.add("Mul", self.add("MatMulIntegerToFloat", *inputs, domain=MICROSOFT), step)

    def linear(self, name: str, values: str, step: str) -> str:
        return self.add("Add", self.product(name, values, step), f"{name}.bias")

    def by_distance(self, values: str, table: str, rows: str) -> str:
        """Each token's score for each offset, sheared so that a column is a token and not an offset."""
        heads = self.add("Transpose", self.reshape(values, -1, HEADS, WIDTH // HEADS), perm=[1, 0, 2])
        positions = self.add("Gather", table, rows, axis=1)
        scores = self.reshape(
            self.add("FusedMatMul", heads, positions, transB=1, domain=MICROSOFT), HEADS, -1
        )
        flat = self.add("Slice", scores, self.last, self.constant([-1]), self.constant([1]))
        shape = self.add("Concat", self.constant([1, HEADS]), self.tokens, self.offsets, axis=0)
        sheared = self.add("Reshape", flat, shape)
        return self.add("Slice", sheared, self.constant([0]), self.tokens, self.constant([3]))

    def norm(self, name: str, values: str, skipped: str) -> str:
        inputs = self.add("Add", values, skipped), f"{name}.scale", f"{name}.shift"
        return self.add("LayerNormalization", *inputs, epsilon=EPSILON)

    def layer(self, number: int, hidden: str) -> str:
        small = self.in_eight_bits(hidden, WIDTH)
        query, key, value = (self.linear(f"{number}.{part}", *small) for part in ("query", "key", "value"))
        to_position = self.by_distance(query, f"{number}.position_key", "behind")
        from_position = self.by_distance(key, f"{number}.position_query", "ahead")
        bias = self.add("Add", to_position, self.add("Transpose", from_position, perm=[0, 1, 3, 2]))
        settings = {"num_heads": HEADS, "scale": (3 * WIDTH / HEADS) ** -0.5, "domain": MICROSOFT}
        heard = self.add("MultiHeadAttention", query, key, value, "", "", bias, **settings)
        mixed = self.linear(f"{number}.mix", *self.in_eight_bits(heard, WIDTH))
        hidden = self.norm(f"{number}.attended", mixed, hidden)
        widened = self.add("Gelu", self.linear(f"{number}.up", *self.in_eight_bits(hidden, WIDTH)))
        narrowed = self.linear(f"{number}.down", *self.in_eight_bits(widened, 4 * WIDTH))
        return self.norm(f"{number}.output", narrowed, hidden)


def main() -> None:
    graph, hidden = Stack(), "hidden"
    for number in range(STACK):
        hidden = graph.layer(number, hidden)
    graph.add("Identity", hidden, out="states")
    states = [
        make_tensor_value_info(n, TensorProto.FLOAT, [1, "tokens", WIDTH]) for n in ("hidden", "states")
    ]
    rows = [make_tensor_value_info(name, TensorProto.INT64, ["offsets"]) for name in ("ahead", "behind")]
    weights = Weights(base_model_folder(), {}).stack(0)
    GRAPH.write_bytes(graph.model(GRAPH.stem, [states[0], *rows], states[1], weights))


if __name__ == "__main__":
    main()
