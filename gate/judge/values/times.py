"""Times of day, and opening hours."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import time

from gate.judge.values.mentions import Mention
from gate.judge.values.spoken import digitise
from gate.judge.values.weekdays import weekday_of

_HOUR = r"(?:2[0-4]|1\d|0?\d)"
_TIME = (
    r"(?:(?:half(?: past)?|(?:a )?quarter (?:past|after|to|of|till)|(?:5|10|20|25) (?:past|after)|"
    rf"2[05] to) {_HOUR}"
    rf"|(?:12 )?(?:noon|midday|midnight)|{_HOUR}[:.][0-5]\d|{_HOUR} (?:0 \d|[0-5][05]|[1-5]\d(?= [ap]m))"
    rf"|[012]\d[0-5][05]|{_HOUR} [1-5]\d(?! hour| day)|{_HOUR})(?: o'?clock| o clock)?"
    r"(?: [ap] ?m| (?:in the|this) (?:morning|afternoon|evening|arvo)| at night| tonight)?(?!\S)"
)
_CLOCK = re.compile(rf"(?<!\S){_TIME}")
_MINUTES_TO = re.compile(rf"(?<!\S)(5|10) to ({_HOUR})(?!\S)")
_WRITTEN = re.compile(rf"(?:(?:at|by|before|until|from) )?({_TIME})(?: \.)?")
_DAY = r"(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?(?:'?s)?"
_TO = r"(?:(?:right |all the way )?(?:up |through )?(?:to|too|till|til|until)|through|thru)"
_HOURS = re.compile(
    rf"(?<!\S)(?:(?P<always>24 (?:hours?(?: a day)?|(?:/ )?7)|a?round the clock)"
    rf"|(?P<days>{_DAY} (?:{_TO} ){_DAY}|{_DAY}(?: (?:, |and |& |/ )*{_DAY}(?! {_TO} {_DAY}))*|week ?days?|"
    r"week ?ends?"
    r"|(?:in|during|through) the week|every ?day|daily|all week|[567] days(?: a week)?)"
    rf"(?: (?:, )?(?:except|bar|but not|apart from|other than)(?: on| for)? (?P<but>{_DAY}))?"
    rf"|(?P<open>{_TIME}) (?:, )?(?:{_TO}|(?:and )?(?:we |we're )?(?:close|shut)\w*(?: at)?) "
    rf"(?P<close>{_TIME})"
    rf"|(?:{_TO}|(?:close|shut)\w* at) (?P<until>{_TIME})|(?P<closed>closed?|shut)(?! at| for))(?!\S)"
)
_DASH = re.compile(rf"(?i)(\d|[ap]\.?m\.?|noon|\b{_DAY}) ?- ?(?=\d|noon|midnight|{_DAY}\b)")
_PART_OF_DAY = re.compile(
    r"(?<!good )\b(morning|afternoon|evening|(?:to)?night)s? (?:(?:at|by|from|it'?s) )?$"
)
_ASKS_CLOSING = re.compile(r"(?i)\b(?:do|does) (?:you|the \w+) (?:close|shut)\b")
_ASKS_OPENING = re.compile(r"(?i)\b(?:do|does) (?:you|the \w+) open\b(?! (?:until|till|again))")

Span = tuple[frozenset[time] | None, frozenset[time]] | str  # Opening and closing, "always" or "closed".


def written_time(value: str) -> frozenset[time] | None:
    """The time that a reported value stands for, if that is all it is."""
    match = _WRITTEN.fullmatch(digitise(value).text)
    if match and re.search(r":|[ap] ?m\b|noon|midday|midnight|clock|half|quarter", match[1]):
        return _times(match[1])
    return None


def time_mentions(text: str, question: str = "") -> list[Mention]:
    spoken = digitise(text)
    found: list[Mention] = []
    end = None
    for match in _CLOCK.finditer(spoken.text):
        first, last = spoken.span(*match.span())
        mention = Mention(text[first:last], first, last, _likely(match, question))
        between = spoken.text[end : match.start()].strip() if end else ""
        if between == "or" or (between == "and" and "between" in spoken.text[:end].split()[-4:]):
            found[-1], mention = replace(found[-1], loose=True), replace(mention, loose=True)
        found.append(mention)
        end = match.end()
    for match in _MINUTES_TO.finditer(spoken.text):
        first, last = spoken.span(*match.span())
        times = _times(f"{(int(match[2]) - 1) % 12 or 12}:{60 - int(match[1])}")
        found.append(Mention(text[first:last], first, last, times, implied=True))
    return sorted(found, key=lambda mention: mention.start)


def _likely(match: re.Match[str], question: str) -> frozenset[time]:
    """The reader sees only "six", so the words before it, or the question, must say which six it is."""
    times = _times(match.group())
    if len(times) == 1:
        return times
    early, late = sorted(times)
    if part := _PART_OF_DAY.search(match.string[: match.start()][-40:]):
        return frozenset({early if part[1] == "morning" else late})
    if _ASKS_CLOSING.search(question) and early.hour < 11:
        return frozenset({late})
    return frozenset({early}) if _ASKS_OPENING.search(question) and early.hour >= 7 else times


def without_hours(value: str) -> str | None:
    """What is left of a value once its opening hours are taken out; None if it gives no hours."""
    text = _plain(value)
    if not any(match["open"] or match["always"] for match in _HOURS.finditer(text)):
        return None
    return _HOURS.sub(" ", text)


def hours_were_said(value: str, speech: Sequence[str]) -> bool:
    """Every span of hours in the value was said, and said of the days that the value gives it."""
    claimed, said = _items(value), _items(" . ".join(speech))
    spans = [item for item in said if not isinstance(item, frozenset)]
    days = frozenset().union(*(item for item in said if isinstance(item, frozenset)))
    if not any(isinstance(item, frozenset) for item in claimed):
        # A bare "till one" borrows an opening time only as the hours of some named day.
        spans = [span for span in spans if isinstance(span, str) or span[0] is not None]
    for item in claimed:
        if isinstance(item, frozenset):
            if not item <= days:
                return False
        elif item != "closed" and not any(_same(item, span) for span in spans):
            return False
    said_of = _by_day(said)
    return all(
        any(_same(span, other) for other in said_of[day])
        if day in said_of
        else span == "closed" or not said_of
        for day, day_spans in _by_day(claimed).items()
        for span in day_spans
    )


def _plain(text: str) -> str:
    return re.sub(rf"between ({_TIME}) and", r"\1 to", digitise(_DASH.sub(r"\1 to ", text)).text)


def _items(text: str) -> list[frozenset[int] | Span]:
    items: list[frozenset[int] | Span] = []
    for match in _HOURS.finditer(_plain(text)):
        if match["days"]:
            items.append(_days(match["days"]) - (_days(match["but"]) if match["but"] else frozenset()))
        elif match["open"] or match["until"]:
            items.append(
                (_times(match["open"]) if match["open"] else None, _times(match["close"] or match["until"]))
            )
        else:
            items.append("always" if match["always"] else "closed")
    return items


def _by_day(items: list[frozenset[int] | Span]) -> dict[int, list[Span]]:
    """Days and hours come in pairs, either way round. "9 to 6, Sundays 10 to 4" opens with none."""
    spans: dict[int, list[Span]] = {}
    at = int(len(items) % 2 and all(isinstance(item, tuple) for item in (items[0], items[-1])))
    while at + 1 < len(items):
        days, span = sorted(items[at : at + 2], key=lambda item: not isinstance(item, frozenset))
        if isinstance(days, frozenset) and not isinstance(span, frozenset):
            for day in days:
                spans.setdefault(day, []).append(span)
            at += 1
        at += 1
    return spans


def _same(claimed: Span, said: Span) -> bool:
    if isinstance(claimed, str) or isinstance(said, str):
        return claimed == said
    return bool(claimed[1] & said[1]) and (
        claimed[0] is None or said[0] is None or bool(claimed[0] & said[0])
    )


def _days(words: str) -> frozenset[int]:
    named = [weekday_of(day) for day in re.findall(rf"\b{_DAY}\b", words)]
    if len(named) == 2 and re.search(rf" {_TO} ", words):
        return frozenset((named[0] + n) % 7 for n in range((named[1] - named[0]) % 7 + 1))
    if named:
        return frozenset(named)
    if "end" in words:
        return frozenset({5, 6})
    if words[0].isdigit():
        return frozenset(range(int(words[0])))
    return frozenset(range(5 if re.search("week ?day|the week", words) else 7))


def _times(words: str) -> frozenset[time]:
    """Both readings of the clock face, unless the words settle it. Nobody means three in the night unsaid."""
    if re.search("noon|midday|midnight", words.replace("afternoon", "")):
        return frozenset({time(0 if "midnight" in words else 12)})
    figures = re.findall(r"\d+", words)
    if relative := re.match(r"(?:a )?(half|quarter|\d+) (past|after|to|of|till)\b|(half)", words):
        size = {"half": 30, "quarter": 15}.get(relative[1] or "half") or int(relative[1])
        minutes = int(figures[-1]) * 60 + (-size if relative[2] in ("to", "of", "till") else size)
    elif len(figures[0]) == 4:
        minutes = int(figures[0][:2]) * 60 + int(figures[0][2:])
    else:
        minutes = int(figures[0]) * 60 + int("".join(figures[1:]) or 0)
    early = minutes % 720
    if minutes >= 13 * 60 or (figures[0].startswith("0") and not re.search(r"p ?m", words)):
        choices = [minutes % 1440]
    elif re.search(r"\ba ?m\b|morning", words):
        choices = [early]
    elif re.search(r"\bp ?m\b|afternoon|evening|arvo|night", words):
        choices = [early + 720]
    else:
        choices = [early, early + 720] if early >= 5 * 60 else [early + 720]
    return frozenset(time(*divmod(choice, 60)) for choice in choices)
