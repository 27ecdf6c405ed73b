"""`holdline fetch_model`: download the models now, so that no call waits for them."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from safetensors import SafetensorError

from gate import hearing
from gate.hearing.model_files import LARGER_RECOGNISER, RECOGNISER, VOICES
from gate.judge import ModelMissing
from gate.judge.reader.model_files import BASE_MODEL, base_model_folder
from gate.judge.reader.weights import word_vectors
from gate.redaction.model.files import model_folder


def _judges_folder() -> Path:
    """An earlier release's model has files of the same names."""
    folder = base_model_folder(settings.HOLDLINE_MODEL_DIR)
    try:
        word_vectors(folder)
    except (OSError, ValueError, SafetensorError):
        raise ModelMissing(
            f"{folder} does not hold {BASE_MODEL}. With HOLDLINE_MODEL_DIR unset, "
            "`holdline fetch_model` downloads it and says where. Replace every file."
        ) from None
    return folder


class Command(BaseCommand):
    help = (
        "Download the judge's model (880 MB) and the name-finding model (440 MB), unless they are here. "
        "With the `hearing` extra, its recognisers (970 MB and 3.1 GB) and voices (430 MB) too."
    )
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        fetchers = {
            "The judge's model": _judges_folder,
            "The name-finding model": lambda: model_folder(),
        }
        if hearing.installed():
            fetchers[RECOGNISER.title] = lambda: RECOGNISER.folder(settings.HOLDLINE_HEARING_MODEL_DIR)
            if settings.HOLDLINE_HEARING_LARGER_MODEL:
                named = settings.HOLDLINE_HEARING_LARGER_MODEL_DIR
                fetchers[LARGER_RECOGNISER.title] = lambda: LARGER_RECOGNISER.folder(named)
            fetchers[VOICES.title] = lambda: VOICES.folder(settings.HOLDLINE_VOICES_DIR)
        problems = []
        for title, fetch in fetchers.items():
            try:
                self.stdout.write(f"{title} is in {fetch()}")
            except ModelMissing as error:
                problems.append(str(error))
        if problems:
            raise CommandError("\n".join(problems))
