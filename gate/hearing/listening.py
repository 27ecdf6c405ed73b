"""Transcribing some of the other end's turns from a recording."""

import math
import time
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from gate.hearing.audio import as_wav, decode
from gate.hearing.changes import words_of
from gate.hearing.records import OUT_OF_TIME, Part, SecondHearing, Unheard
from gate.hearing.stretches import LONGEST, Stretch, Timeline
from gate.hearing.whisper import AT_ONCE, Whisper
from gate.schema.parsing import storable
from gate.schema.records import Turn

UNTIMED = "The transcript does not say when they spoke, so their words cannot be found in the recording."
NOT_FOUND = f"Their reply is longer than {LONGEST} seconds, or the recording ends before it."
MOST_SPILT = 6  # Words.


def listen(
    content: bytes,
    transcript: Sequence[Turn],
    wanted: Collection[int],
    *,
    whisper: Whisper,
    larger: Whisper | None = None,
    seconds: float = math.inf,
) -> SecondHearing:
    """`larger` hears afresh where `whisper` and the transcript differ. Neither begins after `seconds`."""
    stop_at = time.monotonic() + seconds
    try:
        timeline = Timeline(decode(content), transcript)
    except Unheard as why:
        return SecondHearing(note=str(why))

    def hear(stretch: Stretch) -> Part | None:
        if time.monotonic() >= stop_at:
            return None
        part, written = _heard(stretch, whisper), " ".join(transcript[at].text for at in stretch.turns)
        if larger and words_of(part.words) != words_of(written) and time.monotonic() < stop_at:
            return _heard(stretch, larger)
        return part

    with ThreadPoolExecutor(AT_ONCE) as pool:
        heard = list(pool.map(hear, timeline.stretches(wanted)))
    parts = tuple(filter(None, heard))
    if len(parts) < len(heard):
        return SecondHearing(parts, OUT_OF_TIME)
    missed = set(wanted).difference(*(part.turns for part in parts))
    return SecondHearing(parts, _why_missed(transcript, missed) if missed else "")


def _heard(stretch: Stretch, whisper: Whisper) -> Part:
    guesses = whisper.transcribe(stretch.samples)
    best, *others = (without_neighbours(storable(guess), stretch) for guess in guesses.texts)
    return Part(stretch.turns, best, guesses.sureness, tuple(others), tuple(guesses.odds[1:]))


def excerpt(content: bytes, transcript: Sequence[Turn], wanted: Collection[int]) -> bytes:
    """Just what `listen` hears of those turns, as a WAV file."""
    found = [stretch.samples for stretch in Timeline(decode(content), transcript).stretches(wanted)]
    if not found:
        raise Unheard(_why_missed(transcript, wanted))
    return as_wav(np.concatenate(found))


def _why_missed(transcript: Sequence[Turn], missed: Collection[int]) -> str:
    return UNTIMED if any(transcript[at].offset_seconds is None for at in missed) else NOT_FOUND


def without_neighbours(heard: str, stretch: Stretch) -> str:
    """On a shared channel, our agent reading an answer back must not pass for them saying it."""
    kept, before, after = heard.split(), words_of(stretch.before), words_of(stretch.after)
    for count in range(min(MOST_SPILT, len(kept)), 0, -1):
        if (spilt := words_of(" ".join(kept[:count]))) and before[-len(spilt) :] == spilt:
            kept = kept[count:]
            break
    for count in range(min(MOST_SPILT, len(kept)), 0, -1):
        if (spilt := words_of(" ".join(kept[-count:]))) and after[: len(spilt)] == spilt:
            kept = kept[:-count]
            break
    return " ".join(kept)
