"""Where the reading model's parts are. The only part of the judge that may use the network."""

from pathlib import Path

from gate.judge.reader.reading import ModelMissing

BASE_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
REVISION = "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
BASE_FILES = ("tokenizer.json", "model.safetensors")

TRAINED = Path(__file__).parents[1] / "trained"
GRAPH = TRAINED / "reader.onnx"
ADAPTER = TRAINED / "adapter.safetensors"


def base_model_folder(folder: str | None = None) -> Path:
    """The operator's folder if one is named; else the hub's cache, filled on first use."""
    if folder:
        path = Path(folder).expanduser()
        if absent := [name for name in BASE_FILES if not (path / name).is_file()]:
            raise ModelMissing(
                f"The judge's model folder {path} lacks {' and '.join(absent)}. "
                f"Copy them from {BASE_MODEL} at revision {REVISION}."
            )
        return path
    from huggingface_hub import hf_hub_download

    try:
        # A pinned revision that is already cached is served without any request.
        paths = [hf_hub_download(BASE_MODEL, name, revision=REVISION) for name in BASE_FILES]
    except Exception as error:  # The hub client raises its own errors, httpx's and the file system's.
        raise ModelMissing(
            f"The judge's model ({BASE_MODEL}, 380 MB) is not on this machine and could not be downloaded "
            f"({type(error).__name__}). Run `holdline fetch_model` with internet access, or set "
            f"HOLDLINE_MODEL_DIR to a folder holding {' and '.join(BASE_FILES)}."
        ) from error
    return Path(paths[0]).parent
