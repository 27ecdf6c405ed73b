"""Reads a task and its result schema the way an obedient agent would: nothing unsaid is assumed."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from rehearsal.words import likeness, says

Kind = Literal["yes_no", "choice", "number", "date", "text"]
UNKNOWN = "unknown"
QUOTED = r'"(?:[^"\\\n]|\\.)*"|“[^”\n]*”'
SLOT = r"\x00(\d+)\x00"  # Stands for a quotation, whose words must never be read as instructions.
ASKS_AGAIN = r"\b(unclear|not clear)\b[^.]*\bask\b[^.]*\b(once more|again)\b"
ASKS_WHEN = r"\bif they\b[^.]*\bask (them )?when to (ring|call) (back|again)"
SUMS_UP = r"\b(close|end|finish) by (restating|summing up|summari[sz]ing)\b[^.\n]*"


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    json_type: str = "string"
    options: tuple[str, ...] = ()
    unit: str = ""
    about: str = ""
    allows_unknown: bool = True
    required: bool = False


@dataclass(frozen=True)
class Question:
    text: str
    kind: Kind
    field: str = ""
    options: tuple[str, ...] = ()
    unit: str = ""
    only_if: tuple[int, str] | None = None  # The index of an earlier question, and its answer.


@dataclass(frozen=True)
class Brief:
    questions: tuple[Question, ...] = ()
    fields: tuple[Field, ...] = ()
    answered_by_field: str = ""
    place: str = ""
    disclosure: str = ""
    call_back: str = ""
    background: str = ""
    menu_hint: tuple[tuple[str, str], ...] = ()  # (words to wait for, keys)
    admits_machine: bool = False
    checks_identity: bool = False
    reads_back: bool = False
    accepts_unknown: bool = False
    keeps_details: bool = False
    never_agrees: bool = False
    asks_again: bool = False
    asks_when_to_ring_back: bool = False
    sums_up: tuple[int, ...] = ()  # The indexes of the questions whose answers the recap restates.


def guess_kind(question: str) -> Kind:
    if says(r"\bhow (many|much|long)\b|\b(what|what's)\b.*\b(fee|price|cost|rate|charge)\b", question):
        return "number"
    if says(r"^\W*when\b|\b(what|which)\b.*\b(day|date)\b", question):
        return "date"
    if says(r"\b(what|who|where|which|why|how)\b", question):
        return "text"
    return "yes_no"


def read_brief(task: str, schema: Mapping[str, Any]) -> Brief:
    quotes: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        quotes.append(_unquote(match[0]))
        return f"\x00{len(quotes) - 1}\x00"

    orders = re.sub(QUOTED, set_aside, task.replace("\x00", ""))

    def quoted_after(pattern: str) -> str:
        match = re.search(rf"(?:{pattern})[^\x00\n.]*{SLOT}", orders, re.IGNORECASE)
        return quotes[int(match[1])] if match else ""

    disclosure = quoted_after(r"say (?:this )?first|first,? say|(?:open|begin|start) (?:with|by)")
    if not disclosure and says(r"\b(say|disclose|tell|explain|introduce)\b[^.]*\b(AI|automated)\b", orders):
        disclosure = "Hello, I am an AI assistant." + " This call is recorded." * says("recorded", orders)
    number = re.search(r"call.?back[^\n.\x00]*?(\+?\d[\d ()-]{6,}\d)", orders, re.IGNORECASE)
    hints = re.findall(
        rf"(?:when you hear {SLOT},? )?press ([\d*#]+)", orders, re.IGNORECASE
    )  # fmt: skip
    fields = [_field(name, spec, schema) for name, spec in schema.get("properties", {}).items()]
    answered_by = next((f.name for f in fields if {"human", "voicemail"} <= set(f.options)), "")
    fields = [field for field in fields if field.name != answered_by]
    questions = _pair(_questions(orders, quotes), fields)
    return Brief(
        questions=questions,
        fields=tuple(fields),
        answered_by_field=answered_by,
        place=quoted_after(r"call to"),
        disclosure=disclosure,
        call_back=number[1] if number else quoted_after(r"call.?back number"),
        background=quoted_after(r"background"),
        menu_hint=tuple((quotes[int(slot)] if slot else "", keys) for slot, keys in hints),
        admits_machine=says(r"if (asked|they ask)[^.]*\b(machine|robot|AI|human|person)\b", orders),
        checks_identity=says(r"(check|confirm|verify)[^.]*(reached|right place|speaking (to|with))", orders),
        reads_back=says(r"\b(read|repeat)\b[^.]*\bback\b", orders),
        accepts_unknown=says(r"unknown|don't know|do not know", task),
        keeps_details=says(r"(never|do not|don't) (give|share|reveal|disclose)", orders),
        never_agrees=says(r"(never|do not|don't) (book|order|agree|pay)", orders),
        asks_again=says(ASKS_AGAIN, orders),
        asks_when_to_ring_back=says(ASKS_WHEN, orders),
        sums_up=_summed_up(orders, len(questions)),
    )


def _summed_up(orders: str, count: int) -> tuple[int, ...]:
    if (told := re.search(SUMS_UP, orders, re.IGNORECASE)) is None:
        return ()
    named = re.search(r"questions? (\d+(?:(?:,? and |, )\d+)*)", told[0])
    return tuple(
        index for index in range(count) if not named or str(index + 1) in re.findall(r"\d+", named[1])
    )


def _unquote(quoted: str) -> str:
    try:
        return str(json.loads(quoted))
    except ValueError:
        return quoted[1:-1]


def _questions(orders: str, quotes: list[str]) -> list[Question]:
    def restore(text: str) -> str:
        return re.sub(SLOT, lambda match: quotes[int(match[1])], text).strip()

    found: list[Question] = []
    numbered: dict[str, int] = {}
    for line in orders.splitlines():
        item = re.match(r"\s*(\d+)[.)]\s+(.*)", line)
        rest, only_if = item[2] if item else line, None
        condition = re.match(rf"\W*only if\b.*?(\d+) (?:is|was) (?:{SLOT}|(\w+))[:,]?", rest, re.IGNORECASE)
        if condition:
            rest = rest[condition.end() :]
            if condition[1] in numbered:
                only_if = (numbered[condition[1]], condition[3] or quotes[int(condition[2])])
        if item and re.fullmatch(rf"\s*{SLOT}\s*", rest):
            texts = [restore(rest)]
        else:
            texts = [restore(text) for text in _asked_in(rest, quotes)]
        for text in texts:
            if item:
                numbered[item[1]] = len(found)
            found.append(Question(text, guess_kind(text), only_if=only_if))
    return found


def _asked_in(line: str, quotes: list[str]) -> list[str]:
    """Questions in free prose: quoted, ending in a question mark, or as "ask whether…"."""
    if says(r"^\s*(say this first|background|phone menu|you are making)", line):
        return []
    asked = []
    for sentence in re.split(r"(?<=[.?!])\s+", line.strip(" -*")):
        if any(says(habit, sentence) for habit in (ASKS_WHEN, SUMS_UP)):
            continue
        in_quotes = [m[0] for m in re.finditer(SLOT, sentence) if quotes[int(m[1])].endswith("?")]
        told = re.search(
            r"\b(?:ask|find out)(?: them)? (?=(?:whether|if|how|what|when|who|which)\b)", sentence, re.I
        )
        if in_quotes:
            asked += in_quotes
        elif sentence.endswith("?"):
            asked.append(sentence.rpartition(": ")[2])
        elif told and not says(r"\b(if they|never|not) $", sentence[: told.start()]):
            for part in re.split(r",? and (?=(?:whether|how|what|when|who)\b)", sentence[told.end() :]):
                part = re.sub(r"\btheir\b", "your", re.sub(r"\bthey\b", "you", part.rstrip(".")))
                asked.append(f"Can you tell me {part}?")
    return asked


def _field(name: str, spec: Mapping[str, Any], schema: Mapping[str, Any]) -> Field:
    description, json_type = str(spec.get("description", "")), spec.get("type", "string")
    enum = [str(option) for option in spec.get("enum", [])]
    options = tuple(option for option in enum if option != UNKNOWN)
    quotes = [_unquote(quoted) for quoted in re.findall(QUOTED, description)]
    about = quotes[0] if quotes and quotes[0] != UNKNOWN else f"{name.replace('_', ' ')} {description}"
    format_note = re.sub(QUOTED, "", description)
    unit = re.search(rf"unit: ({QUOTED})", description)
    kind: Kind = "text"
    if json_type == "boolean" or set(options) == {"yes", "no"}:
        kind = "yes_no"
    elif options:
        kind = "choice"
    elif json_type in ("integer", "number") or says("number in digits", format_note):
        kind = "number"
    elif says(r"YYYY|\bdate\b", format_note):
        kind = "date"
    allows_unknown = json_type == "string" and (not enum or UNKNOWN in enum)
    required = name in schema.get("required", [])
    return Field(
        name, kind, json_type, options, _unquote(unit[1]) if unit else "", about, allows_unknown, required
    )


def _fit(question: Question, field: Field) -> tuple[bool, float]:
    """Whether the field quotes the question exactly, and how alike they are."""
    by_name = likeness(field.name.replace("_", " "), question.text) / 2
    return question.text == field.about, max(likeness(question.text, field.about), by_name)


def _pair(questions: list[Question], fields: list[Field]) -> tuple[Question, ...]:
    """Give each question the field most like it, best matches first."""
    pairs = [(_fit(q, f), index, f) for index, q in enumerate(questions) for f in fields]
    taken: set[str] = set()
    for (exact, score), index, field in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        alone = len(questions) == len(fields) == 1
        if (exact or alone or score > 0.2) and field.name not in taken and not questions[index].field:
            taken.add(field.name)
            questions[index] = replace(
                questions[index], kind=field.kind, field=field.name, options=field.options, unit=field.unit
            )
    return tuple(questions)
