"""Flagging answers that cannot both be right. Only returned values are compared, so a flag leaks nothing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, tzinfo
from functools import lru_cache
from itertools import permutations
from uuid import UUID

from calls.models import Batch
from calls.results.rows import Answer, Result, Status
from gate.schema.records import Probe, Value
from gate.schema.vocabulary import ProbeType
from gate.verdicts.wording import in_words
from ledger.facts import fact_keys
from ledger.models import Fact, Target
from ledger.targets import chunks

Flags = dict[str, list[str]]

EVERY_OPTION = {"both", "all", "any", "either"}
TODAY = {"today", "now", "tonight"}
# Words that two questions can share without being about the same thing.
COMMON = (
    "a an and any are at be can could do does for have how i in is it many much now of on or the there this "
    "to today what when which with you your"
)
ASKS_THE_ADDRESS = re.compile(r"\b(your|street|postal|full) address", re.I)
ADDRESS_FILLER = {"the", "road", "rd", "street", "st", "lane", "avenue", "ave", "at", "on", "in", "and"}
# The columns in which a regulator says what a place is registered to do.
SAYS_WHAT_IT_OFFERS = re.compile(r"\b(types?|categor|registration|care level|level of care)", re.I)


@lru_cache(maxsize=4096, typed=True)  # Every row of a grid has the same questions and headings.
def _words(text: Value | None) -> frozenset[str]:
    found = re.findall(r"[^\W_]+", str(text).lower())
    return frozenset(word.removesuffix("s") if len(word) > 3 else word for word in found)


def _subject(probe: Probe) -> frozenset[str]:
    return _words(probe.question) - _words(COMMON)


def _said(answer: Answer) -> str:
    assert answer.value is not None
    return in_words(answer.probe, answer.value)


def _kinds(probe: Probe) -> list[str]:
    """The options of a choice that name a kind of thing, as “nursing” does and “both” or “no” does not."""
    return [option for option in probe.options if option.lower() not in EVERY_OPTION | {"yes", "no"}]


def _named_in(text: str, options: Sequence[str]) -> set[str]:
    return {option for option in options if _words(option) and _words(option) <= _words(text)}


def _chosen(answer: Answer) -> set[str]:
    kinds = set(_kinds(answer.probe))
    return kinds if str(answer.value).lower() in EVERY_OPTION else kinds & {str(answer.value)}


def _clash(first: Answer, second: Answer, zone: tzinfo) -> bool:
    """Whether a yes or no cannot stand beside the second answer."""
    if first.probe.type is not ProbeType.YES_NO:
        return False
    yes, other = first.value == "yes", second.probe
    if other.type is ProbeType.NUMBER:
        follows = other.only_if is not None and other.only_if.probe == first.probe.name
        counts_it = bool(other.unit) and _words(other.unit) <= _words(first.probe.question)
        counted = _subject(other) - _words(other.unit) or _subject(other)
        same_thing = bool(counted) and counted <= _subject(first.probe)
        return ((follows and counts_it) or same_thing) and yes == (second.value == 0)
    if other.type is ProbeType.DATE and first.said_at and not yes:
        about_today = bool(TODAY & _words(first.probe.question))
        same_thing = len(_subject(first.probe) & _subject(other)) >= 2 and other.only_if is None
        today = first.said_at.astimezone(zone).date()
        return about_today and same_thing and date.fromisoformat(str(second.value)) == today
    if other.type is ProbeType.CHOICE and yes:
        named = _named_in(first.probe.question, _kinds(other))
        return bool(named and _chosen(second)) and not named & _chosen(second)
    return False


def _against_record(answer: Answer, probes: Sequence[Probe], target: Target) -> Iterator[str]:
    probe, value = answer.probe, answer.value
    if probe.contact_details and ASKS_THE_ADDRESS.search(probe.question):
        heard, stored = _words(value) - ADDRESS_FILLER, _words(target.address)
        if heard and stored and len(heard & stored) * 2 < min(len(heard), len(stored)):
            yield "Your list has a different address for this place."
    for column, cell in target.attributes.items():
        text, heading = str(cell).strip(), _words(column)
        if probe.type is ProbeType.NUMBER and probe.unit and _words(probe.unit) <= heading:
            if text.isdecimal() and len(text) < 10 and float(value or 0) > int(text):
                yield f"This is more than your list gives under “{column}”: {text}."
        elif heading == _words(probe.name) and text.lower() in map(str.lower, probe.options or ("yes", "no")):
            if text.lower() != str(value).lower():
                yield f"Your list says “{text}” under “{column}”."
        elif SAYS_WHAT_IT_OFFERS.search(column):
            for choice in probes:
                listed = _named_in(text, _kinds(choice))
                claimed = _chosen(answer) if choice == probe else set()
                if probe.type is ProbeType.YES_NO and value == "yes":
                    claimed = _named_in(probe.question, _kinds(choice))
                if listed and claimed and not listed & claimed:
                    missing = " or ".join(sorted(claimed))
                    yield f"Your list has {' and '.join(sorted(listed))} under “{column}”, but not {missing}."


def flags_for(answers: Mapping[str, Answer], target: Target | None, zone: tzinfo) -> Flags:
    """By probe name, how its answer conflicts with another answer or with the place's entry in a list."""
    returned = [answer for answer in answers.values() if answer.status is Status.RETURNED]
    flags: Flags = {}
    for first, second in permutations(returned, 2):
        if _clash(first, second, zone):
            for this, that in ((first, second), (second, first)):
                flag = f"This does not fit the answer “{_said(that)}” to “{that.probe.question}”"
                flags.setdefault(this.probe.name, []).append(flag)
    if target:
        probes = [answer.probe for answer in answers.values()]
        for answer in returned:
            for flag in _against_record(answer, probes, target):
                flags.setdefault(answer.probe.name, []).append(flag)
    return flags


def conflicts_in(batch: Batch, results: Sequence[Result], zone: tzinfo) -> dict[UUID, Flags]:
    """By row, `flags_for`, and answers that a later one has replaced. Rows need their targets loaded."""
    keys = fact_keys(batch.probes, batch.background)
    current = Fact.objects.filter(current=True, simulated=batch.simulated, key__in=keys.values())
    latest = {
        (target_id, key): (value, at)
        for ids in chunks([result.row.target_id for result in results if result.row.target_id])
        for target_id, key, value, at in current.filter(target__in=ids).values_list(
            "target", "key", "value", "confirmed_at"
        )
    }
    found = {}
    for result in results:
        row = result.row
        flags = found[row.pk] = flags_for(result.answers, row.target, zone)
        for name, answer in result.answers.items():
            later = latest.get((row.target_id, keys[name])) if row.target_id else None
            if later and answer.value is not None and answer.said_at:
                value, at = later
                if at > answer.said_at and value != answer.value:
                    flags.setdefault(name, []).append(
                        f"A later answer to this question was “{in_words(answer.probe, value)}”."
                    )
    return found
