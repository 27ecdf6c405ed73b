"""Read files of calls, as people really save them. One bad line never costs the others."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from typing import IO, Any

from gate.schema.parsing import BadInput
from holdline_lib.decoding import NotText, decode

MAX_LINE = 2_000_000
_NOT_BLANK = re.compile(r"[^\s\ufeff]")
_AT_THE_MARGIN = re.compile(r"^[{\[]", re.M)


@dataclass(frozen=True)
class Entry:
    where: str  # Such as "calls.jsonl, line 3".
    data: object = None
    problem: str = ""


def read_entries(path: str) -> Iterator[Entry]:
    """The JSON values in a file, or on standard input for "-": one a line, or one over many lines."""
    name = "standard input" if path == "-" else path
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
            yield from _entries(stream, name)
    except OSError as error:
        yield Entry(name, problem=f"Cannot be read: {error.strerror or error}.")


def _pieces(stream: Any) -> Iterator[bytes]:
    """A line at a time, so that a pipe is answered as it is fed, unless a line cannot be read by itself."""
    stream = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    if b"\0" in stream.peek(4)[:4]:  # In UTF-16 and UTF-32, a byte is not a character.
        yield stream.read()
    for line in stream:
        yield line + stream.read() if line.rstrip().endswith((b"{", b"[", b",")) else line


def _entries(stream: IO[bytes], name: str) -> Iterator[Entry]:
    number, first = 0, True
    for piece in _pieces(stream):
        try:
            text = io.StringIO(decode(piece).text, newline=None)
        except NotText as error:
            number += 1
            yield Entry(f"{name}, line {number}", problem=str(error))
            continue
        for line in text:
            number += 1
            where = f"{name}, line {number}"
            if len(line) > MAX_LINE:
                yield Entry(where, problem=f"The line is longer than the limit of {MAX_LINE:,} characters.")
            elif line := line.strip("\ufeff\x1a \t\r\n\xa0"):
                if first and _opens_a_document(line):
                    rest = text.read(MAX_LINE) + text.readline(MAX_LINE)
                    yield from _documents("\n" * (number - 1) + line + "\n" + rest, name)
                    number += rest.count("\n")
                else:
                    yield from _parsed(line, where)
                first = False


def _opens_a_document(line: str) -> bool:
    return line[0] in "{[" and line[-1] in "{[,"


def _documents(text: str, name: str) -> Iterator[Entry]:
    """Documents laid out over many lines, one after another. A broken one is named once, where it breaks."""
    text, end = text.rstrip("\x1a"), 0
    while found := _NOT_BLANK.search(text, end):
        try:
            end = json.JSONDecoder().raw_decode(text, found.start())[1]
        except (ValueError, RecursionError) as error:
            onward = _AT_THE_MARGIN.search(text, found.end())
            end = onward.start() if onward else len(text)
            if isinstance(error, json.JSONDecodeError):
                line = min(error.lineno, text.count("\n", 0, end - 1) + 1)
                yield Entry(f"{name}, line {line}", problem=f"Not valid JSON: {error.msg}.")
                continue
        first_line = text.count("\n", 0, found.start()) + 1
        yield from _parsed(text[found.start() : end], f"{name}, line {first_line}")


def _parsed(text: str, where: str) -> Iterator[Entry]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        yield Entry(where, problem=f"Not valid JSON: {error.msg} at column {error.colno}.")
    except (ValueError, RecursionError):
        yield Entry(where, problem="Not usable JSON: it is nested too deeply or holds a vast number.")
    else:
        if isinstance(data, list) and data and all(isinstance(item, dict) for item in data):
            yield from (Entry(f"{where}, call {number}", item) for number, item in enumerate(data, 1))
        else:
            yield Entry(where, data)


def data_of(entry: Entry) -> object:
    if entry.problem:
        raise BadInput(entry.problem)
    return entry.data
