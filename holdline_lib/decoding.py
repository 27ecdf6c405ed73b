"""Bytes to text, however an editor or a spreadsheet saved them. Plain Python."""

from typing import NamedTuple

from charset_normalizer import from_bytes

# Left to choose among all that it knows, the library takes Western European text for Central European.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
# Any two bytes are a character in these, so with no zero byte among them "No.\n" would be read as Chinese.
UNMARKED = ["utf_16_le", "utf_16_be"]


class NotText(ValueError):
    def __init__(self) -> None:
        super().__init__("It is not text in an encoding we can read. Save it as UTF-8.")


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(content: bytes, encoding: str = "") -> Decoded:
    """A given `encoding` holds unless the bytes carry a byte-order mark. An unknown one is a LookupError."""
    # With no sample to weigh, the first encoding that fits wins. Weighed, "£950" is too messy to be text.
    candidates, sample = (ENCODINGS + UNMARKED, 2048) if b"\0" in content else (ENCODINGS, 0)
    found = from_bytes(
        content, steps=1, chunk_size=sample, cp_isolation=candidates, preemptive_behaviour=False
    ).best()
    if encoding and not (found and found.bom):
        try:
            return Decoded(content.decode(encoding), encoding)
        except UnicodeError:
            raise NotText from None
    if found is None:
        raise NotText
    return Decoded(str(found), found.encoding)
