"""The reading model, on ONNX Runtime: the hub's weights and our adapter, fed to a graph that holds none."""

import hashlib
import os

import numpy as np
import onnxruntime
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from gate.judge.locating.passages import Passage
from gate.judge.reader import weights
from gate.judge.reader.model_files import ADAPTER, BASE_MODEL, GRAPH, base_model_folder
from gate.judge.reader.premises import hypothesis, premise
from gate.judge.reader.reading import ModelMissing, Reading

MAX_THREADS = 4
HYPOTHESIS_TOKENS = 110


class ModelReader:
    def __init__(self, folder: str | None = None) -> None:
        base = base_model_folder(folder)
        self.name = f"deberta-{hashlib.sha256(ADAPTER.read_bytes()).hexdigest()[:8]}"
        adapter = load_file(ADAPTER)
        try:
            self._tokenizer = Tokenizer.from_file(str(base / "tokenizer.json")).compile()
            self._vectors = weights.word_vectors(base)
            self._weights = {
                name: onnxruntime.OrtValue.ortvalue_from_numpy(weights.adapted(name, array, adapter))
                for name, array in weights.base_weights(base)
            }
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelMissing(
                f"The files in {base} are damaged, or are not {BASE_MODEL}: {error}"
            ) from error
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = min(os.cpu_count() or 1, MAX_THREADS)
        settings.add_session_config_entry("session.intra_op.allow_spinning", "0")  # The machine is shared.
        self._session = onnxruntime.InferenceSession(GRAPH, settings, providers=["CPUExecutionProvider"])

    def read(self, passage: Passage, answer: str) -> Reading:
        return self.read_words(premise(passage), hypothesis(passage.question, answer))

    def read_words(self, premise: str, hypothesis: str) -> Reading:
        """One input at a time and unpadded, so that a reading never depends on what else is being read."""
        claim = _both_ends(self._encode(hypothesis), HYPOTHESIS_TOKENS)
        ids = weights.token_ids(_both_ends(self._encode(premise), weights.MAX_TOKENS - 3 - len(claim)), claim)
        inputs = {
            "vectors": self._vectors[ids].astype(np.float32)[None],
            "distances": weights.distances(len(ids)),
        }
        logits = self._session.run(None, inputs | self._weights)[0][0].astype(np.float64)
        chances = np.exp(logits - logits.max())
        return Reading(*(round(float(chance), 4) for chance in chances / chances.sum()))

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)


def _both_ends(ids: list[int], room: int) -> list[int]:
    """What does not fit loses its middle: the question is at the start, and the last word counts."""
    return ids if len(ids) <= room else ids[: room // 2] + ids[room // 2 - room :]
