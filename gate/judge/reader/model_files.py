"""Where the reading model's parts are. The only part of the judge that may use the network."""

from pathlib import Path

from gate.hub import HubModel

BASE_MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
REVISION = "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
BASE_FILES = ("tokenizer.json", "model.safetensors")
_BASE = HubModel("The judge's model", BASE_MODEL, REVISION, BASE_FILES, 880, "HOLDLINE_MODEL_DIR")

TRAINED = Path(__file__).parents[1] / "trained"
GRAPH = TRAINED / "reader.onnx"
ADAPTER = TRAINED / "adapter.safetensors"
LISTENER = TRAINED / "listener.safetensors"


def base_model_folder(folder: str | None = None) -> Path:
    """The operator's folder if one is named; else the hub's cache, filled on first use."""
    return _BASE.folder(folder)
