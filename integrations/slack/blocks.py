"""Pieces of Block Kit. Every word goes through `text`, so nothing from a name or a call is ever markup."""

import unicodedata
from collections.abc import Iterable
from typing import Any

Block = dict[str, Any]

ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
LONGEST_TEXT = 3000
LONGEST_LABEL = 75


def _one_line(words: str) -> str:
    """A line break in a name could pass for a line of ours, and a direction mark could reorder one."""
    return " ".join(
        "".join(" " if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in words).split()
    )


def text(*lines: str, limit: int = LONGEST_TEXT) -> Block:
    pieces = [ESCAPES.get(letter, letter) for letter in "\n".join(filter(None, map(_one_line, lines))) or "-"]
    # Counted in UTF-16, the larger of the ways that Slack might count.
    sizes = [len(piece.encode("utf-16-le")) // 2 for piece in pieces]
    if (size := sum(sizes)) > limit:
        while size >= limit:
            pieces.pop()
            size -= sizes.pop()
        pieces.append("…")
    return {"type": "plain_text", "text": "".join(pieces), "emoji": False}


def header(words: str) -> Block:
    return {"type": "header", "text": text(words, limit=150)}


def section(*lines: str) -> Block:
    return {"type": "section", "text": text(*lines)}


def note(*lines: str) -> Block:
    return {"type": "context", "elements": [text(*lines)]}


def button(label: str, action: str, **more: str) -> Block:
    return {"type": "button", "text": text(label, limit=LONGEST_LABEL), "action_id": action, **more}


def buttons(*elements: Block) -> Block:
    return {"type": "actions", "elements": list(elements)}


def option(value: object, label: str) -> Block:
    return {"value": str(value), "text": text(label, limit=LONGEST_LABEL)}


def choice(kind: str, options: Iterable[Block]) -> Block:
    """With only one to choose from, it is chosen."""
    listed = list(options)
    return {"type": kind, "options": listed, **({"initial_option": listed[0]} if len(listed) == 1 else {})}


def checkbox(value: str, label: str) -> Block:
    return {"type": "checkboxes", "options": [option(value, label)]}


def typed(longest: int) -> Block:
    return {"type": "plain_text_input", "max_length": longest}


def field(name: str, label: str, element: Block, *, hint: str = "", optional: bool = False) -> Block:
    return {
        "type": "input",
        "block_id": name,
        "label": text(label, limit=2000),
        "element": {**element, "action_id": "value"},
        "optional": optional,
        **({"hint": text(hint, limit=2000)} if hint else {}),
    }


def modal(blocks: list[Block], *, submit: str = "", close: str = "Cancel", **more: str) -> Block:
    view = {"type": "modal", "title": text("Holdline"), "close": text(close), "blocks": blocks, **more}
    return {**view, "submit": text(submit)} if submit else view


def values_of(view: Block) -> dict[str, str]:
    """What was typed or chosen in each `field`; blank where nothing was."""
    values = {}
    for name, elements in view["state"]["values"].items():
        state = elements["value"]
        chosen = state.get("selected_option") or next(iter(state.get("selected_options") or []), None)
        values[name] = ((chosen or state).get("value") or "").strip()
    return values
