"""OpenAI's published Whisper weights, laid out for CTranslate2. Its own converter would need PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open


def convert(published: Path, out: str) -> None:
    config = json.loads((published / "config.json").read_bytes())
    sizes = [
        config[f"{half}_{size}"] for half in ("encoder", "decoder") for size in ("layers", "attention_heads")
    ]
    spec = WhisperSpec(*sizes)
    with safe_open(published / "model.safetensors", "numpy") as file:
        _fill(spec, file)
    tokenizer = json.loads((published / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    vocabulary = sorted(ids, key=ids.get)
    vocabulary += [f"<|{step / 50:.2f}|>" for step in range(config["vocab_size"] - len(vocabulary))]
    spec.register_vocabulary(vocabulary)
    spec.config.suppress_ids = config["suppress_tokens"]
    spec.config.suppress_ids_begin = config["begin_suppress_tokens"]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(out)


def _fill(spec: Any, file: Any) -> None:
    stored = set(file.keys())

    def weights(name: str) -> np.ndarray:
        found = file.get_tensor(f"model.{name}.weight")
        # Whisper was first published in half precision. Going back to it halves the memory for loading.
        return found.astype(np.float16) if found.ndim == 2 and "embed_positions" not in name else found

    def biases(name: str) -> np.ndarray:
        there = f"model.{name}.bias" in stored
        return file.get_tensor(f"model.{name}.bias") if there else np.zeros(len(weights(name)), np.float32)

    def linear(target: Any, *names: str) -> None:
        target.weight = np.concatenate([weights(name) for name in names])
        target.bias = np.concatenate([biases(name) for name in names])

    def norm(target: Any, name: str) -> None:
        target.gamma, target.beta = weights(name), biases(name)

    def attention(target: Any, name: str, *fused: str) -> None:
        norm(target.layer_norm, f"{name}_layer_norm")
        for part, letters in zip(target.linear, fused, strict=False):
            linear(part, *(f"{name}.{letter}_proj" for letter in letters))
        linear(target.linear[-1], f"{name}.out_proj")

    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights("decoder.embed_tokens")
    for name, half in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        half.position_encodings.encodings = weights(f"{name}.embed_positions")
        norm(half.layer_norm, f"{name}.layer_norm")
        for number, layer in enumerate(half.layer):
            prefix = f"{name}.layers.{number}"
            attention(layer.self_attention, f"{prefix}.self_attn", "qkv")
            if name == "decoder":
                attention(layer.attention, f"{prefix}.encoder_attn", "q", "kv")
            norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{prefix}.fc1")
            linear(layer.ffn.linear_1, f"{prefix}.fc2")
