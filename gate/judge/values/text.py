"""Free text: every detail of the reported value must have been said."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from gate.judge.transcript.polarity import NEGATION
from gate.judge.transcript.words import STOP_WORDS, stem
from gate.judge.values.spoken import digitise
from gate.judge.values.times import hours_were_said, without_hours, written_time

_SAME = """dr doctor, mr mister, mrs missus misses, ms miss miz, st street saint, rd road, ave avenue av,
    blvd boulevard, ln lane, drive dr, ste suite, apt apartment, hwy highway, pkwy parkway, ct court,
    pl place, cres crescent,
    sq square, n north, s south, e east, w west, fl floor, ext extension x, no number, dept department,
    prof professor, sr sister, mt mount, mg milligram milligrams, mcg microgram micrograms, kg kilo kilos,
    ml mil mils millilitre millilitres milliliter milliliters, mon monday, tue tues tuesday, wed wednesday,
    thu thur thurs thursday, fri friday, sat saturday, sun sunday, jan january, feb february, mar march,
    apr april, jun june, jul july, aug august, sep sept september, oct october, nov november, dec december,
    % percent, £ pound pounds quid, $ dollar dollars bucks, € euro euros, min mins minutes, hr hrs hours,
    id identification, closed close shut shuts, vs versus against v, centre center, theatre theater,
    ltd limited, pvt private, inc incorporated, co company, mk mark, bldg building, rm room"""
_GROUPS = [frozenset(group.split()) for group in _SAME.split(",")]
# Words in which an agent reports an answer, and which add nothing to it.
_REPORTING = frozenset(
    stem(word)
    for word in """confirmed said says stated told staff practice pharmacy clinic office remains current today
    available unit units open only ask per via approximately am pm""".split()  # noqa: SIM905
)
_ALPHABET = """alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november
    oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu zed zee""".split()  # noqa: SIM905
_JOINERS = frozenset({",", ".", "-", "/", "dash", "hyphen", "slash", "stroke", "then", "and"})
_SYMBOLS = {"@": "at", ".": "dot", "_": "underscore", "-": "dash"}
_OTHER_NAMES = re.compile(
    r"(?P<at>@|\bat the rate(?: of)?\b)|\b(?:(?P<dash>hyphen)|(?P<dot>full stop|period))\b"
)
_EMAIL_OR_SITE = re.compile(
    r"[\w.+-]{1,64}@[\w.-]{1,200}\w|\b[\w-]{2,63}(?:\.[a-z]{2,20}){1,4}\b(?<![ap]\.m)"
)


def unsaid(value: str, speech: Sequence[str], question: str) -> list[str]:
    """The details of the value that are neither in the other end's `speech` nor given by the question."""
    rest = without_hours(value)
    if rest is not None and not hours_were_said(value, speech):
        return [value]
    heard = _heard(speech)
    missing = [
        found for found in _EMAIL_OR_SITE.findall(value.lower()) if not _address_was_said(found, speech)
    ]
    plain = _EMAIL_OR_SITE.sub(" ", (value if rest is None else rest).lower())
    details = _details(plain)
    said = {detail for detail in details if _was_said(detail, heard)}
    asked = digitise(question).text.split()
    missing += [d for d in details if d not in said and stem(d) not in _REPORTING and not _was_said(d, asked)]
    if (
        NEGATION.search(plain)
        and not re.search(r"\bno\.? ?\d", plain)
        and not NEGATION.search(" ".join(speech))
    ):
        missing.append("not")
    return missing + [detail for detail in details if _spelt_otherwise(detail, heard)]


def rests_on_speech(value: str, speech: Sequence[str]) -> bool:
    """Whether any of the value comes from the other end, and not all from the question."""
    if without_hours(value) is not None or _EMAIL_OR_SITE.search(value.lower()):
        return True
    heard = _heard(speech)
    return any(_was_said(detail, heard) for detail in _details(value.lower()) or digitise(value).text.split())


