"""Write the weightless ONNX graph: `python -m gate.training.export`. Needed only when network.py changes."""

import onnx
import torch
from torch import Tensor

from gate.judge.reader import weights as hub
from gate.judge.reader.model_files import GRAPH, base_model_folder
from gate.training import network


class Graph(torch.nn.Module):
    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names

    def forward(self, vectors: Tensor, distances: Tensor, *tensors: Tensor) -> Tensor:
        weights = dict(zip(self.names, tensors, strict=True))
        hidden = network.embed(weights, vectors)
        for number in range(hub.LAYERS):
            hidden = network.layer(weights, number, hidden, distances, None)
        return network.classify(weights, hidden)


def main() -> None:
    weights = {name: torch.from_numpy(array) for name, array in hub.base_weights(base_model_folder())}
    weights |= {"classifier.weight": torch.zeros(hub.WIDTH, 4), "classifier.bias": torch.zeros(4)}
    sample = torch.zeros(1, 9, hub.WIDTH), torch.from_numpy(hub.distances(9))
    torch.onnx.export(
        Graph(list(weights)),
        (*sample, *weights.values()),
        GRAPH,
        input_names=["vectors", "distances", *weights],
        output_names=["logits"],
        dynamic_axes={"vectors": {1: "tokens"}, "distances": {0: "offsets"}},
        opset_version=20,
        dynamo=False,
    )
    graph = onnx.load(GRAPH)
    for node in graph.graph.node:
        node.doc_string = ""  # Stack traces, with the paths of the machine that exported it.
    onnx.save(graph, GRAPH)


if __name__ == "__main__":
    main()
