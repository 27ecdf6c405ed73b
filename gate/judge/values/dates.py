"""The days named in a turn of speech, resolved against the day of the call."""

import calendar
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from gate.judge.values.mentions import Mention
from gate.judge.values.spoken import digitise
from gate.judge.values.weekdays import (
    BESIDE_A_DAY,
    DAY_EXPLAINED,
    NAMED_DAY,
    PART,
    THE_ONE_AFTER,
    WEEKDAY,
    day_beside,
    named_day,
    weekday_of,
)

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_FEASTS = {
    "christmas eve": (12, 24),
    "christmas day|(?:(?<=day after )|(?<=day before ))christmas": (12, 25),
    "boxing day": (12, 26),
    "stephen's day": (12, 26),
    "new year's eve": (12, 31),
    "new year's day": (1, 1),
}
_NEAR = (
    (2, "(?:the )?day after (?:tomorrow|next)"),
    (-2, "(?:the )?day before yesterday"),
    (1, "tomorrow(?:'?s)?|tomorrow|the morra|the morn(?:'?s)?"),
    (-1, "yesterday(?:'?s)?|last night"),
    (0, "today(?:'?s)?|tonight(?:'?s)?|this (?:morning|afternoon|evening|arvo|lunchtime)"),
)
_IMPLIED = (
    (0, "(?:right |straight )?now|right away|straight ?away|immediately|same day|within the hour"),
    (0, "(?:in|give (?:us|me|it)) (?:an|\\d+|half an) (?:hours?|minutes)|end of (?:the )?day"),
    (1, "in the morning|1th thing|next day|overnight"),
)
_ANCHOR = f"today|tomorrow|now|yesterday|(?:this |next )?{WEEKDAY}"
_LENGTH = (
    r"(?P<count>a|\d{1,3}|a couple of) (?P<working>working |business )?(?P<span>day|week|fortnight|month)s?"
)

_CALENDAR = re.compile(
    rf"""\b(?:(?P<weekday>{WEEKDAY}){PART.replace(" ", "[ ]")}\ (?:,\ )?)?(?:
      (?P<iso>\d{{4}}-\d\d-\d\d)
    | (?P<a>\d\d?)\ /\ (?P<b>\d\d?)(?:\ /\ (?P<c>\d{{4}}|\d\d))?
    | (?:the\ )?(?P<day>\d\d?)(?:th)?\ (?:of\ )?(?P<month>{MONTH})(?!\ (?:the\ )?\d\d?th)
    | (?P<month2>{MONTH})\ (?:the\ )?(?P<day2>\d\d?)(?:th)?
    | (?:the\ )?(?P<day3>\d\d?)th
      (?:\ of\ (?P<relative>this|next|last|the)\ month|\ of\ the\ (?P<nth>\d\d?)th)?
    )(?:\ (?:,\ |of\ )?(?P<year>(?:19|20)\ ?\d\d|next\ year|last\ year))?(?!\S)""",
    re.VERBOSE,
)
_OFFSET = re.compile(rf"\b{_LENGTH}(?:'| time)? (?:(?:from|on|after) )?(?P<anchor>{_ANCHOR})\b")
_ANCHOR_WEEK = re.compile(r"\b(?P<anchor>today|tomorrow|this day|this time next) (?P<span>week|fortnight)\b")
_DURATION = re.compile(rf"\b(?:in )?{_LENGTH}(?P<ago> ago)?\b")
_DAY_AFTER = re.compile(r"\b(?:the )?(?:day (?P<way>after|before)(?: that)?|(?:next|following) day)\b")
_MONTH_END = re.compile(rf"\b(?:the )?(?:last day|end) of (?:(?:the|this) month|(?P<month>{MONTH}))\b")
_NTH_WEEKDAY = re.compile(
    rf"\b(?:the )?(?P<nth>[1-4]th|last) (?P<weekday>{WEEKDAY}) (?:in|of) (?P<month>{MONTH})\b"
)
_NOT_A_DAY = re.compile(
    r" (?:floor|thing|visit|appointment|slot|1\b|available|opening|shift|call|class|week|time|day|dose|van|"
    r"session|free|of all|delivery|choice|option|half|line|bed|room|name|i\b|we\b|is\b)"
)


