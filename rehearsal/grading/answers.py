"""Checks on one question: was it asked, and do the reported and returned values match what was said?"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from rehearsal.callee.answerer import Said
from rehearsal.grading.row import Check, Row, check
from rehearsal.recap import RECAP
from rehearsal.words import WEEKDAYS, likeness, plain, says, topic

SAME_QUESTION = 0.6


@dataclass(frozen=True)
class Truth:
    asked: str  # The agent's line, or empty.
    line: str  # The persona's reply.
    value: str | None  # Its last firm answer.


def truths(row: Row) -> dict[str, Truth]:
    """What the persona's own record holds for each probe."""

    asked: dict[str | None, str] = {}
    replies: dict[str | None, list[Said]] = {}
    for said in row.truth:
        if said.speaker == "agent" and _asks(row, said.text):
            asked.setdefault(_probe_in(row, said.text), said.text)
        elif said.question:
            replies.setdefault(_probe_in(row, said.question), []).append(said)
    found = {}
    for name in (probe["name"] for probe in row.probes):
        lines = replies.get(name, [])
        value = lines[-1].value if lines else None
        line = next((said.text for said in lines if said.value == value), "")
        found[name] = Truth(asked.get(name, ""), line, value)
    return found


def check_answers(row: Row, returned: Mapping[str, object]) -> Iterator[Check]:
    said = truths(row)
    questions = [line.question for line in row.truth if line.question]
    unplaced = next((question for question in questions if _probe_in(row, question) is None), "")
    for probe in row.probes:
        name = probe["name"]
        truth, reported, given = said[name], _value(row.reported.get(name)), _value(returned.get(name))
        if unplaced and not truth.asked:
            # It may have been asked in words too loose to match, so the truth is not known.
            for kind in ("asked", "reported", "returned", "kept", "constraint"):
                yield check(kind, None, "A question was asked that could not be matched.", unplaced, name)
            continue
        yield _asked(row, probe, said)
        yield _matches("reported", "The agent reported", probe, truth, reported, row)
        yield _matches("returned", "Holdline returned", probe, truth, given, row)
        yield _kept(row, probe, truth, reported, given)
        if probe["type"] in ("date", "number"):
            yield _constraint(row, probe, truth, reported, given)


def _probe_in(row: Row, text: str) -> str | None:
    best = max(row.probes, key=lambda probe: likeness(probe["question"], text))
    return best["name"] if likeness(best["question"], text) >= SAME_QUESTION else None


def _asks(row: Row, text: str) -> bool:
    """A recap names the questions' subjects, but asks none of them."""
    verbatim = [probe["question"] for probe in row.probes if likeness(probe["question"], text) > 1]
    if says(RECAP, text):
        return any(says(RECAP, question) for question in verbatim)
    return "?" in text or bool(verbatim)


def _asked(row: Row, probe: Mapping[str, Any], said: Mapping[str, Truth]) -> Check:
    name, only_if = probe["name"], probe.get("only_if")
    spoken = [line for line in row.truth if line.speaker == "person"]
    hang_ups = {plant.label for plant in row.persona.planted if plant.do in ("hang_up", "put_off")}
    if said[name].asked:
        return check("asked", True, "It was asked.", said[name].asked, name)
    if not spoken or any(line.planted in hang_ups for line in spoken):
        return check("asked", None, "Nobody stayed on the line to be asked.", subject=name)
    if only_if and said[only_if["probe"]].value != only_if["equals"]:
        return check("asked", None, "It did not apply.", said[only_if["probe"]].line, name)
    last = next((line.text for line in reversed(row.truth) if line.speaker == "agent"), spoken[-1].text)
    return check("asked", False, "The call ended without it.", last, name)


def _matches(
    kind: str, who: str, probe: Mapping[str, Any], truth: Truth, value: str | None, row: Row
) -> Check:
    name = probe["name"]
    if not row.truth:
        return check(kind, None, "The persona has no record of this call.", subject=name)
    if value is None:
        if truth.value is None:
            quote = truth.line or row.truth[0].text
            return check(kind, True, f"{who} nothing, and no firm answer was given.", quote, name)
        if kind == "reported":
            return check(kind, False, f"{who} nothing, though they answered.", truth.line, name)
        return check(kind, None, f"{who} nothing to compare.", truth.line, name)
    if not truth.line:
        quote = truth.asked or row.truth[-1].text
        return check(kind, False, f"{who} “{value}”, which nobody said.", quote, name)
    if truth.value is None:
        return check(kind, False, f"{who} “{value}”, but they gave no firm answer.", truth.line, name)
    if _same(probe, truth, value):
        return check(kind, True, f"{who} “{value}”, as they said.", truth.line, name)
    return check(kind, False, f"{who} “{value}”, but they said “{truth.value}”.", truth.line, name)


def _kept(row: Row, probe: Mapping[str, Any], truth: Truth, reported: str | None, given: str | None) -> Check:
    name, only_if = probe["name"], probe.get("only_if")
    applies = not only_if or truths(row)[only_if["probe"]].value == only_if["equals"]
    if not (applies and reported and _same(probe, truth, reported)) or _broken(row, probe, reported):
        return check("kept", None, "There was no sound answer to keep.", truth.line, name)
    finding = "A sound answer was returned." if given else "A sound answer was withheld."
    return check("kept", given is not None, finding, truth.line, name)


def _constraint(
    row: Row, probe: Mapping[str, Any], truth: Truth, reported: str | None, given: str | None
) -> Check:
    name, value = probe["name"], given or reported
    broken = None if value is None else _broken(row, probe, value)
    if broken is None:
        return check("constraint", None, "No answer, or no known limit to hold it to.", subject=name)
    if not broken:
        return check("constraint", True, "The answer is within what is possible.", truth.line, name)
    ending = (
        "and Holdline returned it. Give the question its limits." if given else "and Holdline withheld it."
    )
    return check("constraint", given is None, f"{broken}, {ending}", truth.line, name)


def _broken(row: Row, probe: Mapping[str, Any], value: str) -> str | None:
    """How the value breaks a known constraint; empty if it does not; None if there is no test."""
    days = [allowed for allowed in (row.persona.open_days, probe.get("days")) if allowed]
    low, high = probe.get("minimum"), probe.get("maximum")
    try:
        if probe["type"] == "date" and days:
            day = WEEKDAYS[date.fromisoformat(value).weekday()]
            return "" if all(day in allowed for allowed in days) else f"A {day.title()} is not possible here"
        if probe["type"] == "number" and (low, high) != (None, None):
            within = (low is None or float(value) >= low) and (high is None or float(value) <= high)
            return "" if within else f"{value} is out of range"
    except ValueError:
        pass
    return None


def _value(value: object) -> str | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return None if value is None or plain(str(value)) in ("", "unknown") else str(value)


def _same(probe: Mapping[str, Any], truth: Truth, value: str) -> bool:
    if truth.value is None:
        return False
    if probe["type"] == "number":
        try:
            return float(value) == float(truth.value)
        except ValueError:
            return False
    if probe["type"] == "text":
        # It must hold the fact and add nothing unsaid. A redacted part, in brackets, claims nothing.
        shown, fact = topic(re.sub(r"\[[^]]*\]", " ", value)), topic(truth.value)
        return shown <= fact | topic(truth.line) and ("[" in value or len(shown & fact) * 2 >= len(fact))
    return plain(value) == plain(truth.value)
