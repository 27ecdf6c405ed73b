"""Reads phone menus out of a transcript, and lines them up with the keys pressed. Plain Python."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from calls.providers.base import Press
from gate.schema.records import Turn
from ledger.routes import MAX_PROMPT, MAX_STEPS, Step

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SPOKEN = {name: str(n) for n, name in enumerate(_NAMES)} | {"star": "*", "hash": "#", "pound": "#"}
_KEY = rf"\d{{1,6}}\b|[*#]|(?:{'|'.join(_SPOKEN)})\b"
_PRESS = re.compile(
    r"(?:please )?\b(?:press|dial|select|choose) (?:option |number |extension |the )?"
    rf"({_KEY})(?! \d| of\b)(?: key| now)?",
    re.IGNORECASE,
)
_OPENER = re.compile(r"\b(?:for(?! calling| holding| waiting)|(?<!welcome )to|if)\b.*", re.IGNORECASE)
_KEY_SAID = re.compile(rf"\W*(?:(?:press(?:ing)?|option|number) )?(?:(?:{_KEY})\W*)+", re.IGNORECASE)
_NOT_A_MENU = {"999", "911", "111", "112", "000", "988"}  # "In an emergency, hang up and dial 999."
_SMALL_WORDS = {"for", "to", "if", "the", "a", "an", "and", "or", "you", "your", "please", "our"}
LOOP_HEARINGS = 3


@dataclass(frozen=True)
class Option:
    prompt: str
    key: str
    turn: int
    offset: float | None


Menu = list[Option]


def options_heard(turns: Sequence[Turn]) -> list[Option]:
    """An option may be cut across turns, so the other end's speech is read as one text."""
    text, starts = "", []
    for turn in turns:
        starts.append(len(text))
        text += ". " if turn.speaker == "bot" else " ".join(turn.text.split()) + " "
    found = []
    for sentence in re.finditer(r"[^.?!]+", text):
        presses = list(_PRESS.finditer(sentence[0]))
        between = _PRESS.split(sentence[0])[::2]
        words_first = _OPENER.search(between[0]) and not re.match(
            r"\s*(for|to|if)\b", between[-1], re.IGNORECASE
        )
        for number, press in enumerate(presses):
            words = _OPENER.search(between[number if words_first else number + 1])
            key = _SPOKEN.get(press[1].lower(), press[1])
            if key not in _NOT_A_MENU:
                index = bisect_right(starts, sentence.start() + press.start()) - 1
                found.append(
                    Option(_tidy(words[0]) if words else "", key, index, turns[index].offset_seconds)
                )
    return found


def menus_heard(turns: Sequence[Turn]) -> list[Menu]:
    """A new menu begins where a key is offered again, or the digits start over."""
    menus: list[Menu] = []
    for option in options_heard(turns):
        offered = [earlier.key for earlier in menus[-1]] if menus else []
        if not menus or option.key in offered or (option.key == "1" and offered[-1] in "23456789"):
            menus.append([])
        menus[-1].append(option)
    return menus


def way_through(menus: Sequence[Menu], presses: Sequence[Press]) -> list[Step]:
    """The presses that led onwards, each with its prompt; empty if they cannot be told apart."""
    path: list[tuple[Menu, Option]] = []
    for number, press in enumerate(presses):
        menu = menus[number] if len(menus) == len(presses) else _menu_at(menus, press)
        if menu is None:
            return []
        if path and path[-1][0] is menu:  # Nothing new was heard in between: an extension, key by key.
            path[-1] = (menu, Option("", path[-1][1].key + press.keys, menu[-1].turn, None))
            continue
        # Being back at an earlier menu makes everything since then a wrong turn.
        been_here = next((n for n, (earlier, _) in enumerate(path) if _same_menu(earlier, menu)), len(path))
        option = next((o for o in menu if o.key == press.keys), Option("", press.keys, menu[-1].turn, None))
        path[been_here:] = [(menu, option)]
    steps = [Step(prompt=option.prompt, keys=option.key) for _, option in path]
    return steps if len(steps) <= MAX_STEPS else []


def mismatch(steps: Sequence[Step], menus: Sequence[Menu], presses: Sequence[Press]) -> str:
    """How the menus differ from the route, or empty. A step that the agent never reached proves nothing."""
    pressed = "".join(press.keys for press in presses)
    before, remaining = "", list(menus)
    for step in steps:
        if not remaining or not pressed.startswith(before):
            break
        before += step["keys"]
        if not step["prompt"]:
            # Pressed at once, it cuts the menu short, so only an agent that listened on can show it wrong.
            offered = {option.key for option in remaining.pop(0)}
            if (
                len(step["keys"]) == 1
                and len(offered) > 1
                and step["keys"] not in offered
                and pressed
                and not pressed.startswith(before)
            ):
                return f"The menu no longer offers {step['keys']}."
            continue
        named = [
            (n, o) for n, menu in enumerate(remaining) for o in menu if same_words(step["prompt"], o.prompt)
        ]
        if not named:
            return f"The menu no longer says “{step['prompt']}”."
        place = next((n for n, option in named if step["keys"].rstrip("#") in (option.key, "")), None)
        if place is None:
            return f"The menu now says to press {named[0][1].key} “{named[0][1].prompt}”."
        # Two short menus can run together, so the next step may be in this one.
        remaining = (
            remaining[place:]
            if any(o.turn > named[0][1].turn for o in remaining[place])
            else remaining[place + 1 :]
        )
    return ""


def why_stuck(turns: Sequence[Turn]) -> str:
    """Why a call that ended in a menu never left it, where the transcript shows; else empty."""
    options = options_heard(turns)
    afterwards = turns[options[-1].turn + 1 :] if options else []
    answered = sum(turn.speaker != "bot" for turn in afterwards) > 1
    if not options or (answered and any(turn.speaker == "bot" for turn in afterwards[1:])):
        return ""
    if any(t.speaker == "bot" and _KEY_SAID.fullmatch(t.text[:60]) for t in turns[options[0].turn :]):
        return "The agent said a number instead of pressing it."
    if max(Counter((option.prompt, option.key) for option in options).values()) >= LOOP_HEARINGS:
        return "The phone menu went round in a loop."
    return ""


def same_words(prompt: str, heard: str) -> bool:
    """Tolerates a word that transcription changed, and a person who typed only part of the prompt."""
    wanted, got = (set(re.findall(r"\w+", text.casefold())) - _SMALL_WORDS for text in (prompt, heard))
    return len(wanted & got) * 3 >= len(wanted) * 2


def _same_menu(one: Menu, other: Menu) -> bool:
    return one[0].key == other[0].key and same_words(one[0].prompt, other[0].prompt)


def _menu_at(menus: Sequence[Menu], press: Press) -> Menu | None:
    if press.offset is None:
        return None
    begun = [menu for menu in menus if menu[0].offset is not None and menu[0].offset <= press.offset]
    return begun[-1] if begun else None


def _tidy(words: str) -> str:
    words = re.sub(r"(?i)[\s,;:]*(\b(or|and))?[\s,;:]*$", "", words[:MAX_PROMPT])
    return words[:1].lower() + words[1:]
