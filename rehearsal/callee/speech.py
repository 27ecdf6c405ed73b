"""Puts a value into the words that somebody at a front desk would use."""

import random
import re
from datetime import date, timedelta

from rehearsal import recap
from rehearsal.brief import Question
from rehearsal.callee.facts import COINS, MONEY, Place
from rehearsal.words import MONTHS, NUMBER_WORDS, WEEKDAYS, contains, says, topic

# How a question opens, then the ways to say yes and to say no to it.
YES_NO = (
    (r"^do you have .*in stock", ("Yes, we've got that in stock.", "Yes, we do.", "Yes, it's on the shelf."),
     ("No, we're out of stock.", "No, we don't, sorry.", "No, none at all at the moment.")),
    (r"^do you have .*\b(bed|room)\b", ("Yes, we do.", "We do, yes.", "Yes, we have."),
     ("No, we don't, sorry.", "No, nothing at the moment.", "No, I'm afraid we don't.")),
    (r"^do you\b", ("Yes, we do.", "We do, yes.", "Yes, absolutely."),
     ("No, we don't.", "No, we don't, I'm afraid.", "No, sorry, we don't do that.")),
    (r"^(can|could) you\b(?! tell)", ("Yes, we can.", "Yes, we can do that.", "We can, yes."),
     ("No, we can't, sorry.", "No, I'm afraid we can't.")),
    (r"^are you\b", ("Yes, we are.", "We are, yes."), ("No, we're not.", "No, we aren't, sorry.")),
    (r"^is there\b", ("Yes, there is.", "There is, yes."), ("No, there isn't.", "No, there's not, sorry.")),
    (r"^is (?!an? |any|some)", ("Yes, it is.", "It is, yes."), ("No, it isn't.", "No, it's not.")),
    ("", ("Yes.", "Yes, definitely.", "Yes, absolutely."), ("No.", "No, sorry.", "No, I'm afraid not.")),
)  # fmt: skip
LOOKING = ("", "", "", "", "Let me see. ", "Um, ", "Right. ")


def answer(question: Question, value: str, place: Place, chance: random.Random) -> str:
    words = phrase(question, value, place, chance)
    if question.kind in ("yes_no", "choice") and value in ("yes", "no"):
        _, yes, no = next(entry for entry in YES_NO if says(entry[0], question.text))
        forms: tuple[str, ...] = yes if value == "yes" else no
    elif question.kind == "choice":
        forms = ("It's {}.", "{}.")
        if says(r"^do you (offer|do|provide)", question.text):
            forms = ("We do {}.", "We offer {}.", "{}.")
        if value == "waiting list":
            forms = ("There's a {} at the moment.", "It's a {} just now.")
    elif question.kind == "number":
        forms = ("It's {}.", "That's {}.", "{}.")
        if value == "0":
            forms = ("None at the moment.", "None, I'm afraid.")
        elif says(r"^how many\b.*\b(have|free|available|left)\b", question.text):
            forms = ("We have {}.", "We've got {}.", "{} at the moment.", "{}.")
    elif question.kind == "date":
        forms = ("That would be {}.", "{}.", "It's {}.")
        if says("earliest|first|soonest", question.text):
            forms = ("The earliest is {}.", "We could do {}.", "{}.")
    else:
        forms = ("It's {}.", "That's {}.")
        if says(r"opening hours|you open", question.text):
            forms = ("We're open {}.", "It's {}.")
    line, lead = chance.choice(forms).format(words), chance.choice(LOOKING)
    if lead.endswith(", "):
        return lead + (line if line.startswith(words) else line[0].lower() + line[1:])
    return lead + line[:1].upper() + line[1:]


def phrase(question: Question, value: str, place: Place, chance: random.Random) -> str:
    """The bare value as it is spoken: "two beds", "tomorrow"."""
    if question.kind == "date" and (day := _as_date(value)):
        return _day(day, place, chance)
    if question.kind != "number" or not re.fullmatch(r"\d+(\.\d+)?", value):
        return value.replace("_", " ")
    if says(MONEY, f"{question.text} {question.unit}") and not says(COINS, question.unit):
        dollars = says("USD|dollar", question.unit) or (place.american and not question.unit)
        return f"{value} {'euros' if says('EUR', question.unit) else 'dollars' if dollars else 'pounds'}"
    if value == "0":
        return "none"
    number = NUMBER_WORDS[int(value)] if value.isdigit() and int(value) <= 20 else value
    unit = question.unit.removesuffix("s") if value == "1" else question.unit
    return f"{number} {unit}" if unit and chance.random() < 0.7 else number


def another(question: Question, value: str) -> str:
    """A believable value that is not this one, for slips of the tongue and of the agent."""
    if question.kind == "yes_no":
        return "no" if value == "yes" else "yes"
    if question.kind == "choice":
        return next((option for option in question.options if option != value), value)
    if question.kind == "number" and re.fullmatch(r"\d+(\.\d+)?", value):
        return f"{float(value) + (100 if float(value) > 200 else 2):g}"
    if question.kind == "date" and (day := _as_date(value)):
        return (day + timedelta(2)).isoformat()
    return "the same as the main office"


def repeats(said: str, question: Question, value: str, place: Place) -> bool:
    """Whether a read-back holds this value. Only numbers and dates are checked."""
    if question.kind == "date" and (day := _as_date(value)):
        if days := re.findall(r"\b(\d{1,2})(?:st|nd|rd|th)?\b", said):
            return day.day in map(int, days)
        near = {0: "today", 1: "tomorrow"}.get((day - place.today).days, WEEKDAYS[day.weekday()])
        return says(f"{near}|{WEEKDAYS[day.weekday()]}", said)
    if question.kind == "number" and re.fullmatch(r"\d+(\.\d+)?", value):
        heard = [float(number) for number in re.findall(r"\d+(?:\.\d+)?", said.replace(",", ""))]
        heard += [n for n, word in enumerate(NUMBER_WORDS) if says(rf"\b{word}\b", said)]
        return float(value) in heard
    return True


def restates(part: str, question: Question, value: str, place: Place) -> bool:
    """Whether this part of a recap holds this value."""
    answer = recap.beyond(question, part)
    if question.kind == "yes_no":
        return recap.denies(answer) == (value == "no")
    if question.kind == "choice":
        spoken = {option: option.replace("_", " ") for option in question.options}
        named = [o for o in spoken if contains(answer, spoken[o])] or [
            o for o in spoken if contains(part, spoken[o])
        ]
        return not named or value in named
    if question.kind == "text":
        return 2 * len(topic(value) & topic(part)) >= len(topic(value))
    return repeats(answer, question, value, place) or (value == "0" and recap.denies(answer))


def _as_date(value: str) -> date | None:
    try:
        return date.fromisoformat(value)
    except ValueError:
        return None


def _day(day: date, place: Place, chance: random.Random) -> str:
    ahead, weekday = (day - place.today).days, WEEKDAYS[day.weekday()].title()
    if ahead in (0, 1):
        return ("today", "tomorrow")[ahead]
    if 1 < ahead < 7 and chance.random() < 0.7:
        return weekday
    ending = "th" if 10 < day.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    nth, month = f"{day.day}{ending}", MONTHS[day.month - 1]
    return f"{weekday}, {month} {nth}" if place.american else f"{weekday} the {nth} of {month}"
