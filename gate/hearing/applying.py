"""A judged call in the light of its second hearing, which can withhold an answer but never release one."""

from collections.abc import Mapping
from dataclasses import replace

from gate import redaction
from gate.hearing.comparing import Agreement, compare
from gate.hearing.records import SecondHearing
from gate.judge import Reader
from gate.judge.calls import our_words
from gate.judge.claims import read_claim
from gate.judge.explanations import EXPLANATIONS
from gate.schema.records import CallRecord, CallResult, FieldResult, Probe
from gate.schema.vocabulary import Heard, Reason, Verdict

NO_VALUE = "The second hearing could not make out an answer."
NOT_WANTED = "It was not yet an answer when the recording was heard."


def deciding_turns(result: CallResult) -> set[int]:
    return {at for field in result.fields.values() if field.returned for at in field.answered_turns}


def apply_hearing(
    call: CallRecord, result: CallResult, hearing: SecondHearing, reader: Reader, *, required: bool = False
) -> CallResult:
    """With `required`, an answer that was heard only once is withheld too."""
    fields, shown = dict(result.fields), _redacted(call, hearing)
    for probe in call.probes:
        field = fields[probe.name]
        if field.returned:
            its = hearing.of(field.answered_turns)
            found, guess = _compared(call, probe, field, its, reader)
            words = shown if guess == its else _redacted(call, SecondHearing(hearing.parts + guess.parts))
            again = " … ".join(filter(None, (words[part.turns[0]] for part in its.parts)))
            fields[probe.name] = _heard(replace(field, heard_again=again), found, its, required)
        elif field.reason is Reason.NOT_APPLICABLE and not _still_ruled_out(probe, fields):
            fields[probe.name] = replace(
                field, reason=Reason.NOT_ASKED, explanation=EXPLANATIONS[Reason.NOT_ASKED]
            )
    return replace(result, fields=fields)


def _compared(
    call: CallRecord, probe: Probe, field: FieldResult, hearing: SecondHearing, reader: Reader
) -> tuple[Agreement, SecondHearing]:
    value = read_claim(probe, call.result.get(probe.name)).value
    if not hearing.parts or value is None:
        return Agreement.NO_VALUE, hearing
    return compare(call, probe, value, field.answered_turns, hearing, reader)


def _heard(field: FieldResult, found: Agreement, hearing: SecondHearing, required: bool) -> FieldResult:
    if found is Agreement.SAME:
        return replace(field, heard=Heard.TWICE)
    if found is Agreement.ANOTHER:
        return _withheld(field, Reason.MISHEARD)
    listened_to = hearing.by_turn.keys() >= set(field.answered_turns)
    note = NO_VALUE if hearing.parts and listened_to else hearing.note or NOT_WANTED
    field = replace(field, hearing_note=note)
    return _withheld(field, Reason.HEARD_ONCE) if required else replace(field, heard=Heard.ONCE)


def _withheld(field: FieldResult, reason: Reason) -> FieldResult:
    explanation = f"{EXPLANATIONS[reason]} {field.hearing_note}".strip()
    return replace(
        field, verdict=Verdict.ASKED_BUT_UNCLEAR, reason=reason, explanation=explanation, value=None
    )


def _still_ruled_out(probe: Probe, fields: Mapping[str, FieldResult]) -> bool:
    parent = fields.get(probe.only_if.probe) if probe.only_if else None
    return parent is None or parent.returned or parent.reason is Reason.NOT_APPLICABLE


def _redacted(call: CallRecord, hearing: SecondHearing) -> list[str]:
    """The whole call with the second hearing's words in it, as each turn is redacted by its neighbours."""
    if not (again := hearing.by_turn):
        return []
    turns = [(turn.speaker, again.get(at, turn.text)) for at, turn in enumerate(call.transcript)]
    return redaction.redact_turns(turns, ours=our_words(call))
