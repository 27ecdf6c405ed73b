"""ONNX Runtime, as both models use it: a graph that holds no weights, and weights handed over on loading."""

import os
from pathlib import Path

import numpy as np
import onnxruntime

MAX_THREADS = 4


def session(
    graph: Path | bytes, threads: int | None = None, **constants: np.ndarray
) -> onnxruntime.InferenceSession:
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = threads or min(os.cpu_count() or 1, MAX_THREADS)
    settings.enable_cpu_mem_arena = False
    settings.add_session_config_entry("session.intra_op.allow_spinning", "0")  # The machine is shared.
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in constants.values()]
    if constants:
        settings.add_external_initializers(list(constants), values)
    slower = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(graph, settings, ["CPUExecutionProvider"], disabled_optimizers=slower)
