"""Find dates of birth and card expiry dates, and leave admission and delivery dates alone."""

import re
from collections.abc import Iterator

from gate.redaction import lexicon, numerals
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import FILLERS, MARKER, Speech, ending, only_mentions, opening, phrase, words

ORDINALS = words(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth"
)
_FIGURES = re.compile(
    r"\d{1,8}|\d\d?(?:st|nd|rd|th)|(?:\d\d?(?:st|nd|rd|th)?)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|"
    r"nov|dec)[a-z]{0,6}\d{0,4}"
)
_FEASTS = frozenset(
    [
        "christmas",
        "christmas eve",
        "christmas day",
        "boxing day",
        "new year",
        "new years",
        "'s eve",
        "years eve",
        "halloween",
        "valentines",
        "valentine 's",
        "bonfire night",
    ]
)
_LINKS = FILLERS | words("of the , / - . ... ' and in slash dash stroke dot double day 's")

BIRTH = phrase(
    r"dates? of birth|(?:year|day|month) of birth|birth ?(?:date|day|year)|dob|d (?:[./-] )?o (?:[./-] )?b|"
    r"born|(?:turns|turned|(?:she|he) (?:'ll|will) be) (?:\d+|\w+ty(?: -)?(?: \w+)?) on|data birth|"
    r"date a birth|b ?- ?day|bday"
)
_BIRTH_AFTERWARDS = opening(
    rf"(?:, |\. )?(?:is|that 's|thats|that is|for|as) (?:her|his|the|my) {BIRTH.pattern}"
)
EXPIRY = phrase(
    r"expiry|expires?|expiring|expiration|exp|valid (?:thru|through|until|till|to|from)|good (?:thru|"
    r"through|until|till|to)|runs out|valid|end date|start date"
)
_OTHER_EVENT = phrase(
    r"admit|admitted|admitting|admission|discharged?|deliver|delivery|delivered|appointment|due|start|"
    r"starts|starting|opened|open|established|founded|built|registered|inspected|inspection|since|until|"
    r"booked|come|comes|coming|came|arrives?|arriving|arrived|moved|moving|ready|available|free|expires?|"
    r"expiry|dated|issued|party|after|take|seen|by|before|from|next|tomorrow|ring|call|fee|room|bed|"
    r"earliest|closed|licensed|bring|send|collect|pick|visit|assess|assessment|transfer|expect|"
    + "|".join(sorted(lexicon.WEEKDAYS))
)
_PAST_EVENT = phrase(
    r"opened|open|established|founded|built|registered|inspected|since|dated|issued|licensed|admitted|moved|"
    r"started|joined|expires?|expiry|until|took over"
)
_MEDICINE = phrase(
    r"batch|stock|packs?|box|boxes|tablets|vials?|bottles?|lot|prescription|script|authori[sz]ation|"
    r"licen[cs]e|registration|contract|offer|quote"
)
_ALTERNATIVE = re.compile(
    r"(?:(?:[,.?—-]|\.\.\.|no|not|sorry|i|mean|or|the|wait|make|that|actually|it|'s)(?: |$))+"
)

