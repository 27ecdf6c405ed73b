"""One JSON object a line. What a library might fill with a number, a key or speech is left out."""

import json
import logging
import re
import traceback
from collections.abc import Mapping
from datetime import UTC, datetime
from uuid import UUID

OUR_APPS = ("calls", "gate", "holdline_site", "integrations", "ledger", "organisations", "rehearsal")
EXTRAS = ("call", "failure", "status_code")
UUID_PATTERN = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
HARMLESS = re.compile(rf"{UUID_PATTERN}|\w+\.tasks\.\w+|[A-Z]{{3,7}}")
# A last net, for messages that arrive already filled in.
SENSITIVE = re.compile(rf"({UUID_PATTERN})|\+?\d[\d ().-]{{6,}}\d|Bearer \S+|hl_[\w-]+|\S+@\S+")


def _safe(argument: object, *, ours: bool) -> object:
    if ours or isinstance(argument, int | float | UUID) or HARMLESS.fullmatch(str(argument)):
        return argument
    return type(argument).__name__ if isinstance(argument, BaseException) else "[hidden]"


def _message(record: logging.LogRecord) -> str:
    if match := getattr(getattr(record, "request", None), "resolver_match", None):
        return f"Request to /{match.route}"  # The pattern, as a path can hold an invitation's token.
    ours = record.name.partition(".")[0] in OUR_APPS
    text = record.msg if isinstance(record.msg, str) else type(record.msg).__name__
    if isinstance(record.args, Mapping):
        text %= {name: _safe(value, ours=ours) for name, value in record.args.items()}
    elif record.args:
        text %= tuple(_safe(value, ours=ours) for value in record.args)
    return SENSITIVE.sub(lambda found: found[1] or "[hidden]", text)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _message(record),
            **{name: getattr(record, name) for name in EXTRAS if hasattr(record, name)},
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own words may quote a row, so only its kind and its stack are kept.
            line["error"] = type(error).__name__
            line["stack"] = [
                f"{frame.f_globals.get('__name__')}:{number} {frame.f_code.co_name}"
                for frame, number in traceback.walk_tb(error.__traceback__)
            ]
        return json.dumps(line, default=str)
