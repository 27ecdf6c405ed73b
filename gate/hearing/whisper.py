"""The second recogniser. It takes sound and nothing else, so it cannot be told what to expect."""

import math
import os
import threading
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import ctranslate2
import kaldi_native_fbank
import numpy as np
from safetensors import SafetensorError
from tokenizers import Tokenizer

from gate.hearing.audio import RATE
from gate.hearing.conversion import convert
from gate.hearing.model_files import RECOGNISER
from gate.hub import HubModel, ModelMissing
from gate.runtime import MAX_THREADS

WINDOW = 30
FRAMES = 3000
GUESSES = 5
TOKENS_A_SECOND = 8  # Twice a fast speaker's. It stops the model when it repeats itself.
NO_SPEECH = 0.6
AT_ONCE = min(os.cpu_count() or 1, MAX_THREADS)  # A core for each stretch is faster than all cores on each.


class Guesses(NamedTuple):
    texts: list[str]  # The best first.
    odds: list[float]  # Each one's chance, over that of the best.
    sureness: float  # Of the best.


NOTHING = Guesses([""], [1], 0)


class Whisper:
    def __init__(self, folder: Path) -> None:
        try:
            with TemporaryDirectory() as converted:
                convert(folder, converted)
                self._model = ctranslate2.models.Whisper(
                    converted, compute_type="int8", inter_threads=AT_ONCE, intra_threads=1
                )
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise ModelMissing(f"The files in {folder} are damaged, or are not Whisper's: {error}") from error
        english = ["<|en|>", "<|transcribe|>"] * self._model.is_multilingual
        self._prompt = ["<|startoftranscript|>", *english, "<|notimestamps|>"]

    def transcribe(self, samples: np.ndarray) -> Guesses:
        """Up to 30 seconds of speech."""
        if not np.any(samples):
            return NOTHING
        [found] = self._model.generate(
            ctranslate2.StorageView.from_array(_spectrogram(samples)),
            [self._prompt],
            beam_size=GUESSES,
            num_hypotheses=GUESSES,
            max_length=2 * min(20 + round(TOKENS_A_SECOND * len(samples) / RATE), 220),
            return_scores=True,
            return_no_speech_prob=True,
        )
        if found.no_speech_prob > NO_SPEECH:
            return NOTHING
        # A score is the mean of its tokens' log chances.
        whole = [score * len(ids) for score, ids in zip(found.scores, found.sequences_ids, strict=True)]
        return Guesses(
            [self._tokenizer.decode(ids).strip() for ids in found.sequences_ids],
            [round(math.exp(one - whole[0]), 4) for one in whole],
            round(math.exp(found.scores[0]), 3),
        )


def _spectrogram(samples: np.ndarray) -> np.ndarray:
    """Of the whole window, though the silence after the sound is not worked out frame by frame."""
    padded = np.zeros(min(len(samples) + RATE // 10, WINDOW * RATE), np.float32)
    padded[: len(samples)] = samples[: len(padded)] * 0.5 / np.abs(samples).max()
    bank = kaldi_native_fbank.OnlineWhisperFbank(kaldi_native_fbank.WhisperFeatureOptions())
    bank.accept_waveform(RATE, padded)
    bank.input_finished()
    frames = np.array([bank.get_frame(at) for at in range(bank.num_frames_ready)])
    levels = np.log10(np.maximum(np.pad(frames, ((0, FRAMES - len(frames)), (0, 0))), 1e-10))
    scaled = (np.maximum(levels, levels.max() - 8) + 4) / 4
    return np.ascontiguousarray(scaled.T[np.newaxis], np.float32)


_loading = threading.Lock()


@cache
def _loaded(model: HubModel, folder: str | None) -> Whisper:
    return Whisper(model.folder(folder))


def load_whisper(folder: str | None = None, model: HubModel = RECOGNISER) -> Whisper:
    """One of each a process, loaded on first use and safe to share between threads."""
    with _loading:
        return _loaded(model, folder)