_MONTH = rf"(?:{'|'.join(sorted(lexicon.MONTHS))})"
_ONE = r"(?:one|two|three|four|five|six|seven|eight|nine)"
_DECADE = rf"(?:thirty|forty|fifty|sixty|seventy|eighty|ninety)(?: (?:- )?{_ONE})?"
# With no clock, a year counts as long past when it is before 2016 or reads '30 to '99.
_LONG_AGO = (
    rf"(?:19\d\d|200\d|201[0-5]|nineteen (?:- )?(?:{_DECADE}|twenty(?: (?:- )?{_ONE})?|(?:oh|"
    rf"hundred and) .+)|two thousand(?: and)?(?: (?:{_ONE}|ten|eleven|twelve))?)"
)
_SHORT_YEAR = rf"(?:(?:' )?[3-9]\d|{_DECADE})"
_ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|{'|'.join(sorted(ORDINALS))})"
_OLD_DATE = re.compile(
    rf"(?:\S+ ){{2,9}}{_LONG_AGO}|19\d\d ([-/.]) \d\d? \1 \d\d?|\d\d? ([-/.]) \d\d? \2 [3-9]\d|"
    rf"\d\d?{_MONTH}(?:19\d\d|[3-9]\d)|"
    rf"(?:\S+ ){{1,4}}(?:{_MONTH}|of the {_ORDINAL}) (?:[,-] |of )?{_SHORT_YEAR}|"
    rf"{_MONTH} (?:the )?(?:\S+ ){{0,2}}(?:{_ORDINAL}|\d\d?) (?:, |of )?{_SHORT_YEAR}"
)
_SMALL = (
    rf"(?:\d\d?|(?:oh |zero |twenty (?:- )?|thirty (?:- )?)?{_ONE}|ten|eleven|twelve|\w+teen|twenty|thirty)"
)
_IN_FIGURES = re.compile(rf"{_SMALL} (?:, )?{_SMALL} (?:, )?{_SHORT_YEAR}")
_HAS_DAY = re.compile(
    rf"{_ORDINAL}|\w+ (?:[-/] |of )?{_MONTH}\b|^{_MONTH} (?:\. )?(?!19\d\d|20\d\d|nineteen \w+ty|"
    rf"two thousand)\w|^\d\d? (?:[-/.] )?\d\d? (?:[-/.] )?\d+$|^19\d\d [-/.] \d\d? [-/.]|^\d\d?{_MONTH}|"
    r"(?:slash|stroke) "
)
_LONE_YEAR = re.compile(rf"{_LONG_AGO}|{_SHORT_YEAR}")
_ENDS_IN_YEAR = re.compile(rf"\S+ \S+ (?:19\d\d|nineteen \w+ty (?:- )?{_ONE})$")
_RECENT_YEAR = opening(r"(?:, |of )?(?:this|last) year")
_SUPPLY = opening(
    r"(?:\d{1,3}|twenty (?:- )?eight|\w+) (?:- )?(?:(?:day|days|week|month) (?:' )?(?:supply|course|script)|"
    r"refills?|repeats?|tablets|capsules|packs?|boxes|visits)"
)
_AN_AGE = ending(rf"(?:(?:she|he) (?:'s|is)|shes|hes|aged?) (?:\d\d|{_DECADE})")
_YEAR_FOLLOWS = ending(r"(?:the )?year(?: is| was| 's)?")


def _is_part(speech: Speech, index: int) -> bool:
    word = speech.word(index)
    if word == "may":
        return speech.word(index + 1) not in ("i", "be", "have", "we", "not", "need")
    if word == "one" and speech.word(index + 1) == "'s":  # "one's 6.5.44"
        return False
    if word in ("second", "one", "first") and speech.word(index - 1) in ("a", "one", "this", "that", "which"):
        return word == "one" and speech.word(index - 1) == "one"
    if word in _FEASTS or f"{word} {speech.word(index + 1)}" in _FEASTS:
        return True
    if f"{speech.word(index - 1)} {word}" in _FEASTS:
        return True
    if word in ("oh", "o"):
        return speech.word(index + 1) in numerals.DIGITS or speech.word(index + 1) == "-"
    if word in lexicon.MONTHS or word in ORDINALS or word in numerals.NUMBER_WORDS:
        return True
    if numerals.may_be_digits(speech, index):
        return bool(BIRTH.search(speech.before(index, 6)))
    return any(character.isdigit() for character in word) and bool(_FIGURES.fullmatch(word))


