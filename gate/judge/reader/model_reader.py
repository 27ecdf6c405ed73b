"""The reading model: the hub's weights and our adapter, with a head for answers and one for remarks."""

import hashlib
import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from gate.judge.locating.passages import Passage
from gate.judge.reader.model_files import ADAPTER, BASE_MODEL, LISTENER, REVISION, base_model_folder
from gate.judge.reader.network import TAGGED_LAYER, Network
from gate.judge.reader.premises import hypothesis, premise, script
from gate.judge.reader.reading import ModelMissing, Reading
from gate.judge.reader.tokens import OVERLAP, Tokens, Vocabulary, token_ids, windows
from gate.judge.transcript.remarks import About, Remark
from gate.judge.transcript.speakers import Line

STRETCH = 200
"""Tokens listened to at a time, besides a margin on each side."""
PART_OF_A_REMARK = 0.3
WHOLE_TURNS = (About.RECORDING, About.ASIDE)
HEADS = ("pooler.dense", "classifier", "listener.hidden", "listener.out")


class ModelReader:
    def __init__(self, folder: str | None = None) -> None:
        base = base_model_folder(folder)
        trained = ADAPTER.read_bytes() + LISTENER.read_bytes()
        self.name = f"deberta-large-{hashlib.sha256(trained).hexdigest()[:8]}"
        adapter = load_file(ADAPTER) | load_file(LISTENER)
        try:
            self._network = Network(base, adapter)
            self._vocabulary = Vocabulary(Tokenizer.from_file(str(base / "tokenizer.json")).compile())
            self._heads = {n: self._network.weights.pair(n) for n in HEADS}
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelMissing(
                f"The files in {base} are damaged, or are not {BASE_MODEL}: {error}. "
                f"Replace them with that model's, at revision {REVISION}."
            ) from error

    def read(self, passage: Passage, answer: str) -> Reading:
        claim = hypothesis(passage.question, answer)
        return self.read_words(premise(passage), claim, exchange=premise(passage.alone))

    def read_words(self, premise: str, hypothesis: str, *, exchange: str = "") -> Reading:
        """A yes or a no must hold in every window. `exchange` is the part of `premise` that each repeats."""
        first, *others = dict.fromkeys(
            windows(*map(self._vocabulary.encode, (premise, exchange, hypothesis)))
        )
        reading = self._read(first)
        if not others:
            return reading
        asked, least = 1 - reading.not_asked, reading.if_asked
        for window in others:
            if max(least.supported, least.contradicted) < 0.5:
                break
            here = self._read(window).if_asked
            yes, no = min(least.supported, here.supported), min(least.contradicted, here.contradicted)
            least = Reading(yes, 1 - yes - no, no)
        return least.asked_with(asked)

    def listen(self, lines: Sequence[Line]) -> list[Remark]:
        written = script(lines)
        pieces = [self._vocabulary.word(word) for word, _ in written]
        tags = iter(self._tags(tuple(token for word in pieces for token in word)))
        chances = [np.mean([next(tags) for _ in word] or [np.zeros(len(About))], axis=0) for word in pieces]
        remarks = []
        for turn, group in groupby(zip(written, chances, strict=True), key=lambda pair: pair[0][1]):
            if turn is not None:
                words, rows = zip(*((word, row) for (word, _), row in group), strict=True)
                remarks += _remarks(turn, words, np.array(rows))
        return remarks

    def _read(self, tokens: Tokens) -> Reading:
        pooled = self._head("pooler.dense", self._network.states(tokens)[0])
        pooled *= [(1 + math.erf(value / math.sqrt(2))) / 2 for value in pooled]
        logits = self._head("classifier", pooled)
        chances = np.exp(logits - logits.max())
        return Reading(*(round(float(chance), 4) for chance in chances / chances.sum()))

    def _tags(self, tokens: Tokens) -> np.ndarray:
        rows = [np.empty((0, len(About)))]
        for start in range(0, len(tokens), STRETCH):
            left = max(start - OVERLAP, 0)
            states = self._network.states(token_ids(tokens[left : start + STRETCH + OVERLAP]), TAGGED_LAYER)
            hidden = self._head("listener.hidden", states[1:-1][start - left :][:STRETCH])
            rows.append(self._head("listener.out", np.maximum(hidden, 0)))
        return 1 / (1 + np.exp(-np.concatenate(rows)))

    def _head(self, name: str, states: np.ndarray) -> np.ndarray:
        weight, bias = self._heads[name]
        return states.astype(np.float64) @ weight.T + bias


def _remarks(turn: int, words: Sequence[str], chances: np.ndarray) -> list[Remark]:
    """A recording or an aside is a whole turn; any other remark is as likely as its likeliest word."""
    remarks = []
    for about, column in zip(About, chances.T, strict=True):
        if len(tagged := np.flatnonzero(column >= PART_OF_A_REMARK)):
            chance = round(float(column.mean() if about in WHOLE_TURNS else column.max()), 4)
            remarks.append(Remark(about, turn, " ".join(words[tagged[0] : tagged[-1] + 1]), chance))
    return remarks