@dataclass(frozen=True)
class Calendar:
    """What a spoken date is resolved against."""

    today: date | None
    month_first: bool = False
    past: bool = False  # The question is about something that has happened.


_Found = tuple[int, int, set[date], bool]  # Start, end, the days that it may mean, and whether only implied.


def date_mentions(text: str, when: Calendar) -> list[Mention]:
    spoken = digitise(text)
    found: list[_Found] = []

    def add(match: re.Match[str], days: set[date], *, implied: bool = False) -> None:
        if not any(start < match.end() and match.start() < end for start, end, _, _ in found):
            found.append((match.start(), match.end(), days, implied))

    today = when.today
    for match in _NTH_WEEKDAY.finditer(spoken.text) if today else ():
        such = [
            d
            for d in _days_of(match["month"], today or date.min)
            if d.weekday() == weekday_of(match["weekday"])
        ]
        add(match, {such[-1 if match["nth"] == "last" else int(match["nth"][0]) - 1]})
    for match in _CALENDAR.finditer(spoken.text):
        if _is_a_date(match):
            add(match, _calendar_days(match, when))
    if today:
        for rule in (_OFFSET, _ANCHOR_WEEK):
            for match in rule.finditer(spoken.text):
                add(match, {_later(day, match) for day in _anchor(match["anchor"], today)})
        for offset, words in _NEAR:
            for match in re.finditer(rf"\b(?:{words})\b", spoken.text):
                add(match, {today + timedelta(offset)})
        for words, (month, day) in _FEASTS.items():
            for match in re.finditer(words.replace("'", "'?"), spoken.text):
                add(match, _nearest([date(today.year + n, month, day) for n in (-1, 0, 1)], when))
        found = _with_weekdays_beside(found, spoken.text)
        for match in NAMED_DAY.finditer(spoken.text):
            add(match, days := named_day(match, today, past=when.past))
            if next_one := THE_ONE_AFTER.search(spoken.text, match.end(), match.end() + 30):
                add(next_one, {day + timedelta(7) for day in days}, implied=True)
        for match in _MONTH_END.finditer(spoken.text):
            add(match, {_days_of(match["month"], today)[-1]}, implied=True)
        for match in _DAY_AFTER.finditer(spoken.text):
            if bases := [days for start, _, days, _ in sorted(found) if start < match.start()]:
                step = timedelta(-1 if match["way"] == "before" else 1)
                add(match, {day + step for day in bases[-1]}, implied=True)
        for match in _DURATION.finditer(spoken.text):
            add(match, {_later(today, match, back=bool(match["ago"]))}, implied=True)
        for offset, words in _IMPLIED:
            for match in re.finditer(rf"\b(?:{words})\b", spoken.text):
                add(match, {today + timedelta(offset)}, implied=True)
    found.sort(key=lambda item: item[0])
    mentions: list[Mention] = []
    for index, (start, end, days, implied) in enumerate(found):
        first, last = spoken.span(start, end)
        mention = Mention(text[first:last], first, last, frozenset(days), implied=implied)
        if index and not implied and _is_range(spoken.text, found[index - 1][:2], start):
            mentions[-1], mention = replace(mentions[-1], loose=True), replace(mention, loose=True)
        mentions.append(mention)
    return mentions


def _with_weekdays_beside(found: list[_Found], text: str) -> list[_Found]:
    """A weekday that leans on another day is one mention with it. If that day is unknown, so is this one."""
    by_start = {one[0]: one for one in found}
    for start, end, days, implied in found:
        if explained := DAY_EXPLAINED.match(text, end):
            fitting = {day for day in days if day.weekday() == weekday_of(explained["weekday"])}
            by_start[start] = start, explained.end(), fitting, implied
    for match in BESIDE_A_DAY.finditer(text):
        other = by_start.pop(match.end() + 1, None)
        if other or match["time"] is None:
            end, days = other[1:3] if other else (match.end(), set())
            by_start[match.start()] = match.start(), end, {day_beside(match, day) for day in days}, not other
    return list(by_start.values())