def _ends_date(speech: Speech, start: int, end: int, index: int) -> bool:
    """Whether the links from `end` to the part at `index` lead out of the date."""
    gap = speech.words[end:index]
    if "and" in gap and speech.word(end - 1) not in ("thousand", "hundred"):
        return True
    if gap and gap[0] in (",", ".") and _OLD_DATE.fullmatch(speech.between(start, end)):
        return not speech.touches(index)
    if not gap and _ENDS_IN_YEAR.search(speech.between(start, end)) and not speech.touches(index):
        return True  # Another number follows with no pause.
    if "," in gap and _AN_AGE.search(speech.before(end, 5)):
        return True
    year = speech.word(index) == "nineteen" or re.fullmatch(r"19\d\d", speech.word(index))
    stops = any(speech.closes_sentence(at) for at in range(end, index))
    return stops and not year and speech.word(end - 1) not in lexicon.MONTHS


def _past_links(speech: Speech, end: int) -> int:
    """A few small words may stand between the parts of a date, and hesitation buys time for more."""
    index, room = end, 3
    while index < end + min(room, 12) and speech.word(index) in _LINKS and not _is_part(speech, index):
        room += 3 * (speech.word(index) in FILLERS) + (speech.word(index) == ".")
        index += 1
    return index


def _counts(speech: Speech, index: int) -> bool:
    """The "thirty" of "thirty day supply", straight after a date."""
    ends_year = speech.word(index - 1) in numerals.TENS and speech.word(index) in numerals.DIGITS
    return not ends_year and bool(_SUPPLY.match(speech.after(index, 6)))


def candidates(speech: Speech) -> Iterator[tuple[int, int]]:
    """Stretches made only of what dates are made of."""
    index = 0
    while index < speech.size:
        if not _is_part(speech, index):
            index += 1
            continue
        start, end = index, index + 1
        before_pause = None
        while end - start < 24:
            index = _past_links(speech, end)
            if not _is_part(speech, index) or _ends_date(speech, start, end, index):
                break
            if _counts(speech, index) and end - start > 2:
                break
            if "," in speech.words[end:index]:
                before_pause = end
            end = index + 1
        index = end
        measured = numerals.UNIT.match(speech.after(end, 4)) or (
            speech.word(end) == "of" and speech.word(end + 1).isalpha()
        )
        if measured and before_pause:
            yield start, before_pause
        elif (not measured or end - start > 3) and speech.word(start - 1) not in ("£", "$", "€"):
            yield start, end


def _cued(speech: Speech, start: int, cue: re.Pattern[str], asked: bool) -> bool:
    before = speech.before(
        start, 20 if speech.word(start - 1) in ("is", "'s") or speech.word(start - 2) in ("is", "'s") else 14
    )
    matches = list(cue.finditer(before))
    if not matches and not (asked and start < 12):
        return False
    gap = before[matches[-1].end() :] if matches else before
    if matches and matches[-1][0] in ("birthday", "bday") and len(gap.split()) > 4:  # as likely a party
        return False
    return MARKER not in gap and not _OTHER_EVENT.search(gap)


def _is_long_ago(speech: Speech, start: int, end: int) -> bool:
    said = speech.between(start, end)
    dated = _OLD_DATE.fullmatch(said) and _HAS_DAY.search(said)
    return bool(dated) and not _PAST_EVENT.search(speech.before(start, 4))


def _is_said_in_figures(speech: Speech, start: int, end: int) -> bool:
    """Like "five twelve sixty-one", which straight after a name is a birth date."""
    return bool(_IN_FIGURES.fullmatch(speech.between(start, end))) and not numerals.UNIT.match(
        speech.after(end)
    )


def _is_dated(speech: Speech, start: int, end: int) -> bool:
    """More than a lone count, which could be anything."""
    word = speech.word(start)
    return (
        end - start > 1
        or word in lexicon.MONTHS
        or word in ORDINALS - {"first", "second"}
        or (len(word) > 2 and word[0].isdigit())
    )


def _is_still_wanted(speech: Speech, birth: Span, start: int, end: int) -> bool:
    """Whether a year that comes after some thought completes the birth date before it."""
    said, gap = speech.between(birth.start, birth.end), speech.between(birth.end, start)
    other = _OTHER_EVENT.search(gap) or _PAST_EVENT.search(gap) or _AN_AGE.search(speech.before(end, 5))
    return not (other or _OLD_DATE.fullmatch(said) or numerals.UNIT.match(speech.after(end, 4)))


