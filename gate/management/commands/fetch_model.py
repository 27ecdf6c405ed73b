"""`holdline fetch_model`: download the judge's base model now, so that no call waits for it."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from gate.judge import ModelMissing
from gate.judge.reader.model_files import base_model_folder


class Command(BaseCommand):
    help = "Download the judge's base model (380 MB) into the Hugging Face cache, unless it is already there."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            folder = base_model_folder(settings.HOLDLINE_MODEL_DIR)
        except ModelMissing as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"The judge's model is in {folder}")
