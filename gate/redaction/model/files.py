"""Where the name-finding model's parts are. The only part of redaction that may use the network."""

import os
from pathlib import Path

from gate.hub import HubModel

SETTING = "HOLDLINE_NAMES_MODEL_DIR"
NAMES_MODEL = HubModel(
    title="The name-finding model",
    name="dslim/bert-base-NER-uncased",
    revision="301540b48433e31000058882c971ddd7bc726547",
    files=("vocab.txt", "model.safetensors"),
    megabytes=440,
    setting=SETTING,
)

TRAINED = Path(__file__).parents[1] / "trained"
GRAPH = TRAINED / "bert.onnx"
TAGGER = TRAINED / "tagger.onnx"


def named_folder() -> str | None:
    """Read from the environment, so that a program with no Django settings can name it too."""
    return os.environ.get(SETTING) or None


def model_folder(download: bool = True) -> Path:
    return NAMES_MODEL.folder(named_folder(), download=download)