def is_code(value: str) -> bool:
    """A phone number, a reference or the like, in which one wrong character makes another value."""
    return (
        sum(c.isdigit() for c in value) >= 2 and not re.search(r"[a-z]{3}", value) and not written_time(value)
    )


def _details(text: str) -> list[str]:
    """Words and figures. Figures that stand side by side, as in a phone number, are one detail."""
    details: list[str] = []
    joins, in_codes = False, re.findall(r"\b[a-z]+(?=\d)", text)
    for token in digitise(text).text.split():
        if token.isdigit() and joins:
            details[-1] += token
        elif (token[0].isalnum() or token in "%£$€") and (
            token not in STOP_WORDS or token in in_codes or (token == "a" and joins)
        ):
            details.append(token)
        joins = token.isdigit() or (joins and token == "-")
    return details


def _heard(speech: Sequence[str]) -> list[str]:
    text = " , ".join(digitise(line).text for line in speech)
    text = re.sub(r"\b([a-z]) (?:, )?(?:as in|for|like) \1[a-z]+", r"\1", text)
    text = re.sub(r"\bdouble ([a-z])\b", r"\1 \1", text)
    return text.split()


def _was_said(detail: str, heard: list[str]) -> bool:
    if not detail.isdigit():
        forms = {detail}.union(*(group for group in _GROUPS if detail in group))
        if any(word in forms or stem(word) == stem(detail) for word in heard):
            return True
        if time := re.fullmatch(r"(\d+):(\d\d)", detail):
            detail = time[1] + time[2].removeprefix("00")
    return any(_spells(detail, heard, start) for start in range(len(heard)) if heard[start][0] == detail[0])


def _spells(detail: str, heard: list[str], start: int, joiners: frozenset[str] = _JOINERS) -> bool:
    """Whether the tokens from `start` on make up the detail, whole: 1234 is not in 912345."""
    rest, at = detail.replace("'", ""), start
    while rest and at < len(heard):
        token = (
            heard[at].replace("'", "").removesuffix("th")
            if heard[at][0].isdigit()
            else heard[at].replace("'", "")
        )
        if rest.startswith(token):
            rest = rest[len(token) :]
        elif token in _ALPHABET and rest[0] == token[0]:
            rest = rest[1:]
        elif token not in joiners or at == start:
            return False
        at += 1
    if rest or not detail.isdigit():
        return not rest
    before, after = heard[max(start - 1, 0) : start], heard[at : at + 1]
    repeated = (
        "".join(heard[at : at + at - start]) == detail or "".join(heard[2 * start - at : start]) == detail
    )
    return repeated or not any(token.isdigit() for token in before + after)


def _spelt_otherwise(detail: str, heard: list[str]) -> bool:
    """A name that was spelt out counts as spelt, whatever the recogniser made of its sound."""
    if len(detail) < 4 or not detail.isalpha():
        return False
    letters = "".join(token if len(token) == 1 else " " for token in heard if token not in (",", ".", "-"))
    runs = [run for run in letters.split() if len(run) >= 4 and run.isalpha()]
    runs = [run for run in runs if run[::2] != run[1::2]]  # "Double N, double M" spells no whole name.
    if any(detail in run or run in detail for run in runs):
        return False
    return any(SequenceMatcher(None, detail, run).ratio() >= 0.7 for run in runs)


def _address_was_said(address: str, speech: Sequence[str]) -> bool:
    if any(address in _EMAIL_OR_SITE.findall(line.lower()) for line in speech):
        return True
    spoken = re.sub(r"[^a-z0-9]", "", "".join(_SYMBOLS.get(c, c) for c in address))
    said = _OTHER_NAMES.sub(lambda name: name.lastgroup or "", " ".join(_heard(speech)))
    heard = re.sub(r"(?:, )?\b(dot|underscore|dash)\b(?: ,)?", r"\1", said).split()
    written = ["dot" if token == "." else token for token in heard]
    starts = [at for at in range(len(heard)) if not at or heard[at - 1] not in ("dot", "underscore", "dash")]
    return any(
        _spells(spoken, tokens, start, _JOINERS - {"dash"}) for tokens in (heard, written) for start in starts
    )
