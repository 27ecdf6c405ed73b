"""The quantities in a turn of speech, in the probe's unit."""

import re
from dataclasses import replace

from gate.judge.transcript.words import content, stem
from gate.judge.values.mentions import Mention
from gate.judge.values.spoken import Spoken, digitise
from gate.judge.values.units import MONEY, UNITS, convert, periods, wanted_unit
from gate.schema.records import Probe

_N = r"\d{1,15}(?:\.\d{1,6})?"
_COIN = r"pounds?|quid|dollars?|bucks|euros?|rupees?"
_SPAN = r"(?:minute|hour|day|night|week|fortnight|month|year)"
_MEASURE = rf"(?:{_SPAN}|mile|kilo|stone|litre|liter)"
_QUANTITY = re.compile(
    rf"""(?<!\S)(?:
      (?P<whole>\d{{1,9}})\ (?P<coin>{_COIN})\ (?:and\ )?(?P<cents>\d\d?)
      (?:\ (?:pence|p|cents?))?(?!\ {_SPAN})
    | (?P<count>\d{{1,9}}|an?)\ (?:(?P<span>{_MEASURE})s?\ )?and\ a\ (?P<part>half|quarter)
      (?P<thousands>\ (?:1000|grand|k))?
    | (?P<hours>\d{{1,3}}|an)\ hours?\ (?:and\ )?(?P<minutes>\d\d?)(?:\ minutes)?
    | (?P<share>half|(?:a\ )?quarter|3\ quarters)\ (?:of\ )?(?:an?\ )?(?P<of>{_MEASURE}|dozen)
    | (?:(?P<sum_symbol>[$£€₹])\ )?(?P<sum>[1-9]\d?000\ (?:and\ )?[1-9]\d\d?|[1-9]\d?\d?00\ and\ [1-9]\d)
      (?=$|\ (?:[.,]|a\b|per\b|{_COIN}))
    | (?P<clock>\d\d?:\d\d)(?=\ (?:(?:{_COIN})\ )?(?:an?|per)\ {_SPAN})
    | ^(?P<bare_span>fortnight)
    | (?P<dozens>\d{{1,3}}|a)\ dozen
    | (?P<sign>(?:minus|negative|-)\ )?(?P<symbol>[$£€₹]\ )?
      (?P<run>\d(?:\ ,\ \d(?!\S)){{2,12}}|{_N}(?:\ \d{{1,4}}(?!\S)){{0,12}})(?P<kilo>\ k)?
    | (?P<word>once|twice|thrice|(?:a\ )?(?:fiver|tenner)
      | (?:a\ )?couple(?:\ of)?|a\ pair(?:\ of)?|both|a\ single|an?(?=\ [a-z]))
    | (?P<ordinal>\d{{1,3}})th
    )(?!\S)""",
    re.VERBOSE,
)
_IMPLIED = (
    (0, r"none|nil|nothing|no (?:charge|fee|cost|copay|wait\w*)|free of charge|(?:it's|its|is|are|all) free"),
    (0, r"not (?:a|1) \w+|(?:n't|not) (?:\w+ ){0,2}any|(?:we're|we are|completely) full|out of stock|^free"),
    (0, r"(?:n't|not|never) charge|same day|all out|sold out|waived|on the house|on us"),
    (1, r"(?:just|only) (?:for )?(?:me|myself)|by myself|alone|on my own|next day|overnight"),
    (2, r"(?:me|myself) and (?:my|a) \w+|my \w+ and (?:i|me)"),
    (7, r"every (?:single )?day|daily"),
    (5, r"monday (?:to|through) friday|every weekday"),
    (24, r"a?round the clock"),
)
_WORDS = {"once": 1, "single": 1, "a": 1, "an": 1, "thrice": 3, "fiver": 5, "tenner": 10}  # Any other is two.
_SHARES = {"half": 0.5, "quarter": 0.25, "a quarter": 0.25, "3 quarters": 0.75}
_UNIT_AFTER = re.compile(r" (?:(?:°|degrees?|working|business|full|whole|more|clear|calendar) )*(\S+)")
_JOINED = re.compile(r"(?:\S+ )?(?:, )?(?:to|or|-|up to|or maybe|maybe|through)(?: [$£€₹])?")
_OPENS_A_RATE = re.compile(
    rf"(?:\d|{_COIN}|times|twice|once|(?:\d|few|of) (?:\w+ )?(?!is |was |takes )\w+s) $"
)
_NOT_A_COUNT = re.compile(r"(?:\b(?:no|that|this|which|other|the last|each|every|next|new|old|wrong) )$")
_NOT_A_COUNT_AFTER = re.compile(r" (?:moment|sec|2th|tick|ticks|secs|o'?clock|[ap]m)\b")


def number_mentions(text: str, probe: Probe) -> list[Mention]:
    spoken = digitise(text)
    wanted = wanted_unit(probe.unit, probe.question)
    asked_period = periods(f"{probe.question} {probe.unit}")
    found: list[tuple[re.Match[str], Mention]] = []
    for match in _QUANTITY.finditer(spoken.text):
        mention = _mention(spoken, match, probe, wanted, asked_period)
        if mention is None:
            continue
        if found and not mention.implied and _is_range(spoken.text, found[-1][0], match):
            found[-1] = found[-1][0], replace(found[-1][1], loose=True)
            mention = replace(mention, loose=True)
        found.append((match, mention))
    return sorted([mention for _, mention in found] + _implied(spoken, probe), key=lambda m: m.start)


