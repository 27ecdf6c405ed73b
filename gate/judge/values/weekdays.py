"""Which day a spoken weekday means: "Friday", "Friday week", "the Friday before the tenth"."""

import re
from datetime import date, timedelta

from gate.schema.vocabulary import WEEKDAYS

WEEKDAY = f"(?:{'|'.join(WEEKDAYS)}|tues|weds|thurs|fri)(?:'?s|'d|'ll)?"
PART = "(?: (?:morning|afternoon|evening|night))?"
_WHICH = "this coming|this|coming|next|last|following"
_WEEK = "this week|next week|last week|the week after next|the following week|the week after|after next|week"
# What follows "the Monday after" when nothing is named for it to come after.
_NOTHING_NAMED = (
    r"(?=$| (?:[.,;?!]|that|this|is|was|[cw]ould|should|might|will|if|then|at|in|for|or|and|but|so|though|"
    r"yes|yeah)(?!\S))"
)
_TIME_OF_DAY = r"(?:\d+(?::\d\d)?|half(?! term)|noon|midday|breakfast|lunch|dinner|tea)(?:time)?(?!\S)"

NAMED_DAY = re.compile(
    rf"\b(?:(?P<lead>{_WEEK})(?:'s)? (?:, )?(?:on )?(?:the )?)?(?:(?P<which>{_WHICH}) )?"
    rf"(?P<weekday>{WEEKDAY}){PART}"
    rf"(?: (?:, )?(?:of |in )?(?P<week>{_WEEK}|(?<!, )after{_NOTHING_NAMED}|next|coming|just gone)"
    r"(?! (?:\d|lunch|noon)))?(?!\S)"
)
BESIDE_A_DAY = re.compile(
    rf"\bthe (?P<weekday>{WEEKDAY}) (?P<way>after(?!{_NOTHING_NAMED}| next\b)|before)\b"
    rf"(?P<time>(?= {_TIME_OF_DAY}))?"
)
THE_ONE_AFTER = re.compile(rf"\bthe 1 after{_NOTHING_NAMED}")
DAY_EXPLAINED = re.compile(rf" (?:, )?(?:that|which|it)(?:'?s| is) (?:an?|the) (?P<weekday>{WEEKDAY})(?!\S)")


def weekday_of(word: str) -> int:
    return [day[:3] for day in WEEKDAYS].index(word[:3])


def named_day(match: re.Match[str], today: date, *, past: bool) -> set[date]:
    weekday = weekday_of(match["weekday"])
    this_week = today + timedelta(weekday - today.weekday())
    coming = today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
    gone = today - timedelta((today.weekday() - weekday - 1) % 7 + 1)
    week, which, seven = match["week"] or match["lead"], match["which"], timedelta(7)
    fixed = {
        "this week": {this_week},
        "next week": {this_week + seven},
        "last week": {this_week - seven},
        "the week after next": {this_week + 2 * seven},
        "just gone": {gone},
        "after next": {coming + seven, this_week + 2 * seven},
    }
    if week in fixed:
        return fixed[week]
    if week in ("week", "after", "the week after", "the following week") or which == "following":
        return {coming + seven}
    if which == "last":
        return {gone, this_week - seven}
    if which == "next" or week == "next":
        # Said early in the week, "next Friday" is the Friday of next week.
        return {this_week + seven}
    if past and not which:
        return {gone}
    return {coming, today} if which == "this" and weekday == today.weekday() else {coming}


def day_beside(match: re.Match[str], day: date) -> date:
    """The nearest such weekday on that side of the day, and never the day itself."""
    step = 1 if match["way"] == "after" else -1
    return day + step * timedelta((step * (weekday_of(match["weekday"]) - day.weekday()) - 1) % 7 + 1)
