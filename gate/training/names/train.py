"""Train the tagger and write tagger.onnx: `python -m gate.training.names.train CACHE_FILE`.

It needs `torch` and `onnx`. BERT is not changed, so its vectors are kept in the cache file between runs.
"""

import argparse
import random
import shelve
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from gate.redaction.model import features
from gate.redaction.model.encoder import SIZE, Encoder
from gate.redaction.model.features import HINTS, Tag
from gate.redaction.model.files import TAGGER, model_folder
from gate.training.names.examples import Labelled, conversations

NARROW, MEMORY = 160, 112
BATCH = 48
Example = tuple[Labelled | None, Labelled]


class Member(nn.Module):
    """Narrows each word's vector, then reads the turn forwards and backwards."""

    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Linear(SIZE, NARROW)
        self.hints = nn.Linear(HINTS, NARROW)
        self.reader = nn.LSTM(NARROW, MEMORY, batch_first=True, bidirectional=True)
        self.out = nn.Linear(2 * MEMORY + NARROW, len(Tag))
        self.drop = nn.Dropout(0.25)

    def forward(self, rows: Tensor) -> Tensor:
        vectors = rows[..., :SIZE]
        if self.training:  # One mask for the whole turn: far cheaper than one for each word.
            vectors = vectors * self.drop(torch.ones_like(vectors[:, :1]))
        words = nn.functional.gelu(self.narrow(vectors) + self.hints(rows[..., SIZE:]))
        read, _ = self.reader(self.drop(words))
        return self.out(self.drop(torch.cat([read, words], dim=2))).log_softmax(dim=2)


class Tagger(nn.Module):
    """Two members that start apart and make different mistakes. In use, their chances are averaged."""

    def __init__(self) -> None:
        super().__init__()
        self.members = nn.ModuleList([Member(), Member()])

    def forward(self, rows: Tensor) -> Tensor:
        each = torch.stack([member(rows) for member in self.members])
        return each if self.training else each.exp().mean(dim=0).clamp(min=1e-9).log()


def encoded(turns: list[Labelled], cache: Path, threads: int) -> dict[str, np.ndarray]:
    encoder = Encoder(model_folder(), threads)
    with shelve.open(cache) as kept:
        for turn in turns:
            if turn.speech.line not in kept:
                kept[turn.speech.line] = encoder.encode(turn.speech.words)
        return {turn.speech.line: kept[turn.speech.line] for turn in turns}


class Batches:
    def __init__(self, calls: list[list[Labelled]], vectors: dict[str, np.ndarray]) -> None:
        self.vectors, self.random = vectors, random.Random(0)
        self.examples = [pair for call in calls for pair in zip([None, *call], call, strict=False)]
        # These say nothing of whose name comes next, so any turn may follow them.
        self.neutral = [
            turn
            for call in calls
            for turn in call
            if not {"who", "whose", "which", "name", "surname", "where", "address"} & set(turn.speech.words)
            and ("?" in turn.speech.words or self.random.random() < 0.1)
        ]
        self.hints = {
            (id(turn), cased): features.hints(turn.speech, cased=cased)
            for call in calls
            for turn in call
            for cased in (True, False)
        }

    def _rows(self, turn: Labelled, cased: bool) -> np.ndarray:
        return np.hstack([self.vectors[turn.speech.line], self.hints[id(turn), cased]])

    def _tensors(self, examples: list[Example]) -> tuple[Tensor, Tensor]:
        inputs, allowed = [], []
        for before, turn in examples:
            cased = self.random.random() > 0.2
            own = self._rows(turn, cased)
            rows = features.in_context(self._rows(before, True) if before else own[:0], own)
            unread = [set(Tag)] * (len(rows) - len(own))
            inputs.append(rows)
            allowed.append([[tag in tags for tag in Tag] for tags in unread + turn.allowed])
        return torch.from_numpy(np.stack(inputs)), torch.tensor(allowed)

    def epoch(self) -> list[list[Example]]:
        """Examples of one length go together, since the tagger never sees padding in use."""
        by_length: dict[int, list[Example]] = {}
        for before, turn in self.random.sample(self.examples, len(self.examples)):
            if before is None and self.random.random() < 0.35:
                before = self.random.choice(self.neutral)
            size = turn.speech.size + (min(before.speech.size, features.CONTEXT) if before else 0)
            if turn.speech.size:
                by_length.setdefault(size, []).append((before, turn))
        batches = [same[at : at + BATCH] for same in by_length.values() for at in range(0, len(same), BATCH)]
        return self.random.sample(batches, len(batches))

    def loss(self, tagger: Tagger, examples: list[Example]) -> Tensor:
        rows, allowed = self._tensors(examples)
        chances = tagger(rows.float())
        return -chances.masked_fill(~allowed, -1e4).logsumexp(dim=-1).sum() / BATCH


def trained(batches: Batches, epochs: int) -> Tagger:
    torch.manual_seed(0)
    tagger = Tagger()
    optimiser = torch.optim.AdamW(tagger.parameters(), weight_decay=0.1, fused=True)
    for epoch in range(epochs):
        total, work = 0.0, batches.epoch()
        for step, examples in enumerate(work):
            done = (epoch + step / len(work)) / epochs
            optimiser.param_groups[0]["lr"] = 2e-3 * min(20 * done + 0.01, 1 - done)
            loss = batches.loss(tagger, examples)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(tagger.parameters(), 3.0)
            optimiser.step()
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total / len(work):.3f}", flush=True)
    return tagger.eval()


def export(tagger: Tagger) -> None:
    torch.onnx.export(
        tagger,
        (torch.zeros(1, 9, SIZE + HINTS),),
        TAGGER,
        input_names=["rows"],
        output_names=["log_chances"],
        dynamic_axes={"rows": {1: "words"}, "log_chances": {1: "words"}},
        opset_version=20,
        dynamo=False,
    )
    graph = onnx.load(TAGGER)
    for node in graph.graph.node:
        node.doc_string = ""  # Stack traces, with the paths of the machine that exported it.
    onnx.save(graph, TAGGER)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    calls = conversations()
    turns = [turn for call in calls for turn in call]
    print(f"{len(turns)} turns, {sum(turn.speech.size for turn in turns)} words", flush=True)
    batches = Batches(calls, encoded(turns, options.cache, options.threads))
    export(trained(batches, options.epochs))


if __name__ == "__main__":
    main()