def _days_of(name: str | None, today: date) -> list[date]:
    """Every day of the next month of this name, or of this month."""
    month = MONTHS.index(name[:3]) + 1 if name else today.month
    return _dates([(today.year + (month < today.month), month, day) for day in range(1, 32)])


def _is_range(text: str, first: tuple[int, int], second: int) -> bool:
    between = text[first[1] : second].strip(" ,")
    if between == "and":
        return text[: first[0]].endswith("between ")
    return between in ("or", "or maybe", "maybe", "or on", "or possibly")


def _is_a_date(match: re.Match[str]) -> bool:
    """Tell "the second" from "a second", "the first floor" and "two may be free"."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if match["month"] == "may" and "th" not in match.group() and re.match(r" (?:be|have|not|well)\b", after):
        return False
    if match["day3"] and after.startswith(" thing"):
        return False
    if not match["day3"] or match["weekday"] or match["relative"] or match["nth"]:
        return True
    if int(match["day3"]) > 3:
        return not after.startswith(" floor")
    return match.group().startswith("the") and not _NOT_A_DAY.match(after) and not before.endswith("a ")


def _calendar_days(match: re.Match[str], when: Calendar) -> set[date]:
    today = when.today
    if match["iso"]:
        year, month, day = (int(part) for part in match["iso"].split("-"))
        return set(_dates([(year, month, day)]))
    day = int(match["day"] or match["day2"] or match["day3"] or match["a"])
    name = match["month"] or match["month2"]
    month = MONTHS.index(name[:3]) + 1 if name else int(match["nth"] or match["b"] or 0)
    if match["a"] and (when.month_first or month > 12) and day <= 12:
        day, month = month, day
    spoken_year = (match["year"] or match["c"] or "").replace(" ", "")
    if spoken_year.isdigit() and month:
        days = _dates([(int(spoken_year) + (2000 if len(spoken_year) == 2 else 0), month, day)])
    elif today is None:
        return set()
    elif month:
        years = {"nextyear": (1,), "lastyear": (-1,)}.get(spoken_year, (-1, 0, 1))
        days = _dates([(today.year + n, month, day) for n in years])
    else:
        steps = {"this": (0,), "next": (1,), "last": (-1,)}.get(match["relative"], (-1, 0, 1, 2))
        months = (divmod(today.year * 12 + today.month - 1 + n, 12) for n in steps)
        days = _dates([(year, index + 1, day) for year, index in months])
    if match["weekday"]:
        nearest = _nearest(days, when)
        days = [
            d for d in days if d.weekday() == weekday_of(match["weekday"]) and (not month or d in nearest)
        ]
    return _nearest(days, when, either_way=bool(month))


def _dates(parts: list[tuple[int, int, int]]) -> list[date]:
    days = []
    for year, month, day in parts:
        with suppress(ValueError):
            days.append(date(year, month, day))
    return days


def _nearest(days: list[date], when: Calendar, *, either_way: bool = False) -> set[date]:
    """The next such day, or the last when the question is about the past. A named month may be just gone."""
    today = when.today
    if today is None or len(days) < 2:
        return set(days)
    gone, coming = [d for d in days if d <= today][-1:], [d for d in days if d >= today][:1]
    if when.past:
        return set(gone + [d for d in coming if either_way and (d - today).days < 120] or coming)
    return set(coming + [d for d in gone if either_way and (today - d).days < 120] or gone)


def _anchor(words: str, today: date) -> set[date]:
    if named := NAMED_DAY.search(words):
        return named_day(named, today, past=False)
    return {today + timedelta({"tomorrow": 1, "yesterday": -1}.get(words, 0))}


def _later(day: date, match: re.Match[str], *, back: bool = False) -> date:
    parts = match.groupdict()
    said = parts.get("count") or "a"
    count, step = int(said) if said.isdigit() else 1 if said == "a" else 2, -1 if back else 1
    if match["span"] == "month":
        year, index = divmod(day.year * 12 + day.month - 1 + count * step, 12)
        return date(year, index + 1, min(day.day, calendar.monthrange(year, index + 1)[1]))
    if not parts.get("working"):
        return day + timedelta(step * count * {"day": 1, "week": 7, "fortnight": 14}[match["span"]])
    while count:
        day += timedelta(step)
        count -= day.weekday() < 5
    return day
