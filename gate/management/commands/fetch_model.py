"""`holdline fetch_model`: download both models now, so that no call waits for them."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from gate.judge import ModelMissing
from gate.judge.reader.model_files import base_model_folder
from gate.redaction.model.files import model_folder


class Command(BaseCommand):
    help = "Download the judge's model (380 MB) and the name-finding model (440 MB), unless they are here."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        fetchers = {
            "The judge's model": lambda: base_model_folder(settings.HOLDLINE_MODEL_DIR),
            "The name-finding model": lambda: model_folder(),
        }
        problems = []
        for title, fetch in fetchers.items():
            try:
                self.stdout.write(f"{title} is in {fetch()}")
            except ModelMissing as error:
                problems.append(str(error))
        if problems:
            raise CommandError("\n".join(problems))
