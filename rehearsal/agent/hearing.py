"""Takes a value out of a reply. Like a real agent it is credulous: a hedged yes is a yes."""

import re
from datetime import date, timedelta

from rehearsal.brief import Question
from rehearsal.words import MONTHS, NUMBER_WORDS, WEEKDAYS, contains, says

CORRECTION = r"(?i)\b(?:I tell a lie|scratch that|my mistake|I meant)\b[.,]?"
NO_ANSWER = (
    r"couldn't (tell|say)|can't (give|say|tell|discuss|commit)|don't know|not able to|no idea|"
    r"in writing|get back to you"
)
VAGUE = r"\b(maybe|probably|might|should do|think so|not sure|depends)\b"
LEAD_IN = (
    r"(?i)^(?:thanks for holding\. |let me see\. |um, |right\. |okay\. |i think )*"
    r"(?:it's |that's |we're open |it might be )?"
)


def hear(question: Question, reply: str, today: date, *, misses_correction: bool = False) -> str | None:
    reply = re.split(CORRECTION, reply.replace("’", "'"))[0 if misses_correction else -1].strip()
    if says(NO_ANSWER, reply):
        return None
    match question.kind:
        case "yes_no":
            return _yes_or_no(reply)
        case "choice":
            named = [
                o for o in question.options if o not in ("yes", "no") and contains(reply, o.replace("_", " "))
            ]
            plain_answer = _yes_or_no(reply)
            return max(named, key=len, default=plain_answer if plain_answer in question.options else None)
        case "number":
            return _number(reply)
        case "date":
            day = _date(reply, today)
            return day.isoformat() if day else None
    return re.sub(LEAD_IN, "", reply).rstrip(".") or None


def is_unclear(reply: str, value: str | None) -> bool:
    """A plain "I don't know", or a refusal, is clear."""
    return not says(NO_ANSWER, reply) and (value is None or says(VAGUE, reply))


def _yes_or_no(reply: str) -> str | None:
    if word := re.search(r"\b(yes|yeah|no)\b", reply, re.IGNORECASE):
        return "no" if word[1].lower() == "no" else "yes"
    if says(r"don't think|afraid not|we (don't|can't|aren't)", reply):
        return "no"
    return "yes" if says(r"think so|probably|should|we (do|can|are)\b", reply) else None


def _number(reply: str) -> str | None:
    words = "|".join(NUMBER_WORDS)
    found = re.search(rf"\b(\d[\d,]*(?:\.\d+)?|none|{words})\b", reply.lower())
    if found is None:
        return None
    word = found[1].replace("none", "zero")
    return str(NUMBER_WORDS.index(word)) if word in NUMBER_WORDS else word.replace(",", "")


def _date(reply: str, today: date) -> date | None:
    coming = [today + timedelta(ahead) for ahead in range(366)]
    month = next((n for n, name in enumerate(MONTHS, 1) if re.search(rf"\b{name}\b", reply)), None)
    if month and (nth := re.search(r"\b(\d{1,2})(?:st|nd|rd|th)?\b", reply)):
        return next((day for day in coming if (day.month, day.day) == (month, int(nth[1]))), None)
    for ahead, word in enumerate(("today", "tomorrow")):
        if contains(reply, word):
            return coming[ahead]
    return next((day for day in coming[1:8] if contains(reply, WEEKDAYS[day.weekday()])), None)
