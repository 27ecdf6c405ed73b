"""Find e-mail addresses, written or spoken."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from gate.redaction import lexicon, numerals
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import BREAKS, FILLERS, Speech, ending, phrase, words

CUE = phrase(r"e (?:- )?mail(?:ed|s)?|email(?:ed|s|ing)?|mail id|inbox|mailbox")
_WEBSITE = ending(r"(?:website|site|online|portal|visit(?: us)?|look|form|page)(?: is| 's)?")
_JOINERS = words("dot period point underscore dash hyphen minus plus")
_MARKS = words(". _ - + % '")
_ENDINGS = words(
    "com net org uk co gov edu ie ca au nz in sg za us nhs info biz io health care scot wales ac mil me "
    "example test invalid clinic pharmacy govt"
)
_PROVIDERS = words("gmail hotmail yahoo outlook icloud aol btinternet bigpond xtra rediffmail protonmail")
_NOT_IN_ADDRESS = (lexicon.GRAMMAR - words("a i one oh")) | words(
    "email mail address send use try write contact called spelt spelled word lowercase case"
)
_MAILBOXES = words("hello hi hey contact mail email")
_BEFORE_A_MAILBOX = words("is 's its to , : . just email use try") | {""}
_ASIDE = ending(
    r"(?:, )?(?:that 's |thats )?(?:(?:all |as )?one word|all together|no (?:spaces?|dots?|gaps?)|"
    r"(?:all )?(?:in )?lower (?:- )?case|all lowercase|all small(?: letters)?)(?: ,)?"
)
_REACH = 40


def _is_word(word: str) -> bool:
    return word.replace("'", "").isalnum() and word[0] != "'"


def _joins(speech: Speech, index: int) -> bool:
    word = speech.word(index)
    if word == "." and speech.written[index + 1 : index + 2] in (["com"], ["org"], ["net"], ["co"], ["uk"]):
        return True  # a transcriber's stray space
    return word in _JOINERS or (word in _MARKS and speech.touches(index) and speech.touches(index + 1))


def _is_spelt(word: str) -> bool:
    return (len(word) == 1 and word.isalnum()) or word.isdigit() or word in numerals.NUMBER_WORDS


def _domain_end(speech: Speech, index: int, written: bool) -> int | None:
    """Where "oak lodge dot co dot uk", beginning at `index`, ends."""
    end, loose = None, 0
    for at in range(index, min(index + _REACH, speech.size)):
        word, previous = speech.word(at), speech.word(at - 1)
        if word in ("(", ")", "[", "]") and "dot" in (previous, speech.word(at + 1)):
            continue
        back = at - 1 - (previous in (")", "]") or (previous == "," and speech.word(at - 2) == "dot"))
        previous = speech.word(back)
        dotted = at > index + 1 and _joins(speech, back) and previous in (".", "dot", "period", "point")
        if _joins(speech, at) or word in FILLERS:
            continue
        if word == "," and (not end or "dot" in (previous, speech.word(at + 1))):
            continue
        spelt_ending = (
            len(word) == 1 and word.isalpha() and (previous == "dot" or (end == at and len(previous) == 1))
        )
        if not _is_word(word) or (end and not _joins(speech, back) and not spelt_ending):
            break
        if (
            spelt_ending
            or (dotted and (word in _ENDINGS or written or end))
            or (word in _PROVIDERS and at == index and not _joins(speech, at + 1))
        ):
            end = at + 1
        elif not _is_spelt(word) and not _joins(speech, at - 1):
            loose += 1
            if loose > 5 or word in ("at", "is", "or", "on", "to", "we", "you", "it"):
                break
    return end


def _local_start(speech: Speech, end: int) -> int:
    """Where the part before the "at" begins."""
    start, loose = end, 0
    aside = _ASIDE.search(speech.before(end, 9))
    end -= len(aside[0].split()) if aside else 0
    for at in range(end - 1, max(end - _REACH, -1), -1):
        word = speech.word(at)
        if word in FILLERS or _joins(speech, at):
            continue
        if word == "," and (
            start == end or (_is_spelt(speech.word(at - 1)) and _is_spelt(speech.word(at + 1)))
        ):
            continue
        if word == "," and (_joins(speech, at + 1) or _joins(speech, at - 1) or speech.word(at - 2) == "for"):
            continue
        if word == "for" and start == at + 1 and speech.word(at - 1) == speech.word(at + 1)[:1]:
            continue  # "J for Juliet"
        joined = _joins(speech, at + 1)
        mailbox = word in _MAILBOXES and start == end and speech.word(at - 1) in _BEFORE_A_MAILBOX
        if not _is_word(word) or (word in _NOT_IN_ADDRESS and not joined and not mailbox):
            break
        if not joined and not _is_spelt(word):
            loose += 1
            if loose > 3 or (loose > 1 and speech.word(end) == "@" and speech.touches(end)):
                break
        start = at
    return start


def _written_start(speech: Speech, at: int) -> int:
    start = at
    while start > at - _REACH and speech.touches(start):
        if not _is_word(speech.word(start - 1)) and not _joins(speech, start - 1):
            break
        start -= 1
    return start


def find(speech: Speech) -> Iterator[Span]:
    for at, word in enumerate(speech.words):
        if word not in ("@", "at"):
            continue
        first, last = at, at + 1
        if speech.word(at - 1) in ("(", "[") and speech.word(at + 1) in (")", "]"):
            first, last = at - 1, at + 2
        for longer in ("the rate of", "the rate", "sign", "symbol"):
            if speech.between(last, last + longer.count(" ") + 1) == longer:
                last += longer.count(" ") + 1
        written = word == "@" and speech.touches(at)
        end = _domain_end(speech, last, written)
        if written and not end and speech.touches(last) and speech.word(last).isalpha():
            end = last + 1
        if not end or (
            word == "at" and (speech.word(last) in ("www", "w") or _WEBSITE.search(speech.before(at, 3)))
        ):
            continue
        start = _written_start(speech, at) if written else _local_start(speech, first)
        if start < first or at < 3 or word == "@":
            yield Span(min(start, first), end, Kind.EMAIL)
        elif speech.word(at - 1) in ("us", "me", "her", "him", "them") and CUE.search(speech.before(at, 4)):
            yield Span(last, end, Kind.EMAIL)


def across(turns: list[Speech]) -> Iterator[tuple[int, Span]]:
    """The pieces of an address that ends in the last turn, each with its place in `turns`."""
    last, previous = turns[-1], turns[-2]
    alone = next(find(last), None)
    leads_on = not _JOINERS.isdisjoint(previous.words[-4:]) and not any(find(previous))
    whole = alone and last.word(alone.start) not in ("at", "@") and not (leads_on and alone.start == 0)
    if whole or not any(CUE.search(turn.line) or "dot" in turn.words for turn in turns):
        return
    sizes = [_without_closing_marks(turn) for turn in turns]
    joined = Speech(" ".join(turn.text_before(size) for turn, size in zip(turns, sizes, strict=True)))
    starts = list(accumulate(sizes, initial=0))
    for span in find(joined):
        if span.start < starts[-2] < span.end:
            for place, (start, end) in enumerate(pairwise(starts)):
                if max(span.start, start) < min(span.end, end):
                    yield place, Span(max(span.start - start, 0), min(span.end, end) - start, Kind.EMAIL)


def _without_closing_marks(speech: Speech) -> int:
    size = speech.size
    if speech.words == ["at", "?"]:  # the listener supplies the "at"
        return 1
    while size and speech.word(size - 1) in BREAKS - {"?"}:
        size -= 1
    return size


def could_end(speech: Speech) -> bool:
    """Whether the turn's first words could finish an address."""
    return (
        not (_ENDINGS - {"in", "us", "me"} | _PROVIDERS).isdisjoint(speech.words[:12])
        or "dot" in speech.words[:12]
    )