def _mention(
    spoken: Spoken, match: re.Match[str], probe: Probe, wanted: tuple[str, float] | None, period: set[str]
) -> Mention | None:
    before, after = spoken.text[max(0, match.start() - 40) : match.start()], spoken.text[match.end() :][:60]
    values, unit_name = _readings(match, money=wanted is None or wanted[0] in MONEY)
    end = match.end()
    following = _UNIT_AFTER.match(after)
    if not unit_name and following and following[1].removesuffix("'s") in UNITS:
        unit_name, end = following[1].removesuffix("'s"), end + following.end()
    elif match["word"] in ("a", "an"):
        if not following or stem(following[1]) not in content(f"{probe.unit} {probe.question}"):
            return None
        end += following.end()
    if match["word"] in ("a", "an") and _OPENS_A_RATE.search(before):
        return None  # The "a week" of "forty pounds a week".
    if unit_name and wanted:
        values = {converted for value in values for converted in convert(value, UNITS[unit_name], wanted)}
    if _counts_something_else(unit_name, before, probe, wanted):
        values = set()
    said_period = periods(re.split(r"[.,;?]|\d|\b(?:so|and|or|but)\b", after)[0])
    if not said_period and not re.search(r"\d", re.sub(r"4 weekly", "", spoken.text[: match.start()])):
        said_period = periods(before)  # "It's billed monthly, five thousand."
    if period and said_period and not period & said_period:
        values = set()
    pronoun = match["run"] == "1" and bool(_NOT_A_COUNT.search(before))
    implied = bool(match["word"] or match["ordinal"] or pronoun or _NOT_A_COUNT_AFTER.match(after))
    start, stop = spoken.span(match.start(), end)
    return Mention(spoken.source[start:stop], start, stop, frozenset(values), implied=implied)


def _counts_something_else(
    unit_name: str, before: str, probe: Probe, wanted: tuple[str, float] | None
) -> bool:
    """In "four boxes of thirty", the four is not syringes and the thirty is not packs."""
    if wanted is None:
        return bool(probe.unit and unit_name) and UNITS[unit_name][0] == "container"
    inside = re.search(r"(\w+) of $", before)
    return wanted[0] == "container" and inside is not None and UNITS.get(inside[1]) == wanted


def _readings(match: re.Match[str], *, money: bool) -> tuple[set[float], str]:
    """The values that a matched phrase can have, and its unit if the phrase holds one."""

    def count(word: str) -> int:
        return int(word) if word.isdigit() else 1

    if match["whole"]:
        return {round(int(match["whole"]) + int(match["cents"]) / 100, 2)}, match["coin"]
    if match["count"]:
        scale = 1000 if match["thousands"] else 1
        return {(count(match["count"]) + _SHARES[match["part"]]) * scale}, match["span"] or ""
    if match["hours"]:
        return {count(match["hours"]) * 60 + int(match["minutes"])}, "minutes"
    if match["share"]:
        share = _SHARES[match["share"]]
        return ({share * 12}, "") if match["of"] == "dozen" else ({share}, match["of"])
    if match["sum"]:  # A figure only half turned into digits: "900 and 50".
        return {sum(map(int, re.findall(r"\d+", match["sum"])))}, match["sum_symbol"] or ""
    if match["clock"]:  # A price written as a time. Only an hourly one has pence.
        hourly = re.match(r"[^.,]*?(?:an|per) hour", match.string[match.end() :][:30])
        return {float(match["clock"].replace(":", "." if hourly else ""))} if money else set(), ""
    if match["bare_span"]:
        return {1}, match["bare_span"]
    if match["dozens"]:
        return {count(match["dozens"]) * 12}, ""
    if match["word"]:
        return {_WORDS.get(match["word"].split()[-1], 2)}, ""
    if match["ordinal"]:
        return {int(match["ordinal"])}, ""
    factor = (-1 if match["sign"] else 1) * (1000 if match["kilo"] else 1)
    groups = match["run"].replace(",", " ").split()
    return {value * factor for value in _run(groups, money=money)}, (match["symbol"] or "").strip()


def _run(groups: list[str], *, money: bool) -> set[float]:
    """Figures said one after another: "two ten" is 210, or 2.10 of a currency."""
    first, rest = groups[0], "".join(groups[1:])
    if len(set(groups)) == 1 and (len(groups) == 1 or len(first) > 2 or "." in first):
        return {float(first)}
    if len(groups) > 2 and first == rest:
        return {float(first)}  # "thirteen, one three"
    values = {float(first + rest)}
    if len(set(groups)) == 1:
        values.add(float(first))
    if money and len(groups[-1]) == 2 and "." not in first:
        values.add(float("".join(groups[:-1]) + "." + groups[-1]))
    return values


def _is_range(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    between = text[first.end() : second.start()].strip()
    if between.endswith("and"):
        return len(between.split()) <= 2 and text[: first.start()].endswith(("between ", "between about "))
    if between.endswith(" to") and between.split()[0] not in (*UNITS, "up", ","):
        return False  # "Two people to 14 Mill Lane".
    if "," in between and len(between.split()) > 2:
        return False  # "Twenty-eight days, or three after a death" is a rule and its exception.
    changed = re.search(r"(?:up|down|changed|dropped|risen|gone|went) from $", text[: first.start()])
    return bool(_JOINED.fullmatch(between)) and not changed and not first["word"]


def _implied(spoken: Spoken, probe: Probe) -> list[Mention]:
    subject = "|".join(re.escape(word) for word in sorted(content(f"{probe.unit} {probe.question}")))
    rules = (*_IMPLIED, (0, rf"no (?:\w+ )?(?:{subject})\w*")) if subject else _IMPLIED
    found = []
    for value, rule in rules:
        for match in re.finditer(rf"(?:\b|(?=n't))(?:{rule})\b", spoken.text):
            start, end = spoken.span(*match.span())
            found.append(Mention(spoken.source[start:end], start, end, frozenset({value}), implied=True))
    return found
