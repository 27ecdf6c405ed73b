"""Hearing a recording with this installation's recogniser. It can be imported without the `hearing` extra."""

import logging
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Protocol

from django.conf import settings

from gate import hearing
from gate.hearing.model_files import LARGER_RECOGNISER
from gate.hearing.records import SecondHearing
from gate.hub import ModelMissing
from gate.schema.records import Turn

logger = logging.getLogger(__name__)


class Listener(Protocol):
    def __call__(
        self, content: bytes, transcript: Sequence[Turn], wanted: Collection[int], *, seconds: float = ...
    ) -> SecondHearing: ...


def listener() -> Listener:
    """Raises `ModelMissing` if the extra or its smaller model is absent."""
    hearing.require()
    from gate.hearing.listening import listen
    from gate.hearing.whisper import load_whisper

    whisper, larger = load_whisper(settings.HOLDLINE_HEARING_MODEL_DIR), None
    if settings.HOLDLINE_HEARING_LARGER_MODEL:
        try:
            larger = load_whisper(settings.HOLDLINE_HEARING_LARGER_MODEL_DIR, LARGER_RECOGNISER)
        except ModelMissing as error:
            logger.error("Only the smaller recogniser is listening: %s", error)
    return partial(listen, whisper=whisper, larger=larger)


def cutter() -> Callable[[bytes, Sequence[Turn], Collection[int]], bytes]:
    """What cuts some turns out of a recording. It needs the extra, but no model."""
    hearing.require()
    from gate.hearing.listening import excerpt

    return excerpt
