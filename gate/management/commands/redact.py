"""`holdline redact`: standard input to standard output, line for line."""

import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from gate.redaction import ModelMissing
from gate.redaction.streams import redact_bytes
from holdline_lib.decoding import NotText


class Command(BaseCommand):
    help = "Copy standard input to standard output, line for line, with patients' identifiers replaced."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            sys.stdout.buffer.write(redact_bytes(sys.stdin.buffer.read()))
        except NotText as error:
            raise CommandError(f"standard input: {error}") from None
        except ModelMissing as error:
            raise CommandError(str(error)) from error
        sys.stdout.buffer.flush()