def births(speech: Speech, asked: bool = False) -> list[Span]:
    spans: list[Span] = []
    for start, end in candidates(speech):
        follows = bool(spans) and start - spans[-1].end < 7
        gap = speech.between(spans[-1].end, start) if follows else ""
        corrects = follows and bool(_ALTERNATIVE.fullmatch(gap) or _YEAR_FOLLOWS.search(gap))
        year_first = follows and speech.word(spans[-1].start - 1) == "in"  # "born in 1944, on 2 June"
        corrects = corrects or (year_first and gap.removeprefix(", ") in ("on", "on the"))
        lone = bool(spans) and start - spans[-1].end < 14 and _LONE_YEAR.fullmatch(speech.between(start, end))
        late_year = lone and _is_still_wanted(speech, spans[-1], start, end)
        direct = bool(BIRTH.search(speech.before(start, 4))) or (asked and speech.size - end + start < 5)
        cued = _cued(speech, start, BIRTH, asked and not spans) and not (follows and not BIRTH.search(gap))
        cued = cued and speech.before(start, 2) not in ("she 's", "he 's", "she is", "he is")  # an age
        weighty = _is_dated(speech, start, end) or (direct and speech.word(start) not in numerals.DIGITS)
        if (
            (cued and weighty)
            or late_year
            or (corrects and (weighty or gap.count(" ") > 0))
            or _is_long_ago(speech, start, end)
            or (
                speech.word(start - 1 - (speech.word(start - 1) == ",")) == MARKER
                and _is_said_in_figures(speech, start, end)
            )
            or _BIRTH_AFTERWARDS.match(speech.after(end))
        ):
            year = _RECENT_YEAR.match(speech.after(end, 4))
            stop = end + (len(year[0].split()) if year else 0)
            joins = corrects and _ALTERNATIVE.fullmatch(gap)
            first = spans.pop().start if joins else start - (speech.word(start - 1) == "'")
            spans.append(Span(first, stop, Kind.BIRTH))
    return spans


def expiries(speech: Speech, asked: bool, cards: list[Span]) -> list[Span]:
    """Call this only when a card is being discussed: medicines expire too."""
    after_card = {span.end + step for span in cards for step in (0, 1)}
    spans: list[Span] = []
    for start, end in candidates(speech):
        # One cue announces one date.
        spent = bool(spans) and not EXPIRY.search(speech.between(max(spans[-1].end, start - 14), start))
        cued = start in after_card or (not spent and _cued(speech, start, EXPIRY, asked))
        if (
            cued
            and _is_dated(speech, start, end)
            and not _MEDICINE.search(speech.before(start, 7 if cards else 14))
        ):
            spans.append(Span(start, end, Kind.CARD))
    return spans


def is_whole(speech: Speech, span: Span) -> bool:
    """Whether the date has its year, so that no more of it can come in the next turn."""
    last = speech.word(span.end - 1)
    yearless = last in lexicon.MONTHS or last in ORDINALS or last in ("nineteen", "19")
    long = span.end - span.start > 4 and not yearless
    return long or bool(_OLD_DATE.fullmatch(speech.between(span.start, span.end)))


def asks_for_expiry(speech: Speech) -> bool:
    return _cued(speech, speech.size, EXPIRY, asked=False)


def asks_for_birth(speech: Speech, under_way: bool) -> bool:
    """`under_way` says that part of a birth date has just been given, so "and the year?" asks for more."""
    if (
        under_way
        and speech.size < 10
        and not {"year", "month", "day", "again", "repeat"}.isdisjoint(speech.words)
    ):
        return not _OTHER_EVENT.search(speech.line)
    return _cued(speech, speech.size, BIRTH, asked=False) and not only_mentions(speech)
