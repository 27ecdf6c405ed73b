"""Redact a file as people really save it, and give back UTF-8 with one line for each line."""

import re

from gate.redaction.conversation import redacted
from holdline_lib.decoding import decode

_MEMORY = 3
"""Lines may or may not be from one call, so a name or number is remembered only briefly."""


def redact_bytes(data: bytes) -> bytes:
    lines = re.split(r"\r\n|\r|\n", decode(data).text)
    if not lines[-1]:
        lines.pop()
    return "".join(f"{line}\n" for line in redact_lines(lines)).encode()


def redact_lines(lines: list[str]) -> list[str]:
    """Blank lines are stepped over, so that double spacing changes nothing."""
    results = iter(redacted([line for line in lines if line.strip()], _MEMORY))
    return [next(results) if line.strip() else line for line in lines]
