"""Reads the text files that people hand to a rehearsal, however their editor saved them."""

from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from holdline_lib.decoding import NotText, decode


class Unusable(ValueError):
    """Input that a rehearsal cannot use; the message names the cause."""


def read_text(path: Path, max_bytes: int = 100_000) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise Unusable(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > max_bytes:
        raise Unusable(f"{path} is over the limit of {max_bytes:,} bytes.")
    with suppress(NotText):
        if "\x00" not in (text := decode(content).text):
            return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    raise Unusable(f"{path} is not a text file. Save it as UTF-8.")


def first_faults(error: ValidationError) -> str:
    faults = [": ".join(filter(None, [".".join(map(str, e["loc"])), e["msg"]])) for e in error.errors()]
    return "; ".join(faults[:3]) + "."
