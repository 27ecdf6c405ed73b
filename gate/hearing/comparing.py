"""Do two hearings of a reply give the same value? The judge's own checks find the value in each."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import cache, partial

from jellyfish import metaphone

from gate.hearing.changes import Change, changes, figures_in, words_of
from gate.hearing.records import SecondHearing
from gate.judge.checks import check, named_options, weakness
from gate.judge.locating.evidence import Evidence, Said, gather
from gate.judge.locating.passages import Passage
from gate.judge.reader.reading import Reader
from gate.judge.transcript import speakers
from gate.judge.transcript.exchanges import Exchange, cut
from gate.judge.transcript.polarity import NEGATION, opening
from gate.judge.transcript.repairs import repaired
from gate.judge.transcript.words import tidy
from gate.judge.values.text import unsaid
from gate.schema.records import CallRecord, Probe, Value
from gate.schema.vocabulary import ProbeType, Reason

# Chosen on answers that the published figures do not use: see docs/hearing.md.
TO_DIFFER = 0.35  # How sure the recogniser must be.
TO_DIFFER_IN_A_NAME = 0.6
REAL_CHANCE = 0.15  # Of all its guesses' chances together.
TO_READ = 0.7  # How sure the reader must be.
LEAST_ALIKE = 0.4  # Below this, a longer reply was not made out, or the recording is not in step.
SHORT = 3
_SPELLINGS = (
    (r"(?<=\w{3})our", "or"),
    (r"(?<=[bt])re(?=s?$)", "er"),
    (r"[ao]e(?=\w\w)", "e"),
    ("grey", "gray"),
)
_DENIED = (Reason.DIFFERENT_ANSWER, Reason.RANGE, Reason.RETRACTED)
_FIRM_NO_MORE = (Reason.CONDITIONAL, Reason.HEDGED)


class Agreement(Enum):
    SAME = auto()
    ANOTHER = auto()
    NO_VALUE = auto()


def compare(
    call: CallRecord, probe: Probe, value: Value, turns: Sequence[int], hearing: SecondHearing, reader: Reader
) -> tuple[Agreement, SecondHearing]:
    """The hearing is of `turns`, or of some of them. The guess that decided comes back too."""
    exchanges = cut(repaired(speakers.hear(call.transcript), call.transcript))
    compared = cache(partial(_compared, call, exchanges, probe, value, turns, reader))
    if compared(hearing) is Agreement.SAME:
        all_heard = set(turns) <= hearing.by_turn.keys() and all(part.words for part in hearing.parts)
        return Agreement.SAME if all_heard else Agreement.NO_VALUE, hearing
    if hearing.sureness < TO_DIFFER:
        return Agreement.NO_VALUE, hearing
    deciding = None
    for part in hearing.parts:
        guesses = list(hearing.guesses(part))
        same, another = (
            [(guess, chance) for guess, chance in guesses if compared(guess) is kind]
            for kind in (Agreement.SAME, Agreement.ANOTHER)
        )
        # A recogniser that was torn between their value and another has not heard another.
        if sum(chance for _, chance in same) >= REAL_CHANCE:
            return Agreement.NO_VALUE, hearing
        if not deciding and sum(chance for _, chance in another) > REAL_CHANCE:
            deciding = another[0][0]
    return (Agreement.ANOTHER, deciding) if deciding else (Agreement.NO_VALUE, hearing)


def _compared(
    call: CallRecord,
    exchanges: Sequence[Exchange],
    probe: Probe,
    value: Value,
    turns: Sequence[int],
    reader: Reader,
    hearing: SecondHearing,
) -> Agreement:
    again = {at: tidy(words) for at, words in hearing.by_turn.items()}
    passages = [_passage(exchanges, probe, {*turns, *again}, words) for words in ({}, again)]
    if not (passages[0] and passages[1] and passages[1].replies):
        return Agreement.NO_VALUE
    first, second = gather(passages[0], value, call), gather(passages[1], value, call)
    return _agreement(first, second, hearing.sureness, reader)


def _passage(
    exchanges: Sequence[Exchange], probe: Probe, turns: set[int], again: dict[int, str]
) -> Passage | None:
    """Those turns, each after what our agent had just said."""
    thread: list[Exchange] = []
    for exchange in exchanges:
        if theirs := [line for line in exchange.replies if line.index in turns]:
            heard = [replace(line, text=again.get(line.index, line.text), recording=False) for line in theirs]
            thread.append(replace(exchange, replies=[line for line in heard if words_of(line.text)]))
    return Passage(probe, thread[0], 1, tuple(thread), (), None) if thread else None


def _agreement(first: Evidence, second: Evidence, sureness: float, reader: Reader) -> Agreement:
    old, new = words_of(first.passage.heard), words_of(second.passage.heard)
    if not (changed := changes(old, new)):
        return Agreement.SAME
    if len(old) > SHORT and SequenceMatcher(None, " ".join(old), " ".join(new)).ratio() < LEAST_ALIKE:
        return Agreement.NO_VALUE
    if any(change.turns_it_round for change in changed) or _newly_hedged(first, second):
        return Agreement.ANOTHER
    kind = first.passage.probe.type
    if first.figures is not None:
        found = _of_figures(first, second, changed)
    elif kind is ProbeType.TEXT:
        found = _of_text(first, second, changed, sureness)
    elif kind is ProbeType.YES_NO:
        found = _of_yes_or_no(second, changed, reader)
    else:
        found = _of_options(first, second, reader)
    if found is not Agreement.SAME:
        return found
    if check(second).objection in _DENIED and not check(first).objection:
        return Agreement.ANOTHER
    # Only the reader knows what a new "not" is about, and it has not read a figure or a text.
    unread = kind not in (ProbeType.YES_NO, ProbeType.CHOICE)
    return Agreement.NO_VALUE if unread and any(change.negates_one_side for change in changed) else found


def _newly_hedged(first: Evidence, second: Evidence) -> bool:
    return weakness(second.passage.heard) in _FIRM_NO_MORE and not weakness(first.passage.heard)


def _own(evidence: Evidence) -> list[Said]:
    return [said for said in evidence.figures or () if not said.statement.read_back]


def _of_figures(first: Evidence, second: Evidence, changed: Sequence[Change]) -> Agreement:
    old, new = _own(first), _own(second)
    known = {value for said in old for value in said.mention.values}
    rival = any(said.mention.values and not (said.gives or known & said.mention.values) for said in new)
    before, now = (sum(said.gives for said in figures) for figures in (old, new))
    if not before:
        return Agreement.ANOTHER if rival else _of_a_read_back(first, second)
    # "A" or "one" in a garbled reply is no rival to a figure that has simply gone.
    vanished = any(figures_in(change.lost) for change in changed) and not any(
        figures_in(change.gained) or NEGATION.search(" ".join(change.gained)) for change in changed
    )
    swapped = any(one.swaps_a_figure and len(one.lost) == len(one.gained) for one in changed)
    if now < before and ((rival and not vanished) or swapped):
        return Agreement.ANOTHER
    if rival and any(not one.lost and figures_in(one.gained) for one in changed):
        return Agreement.ANOTHER  # The transcript dropped a correction.
    return Agreement.SAME if now and not rival else Agreement.NO_VALUE


def _of_a_read_back(first: Evidence, second: Evidence) -> Agreement:
    """Our agent said the value, so their deciding words are their agreement."""
    agreed = [{said.line.index for said in one.statements if said.read_back} for one in (first, second)]
    if agreed[0] and agreed[0] <= agreed[1]:
        return Agreement.SAME
    refused = any(line.index in agreed[0] and opening(line.text) == "no" for line in second.passage.replies)
    return Agreement.ANOTHER if refused else Agreement.NO_VALUE


def _of_yes_or_no(second: Evidence, changed: Sequence[Change], reader: Reader) -> Agreement:
    if not opening(second.passage.heard) and any(change.blurs_a_verb for change in changed):
        return Agreement.NO_VALUE
    reading = reader.read(second.passage, "yes").if_asked
    if max(reading.supported, reading.contradicted) < TO_READ:
        return Agreement.NO_VALUE
    heard = "yes" if reading.supported > reading.contradicted else "no"
    return Agreement.SAME if heard == second.value else Agreement.ANOTHER


def _of_options(first: Evidence, second: Evidence, reader: Reader) -> Agreement:
    old, new = set(named_options(first)), set(named_options(second))
    if new - old - {first.value} and first.value not in new:
        return Agreement.ANOTHER
    if first.value in old - new:
        return Agreement.NO_VALUE
    reading = reader.read(second.passage, second.answer).if_asked
    if reading.supported >= TO_READ:
        return Agreement.SAME
    return Agreement.ANOTHER if reading.contradicted >= TO_READ else Agreement.NO_VALUE


def _of_text(first: Evidence, second: Evidence, changed: Sequence[Change], sureness: float) -> Agreement:
    value, question = str(first.value), first.passage.probe.question
    only_read_back, missing = (
        set(words_of(" ".join(unsaid(value, [one.passage.heard], question)))) for one in (first, second)
    )
    missing -= only_read_back
    differing = [one for one in changed if missing.intersection(one.lost) and not _sounds_the_same(one)]
    if not differing:
        if missing and not any(missing.intersection(one.lost) for one in changed):
            return Agreement.NO_VALUE
        return _of_a_read_back(first, second) if only_read_back else Agreement.SAME
    # A name that it does not know comes out as several other words, which is no evidence of another name.
    name_for_name = any(len(one.lost) == len(one.gained) for one in differing)
    if any(one.swaps_a_figure for one in differing) or (name_for_name and sureness >= TO_DIFFER_IN_A_NAME):
        return Agreement.ANOTHER
    return Agreement.NO_VALUE


def _sounds_the_same(change: Change) -> bool:
    if figures := figures_in(change.lost):
        return figures == figures_in(change.gained)
    return _sound("".join(change.lost)) == _sound("".join(change.gained))


def _sound(word: str) -> tuple[str, str]:
    """Equal for Katherine and Catherine, or Harbour and Harbor, but not for Jan and Joan."""
    for british, american in _SPELLINGS:
        word = re.sub(british, american, word)
    return metaphone(word), "".join(re.findall("[aeiou]", word.replace("y", "i").removesuffix("e")))
