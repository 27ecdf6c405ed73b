"""What a number looks like when no word says what it is."""

import re
from itertools import pairwise

from gate.redaction.numerals import CLOCK, Run
from gate.redaction.spans import Kind
from gate.redaction.speech import Speech

_DATE = re.compile(
    r"(?:[0-3]?\d ([-/.]) [0-3]?\d \1 (?:19|20)?\d\d|(?:19|20)\d\d ([-/.]) [01]?\d \2 [0-3]?\d)(?: \d\d?)?"
)
_SHORT_DATE = r"[0-3]?\d / [0-3]?\d(?: / (?:20)?[23]\d)?"
_DATES = re.compile(rf"{_SHORT_DATE}(?: (?:[,-]|and|, and) {_SHORT_DATE})+")
_RANGE = r"(?:1\d|2[0-4]|[1-9])(?: \. [0-5][05])? - (?:1\d|2[0-4]|[1-9])(?: \. [0-5][05])?"
_RANGES = re.compile(rf"{_RANGE}(?: (?:,|and|, and|then|, then) {_RANGE})+")
_HOUR = r"(?:[01]?\d|2[0-4])(?: \. )?[0-5][05]"
_NOT_A_NUMBER = re.compile(
    rf"[1-9]\d? \d{{3}} 000|{_HOUR}(?: (?:[-,/]|and) {_HOUR})+|20\d\d [-/,] 20\d\d|\d+ \. \d\d(?: (?:[-,/]|"
    r"and) \d+ \. \d\d)*|\d{1,3} \. \d(?: (?:,|and|, and) \d{1,3} \. \d)+"
)
_OPENING_HOURS = re.compile(r"0[5-9](?:00|15|30|45) (?:1\d|2[0-3])(?:00|15|30|45)")
_TIMES = re.compile(r"(?:(?:1\d|2[0-3]|[1-9]) [0-5][05] )+")
_ROUND_THE_CLOCK = re.compile(r"(?:[01]\d|2[0-3])[0-5][05]")
_HOURS = frozenset(map(str, range(1, 13)))
_LIST = re.compile(r"(?:[1-9]\d\d? , ){1,20}[1-9]\d\d? (?:, )?and [1-9]\d\d?")
_LETTERED = re.compile(
    r"[a-z]{2}\d{6}[a-d]"  # National Insurance, UK
    r"|\d{7}[a-w][a-iw]?"  # PPS, Ireland
    r"|[stfgm]\d{7}[a-z]"  # NRIC and FIN, Singapore
    r"|[a-z]{5}\d{4}[a-z]"  # PAN, India
    r"|[1-9][a-z][a-z\d]\d[a-z][a-z\d]\d[a-z]{2}\d\d"  # Medicare beneficiary, US
    r"|\d{10}[a-z]{2}"  # OHIP with its version code, Canada
    r"|(?:mrn|nhs|ssn|uhid|nhi|chi)[a-z]?\d{4,}"
)


def _is_times(numerals: list[str]) -> bool:
    """Hours with their minutes, as in "9 15 10 45 2 30"."""
    return len(numerals) > 3 and bool(_TIMES.fullmatch(" ".join(numerals[:40]) + " "))


def _is_timetable(numerals: list[str]) -> bool:
    """Rising times of the 24-hour clock, or bare hours: "0915 1045 1430", "10 12 2 4"."""
    if len(numerals) < 3:
        return False
    if all(_ROUND_THE_CLOCK.fullmatch(numeral) for numeral in numerals):
        return numerals == sorted(set(numerals))
    return set(numerals) <= _HOURS and len(numerals) < len("".join(numerals)) < 10


def _is_neighbours(numbers: list[str]) -> bool:
    """Three or more that rise in small steps, as the rooms of a corridor do."""
    if len(numbers) < 3 or not all(number and number[0] != "0" and len(number) < 4 for number in numbers):
        return False
    return len(numbers[-1]) > 1 and all(0 < int(high) - int(low) <= 20 for low, high in pairwise(numbers))


def is_clock_times(speech: Speech, run: Run) -> bool:
    said = [word for word in speech.words[run.start : run.end] if word[0].isalnum() and word != "and"]
    return all(map(CLOCK.fullmatch, said))


def is_amounts(speech: Speech, run: Run) -> bool:
    """A date, a range, or a list of strengths, fees, rooms or times."""
    said = speech.between(run.start, min(run.end, run.start + 60))
    if _DATE.fullmatch(said) or _NOT_A_NUMBER.fullmatch(said):
        return True
    if _OPENING_HOURS.fullmatch(said) or _DATES.fullmatch(said) or _RANGES.fullmatch(said):
        return True
    if is_clock_times(speech, run) or _is_timetable(run.numerals):
        return True
    if run.digits.startswith("0") or said.startswith(("+", "plus", "(")):
        return False
    if _LIST.fullmatch(said) and len(set(map(len, run.groups))) == 1:
        return True
    threes = re.findall("...", run.digits) if len(run.digits) % 3 == 0 else []
    if _is_times(run.numerals) or any(map(_is_neighbours, (run.numerals, run.groups, threes))):
        return True
    if len(run.groups) > 3 and "".join(run.groups) in "1234567891011121314" and len(run.groups[0]) == 1:
        return True
    parts = re.findall(r"\d+", said) if run.written == len(run.digits) else run.groups
    if len(parts) < 2 or any(not part or part[0] == "0" or len(part) > 5 for part in parts):
        return False
    values = [int(part) for part in parts]
    rising = all(low < high <= low * 5 for low, high in pairwise(values))
    return all(value % 5 == 0 for value in values) and (rising or len(run.groups) > 1) and run.singles < 5


def _is_toll_free(run: Run) -> bool:
    """Said as only a telephone number is: "eight hundred, five five five…"."""
    return not run.written and bool(re.fullmatch(r"1?800\d{7}", run.digits))


def kind_of(speech: Speech, run: Run) -> Kind | None:
    digits = run.digits
    spoken_in_pairs = len(digits) >= 10 and len(run.groups) < 6 and digits.count("0") < 3
    if len(digits) < 7 or not (run.dictated or spoken_in_pairs) or is_amounts(speech, run):
        return None
    if digits[0] == "0" or speech.word(run.start) in ("+", "plus", "(") or _is_toll_free(run):
        return Kind.PHONE
    if 14 <= len(digits) <= 19 and (len(digits) == 16 or passes_luhn(digits)):
        return Kind.CARD
    return Kind.NUMBER


def is_national_code(code: str) -> bool:
    return bool(_LETTERED.fullmatch(code))


def is_nhs_number(digits: str) -> bool:
    """Ten digits that pass the modulus 11 check."""
    return len(digits) == 10 and sum(int(digit) * (10 - at) for at, digit in enumerate(digits)) % 11 == 0


def passes_luhn(digits: str) -> bool:
    return sum(sum(divmod(int(digit) * (1 + at % 2), 10)) for at, digit in enumerate(digits[::-1])) % 10 == 0
