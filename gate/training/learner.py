"""The model in training: the product's own lower half, under an upper half that peft adapts."""

import copy
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSequenceClassification

from gate.judge.reader.model_files import BASE_MODEL, REVISION
from gate.judge.reader.network import TAGGED_LAYER, Network
from gate.judge.reader.tokens import Tokens
from gate.judge.reader.weights import LAYERS, LINEAR, WIDTH
from gate.judge.transcript.remarks import About
from gate.training.eight_bits import freeze

FROZEN_LAYERS = 12
RANK, GAIN = 16, 2


class Learner:
    def __init__(self, folder: Path) -> None:
        self._lower = Network(folder, {}, FROZEN_LAYERS, threads=1)
        model: Any = AutoModelForSequenceClassification.from_pretrained(
            BASE_MODEL, revision=REVISION, dtype=torch.float32
        ).eval()
        upper = [
            f"layer.{number}.{part}" for number in range(FROZEN_LAYERS, LAYERS) for part in LINEAR.values()
        ]
        config = LoraConfig(r=RANK, lora_alpha=RANK * GAIN, target_modules=[*upper, "pooler.dense"])
        inject_adapter_in_model(config, model)
        for name in upper:
            freeze(model.deberta.encoder.get_submodule(name).base_layer)
        # Entailment, neutral and contradiction keep their meanings; "not asked" starts as a second neutral.
        for name, tensor in list(model.classifier.named_parameters()):
            setattr(model.classifier, name, nn.Parameter(tensor.data[[0, 1, 2, 1]]))
        model.tagger = nn.Linear(WIDTH, len(About))
        nn.init.zeros_(model.tagger.weight)
        nn.init.constant_(model.tagger.bias, -3)
        self.parameters = {name: tensor for name, tensor in model.named_parameters() if tensor.requires_grad}
        self._model, self._own = model, threading.local()

    def answers(self, batch: Sequence[Tokens]) -> Tensor:
        return self._model.classifier(self._model.pooler(self._states(batch, LAYERS)))

    def tags(self, batch: Sequence[Tokens]) -> Tensor:
        return self._model.tagger(self._states(batch, TAGGED_LAYER))

    def _states(self, batch: Sequence[Tokens], layers: int) -> Tensor:
        encoder = self._encoder()
        hidden = pad_sequence([torch.from_numpy(self._lower.states(one)) for one in batch], batch_first=True)
        real = torch.arange(hidden.shape[1]) < torch.tensor([len(one) for one in batch])[:, None]
        mask, distances = encoder.get_attention_mask(real.long()), encoder.get_rel_pos(hidden)
        # Only the distances that occur: for short inputs the full table costs more than the words do.
        positions, reach = encoder.get_rel_embedding(), int(distances.max()) + 1
        positions = positions[len(positions) // 2 - reach :][: 2 * reach]
        for layer in encoder.layer[FROZEN_LAYERS:layers]:
            layer.attention.self.pos_ebd_size = reach
            hidden = layer(hidden, mask, relative_pos=distances, rel_embeddings=positions)[0]
        return hidden

    def _encoder(self) -> Any:
        """Each thread sets the reach of its own layers, over the same weights."""
        if not hasattr(self._own, "encoder"):
            shared = {id(tensor): tensor for tensor in self._model.parameters()}
            self._own.encoder = copy.deepcopy(self._model.deberta.encoder, shared)
        return self._own.encoder

    def save(self, path: Path) -> None:
        """Without the tagger, which is here only so that the layers learn remarks: see `listener`."""
        save_file({name: (tensor.detach() * gain).half() for name, tensor, gain in self._saved()}, path)

    def load(self, path: Path) -> None:
        saved = load_file(path)
        for name, tensor, gain in self._saved():
            tensor.data.copy_(saved[name].float() / gain)

    def _saved(self) -> Iterator[tuple[str, Tensor, int]]:
        for name, tensor in self.parameters.items():
            if not name.startswith("tagger"):
                yield name.replace(".default", ""), tensor, GAIN if "lora_B" in name else 1
