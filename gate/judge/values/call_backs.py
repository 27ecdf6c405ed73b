"""The moment meant by words such as "after two" or "in half an hour"."""

import re
from datetime import date, datetime, time, timedelta

from gate.judge.values.dates import Calendar, date_mentions
from gate.judge.values.spoken import digitise
from gate.judge.values.times import time_mentions

OPENING = time(9)
_PARTS = {
    "after lunch|post lunch|lunch is|afternoon|arvo": time(14),
    "lunch": time(13),
    "tea ?time|evening|tonight": time(17),
    "morning|1th thing|early": OPENING,
}
_LATE = re.compile(r"afternoon|arvo|evening|night|tea ?time")
_SAME_TIME = re.compile(r"(?:this|same) time")
_COUNTS = {"a": 1, "an": 1, "a couple": 2, "a few": 3, "half": 0.5, "a half": 0.5, "quarter": 0.25}
_WAIT = re.compile(
    r"(?<!\S)(?:(?P<quarters>3 quarters)|(?P<count>(?:[1-9]\d?|1\d\d)(?:\.\d+)?|"
    r"quarter|(?:a )?half|a couple|a few|an?))"
    r"(?: of)?(?: an)? (?P<unit>min(?:ute)?|hour)s?\b(?! past| to \d)(?P<half> and a half)?"
    r"|^in (?P<minutes>\d\d?)\W*$"
)


def moment(words: str, called_at: datetime, *, month_first: bool = False) -> datetime | None:
    """In the place's own time, and after the call. None if the words name no time."""
    spoken, start = digitise(words).text, called_at.replace(second=0, microsecond=0)
    if wait := _WAIT.search(spoken):
        return start + _length(wait)
    words = re.sub(r"(?i) minutes(?= past| to)", "", words)
    named = date_mentions(words, Calendar(called_at.date(), month_first))
    named = [mention for mention in named if not mention.implied] or named
    days = sorted(day for mention in named for day in mention.values if isinstance(day, date))
    for mention in named:
        words = words[: mention.start] + " " * (mention.end - mention.start) + words[mention.end :]
    clock = _clock(words, spoken) or ([start.time()] if _SAME_TIME.search(spoken) and days else [])
    if not (days or clock):
        return None
    moments = (
        datetime.combine(day, at, called_at.tzinfo)
        for day in days or (start.date(), start.date() + timedelta(days=1))
        for at in clock or [OPENING]
    )
    return min((one for one in moments if one > start), default=None)


def _length(wait: re.Match[str]) -> timedelta:
    if wait["minutes"]:
        return timedelta(minutes=int(wait["minutes"]))
    count = 0.75 if wait["quarters"] else _COUNTS.get(wait["count"]) or float(wait["count"])
    return timedelta(minutes=(count + 0.5 * bool(wait["half"])) * (60 if wait["unit"] == "hour" else 1))


def _clock(words: str, spoken: str) -> list[time]:
    """Of a clock face's two readings, the one that the part of the day, or else working hours, point to."""
    for mention in time_mentions(words):
        readings = sorted(at for at in mention.values if isinstance(at, time))
        if "morning" in spoken:
            return readings[:1]
        working = [at for at in readings if time(7) <= at <= time(20)]
        return readings[-1:] if _LATE.search(spoken) else working or readings
    return [at for part, at in _PARTS.items() if re.search(part, spoken)][:1]
