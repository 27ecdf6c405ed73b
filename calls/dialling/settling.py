"""Passing an ended call through the gate."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from calls import queue, transitions
from calls.dialling import hearing, outcomes, storing
from calls.dialling.admission import LONGEST_IDLE
from calls.dialling.requests import local_zone
from calls.dialling.second_attempts import queue_second_attempt
from calls.dialling.stored import stored_report
from calls.menus import learning
from calls.models import Call, Outcome, Row, State
from calls.policy import do_not_call
from calls.providers.base import Report
from calls.reporting import display, reports
from calls.results import progress, withdrawals
from gate import judge, redaction
from gate.hearing.applying import deciding_turns
from gate.models import Judgement
from gate.schema.parsing import MAX_VALUE, BadInput, parse_turns, readable_turns
from gate.schema.records import CallRecord, CallResult, Options, Probe, Turn
from gate.schema.vocabulary import Reason
from gate.verdicts.judging import reader, unsaved_judgement
from organisations import audit
from organisations.actors import Actor
from organisations.errors import Refused
from organisations.models import Action
from organisations.roles import Permission

logger = logging.getLogger(__name__)

MODEL_RETRY = timedelta(minutes=1)
MODEL_NOTICE = (
    "The call has ended, but the model that checks answers is not installed. Nothing is lost: it will wait "
    "until whoever runs Holdline has run `holdline fetch_model`."
)
# A transcript that keeps killing its worker must not hold its batch for ever. It is kept, to be judged again.
MOST_ATTEMPTS = 8
# A long judgement outlasts its lease and is begun again. Nobody gives up on it while it may yet finish.
LAST_LEASE = timedelta(minutes=15)
HEARING_WITHHELD = (Reason.MISHEARD, Reason.HEARD_ONCE)


def _record(call: Call, report: Report, probes: Sequence[Probe]) -> CallRecord:
    said_at = call.ended_at or call.created_at
    return CallRecord(
        id=str(call.pk),
        probes=tuple(probes),
        transcript=parse_turns(report.transcript),
        result=report.reported,
        called_at=said_at.astimezone(local_zone(call, said_at)),
        locale=call.batch.locale or f"en-{call.target.region}",
        ours=call.our_words,
    )


def _read(call: Call, record: CallRecord) -> CallResult:
    options = Options(call.batch.allow_elimination, call.batch.accept_volunteered)
    return judge.judge_call(record, options, reader())


def _outcome(report: Report, result: CallResult) -> tuple[Outcome, str]:
    answered = any(field.returned or field.reason in HEARING_WITHHELD for field in result.fields.values())
    if not answered and (why := learning.why_stuck(result.turns)):
        return Outcome.STUCK_IN_MENU, why
    return outcomes.outcome_of(report, result.reached)


def _ending(call: Call, report: Report, result: CallResult) -> tuple[Outcome, str]:
    outcome, detail = _outcome(report, result)
    if result.call_back_at:
        detail = f"{detail} {display.ring_back(result.call_back_at, call.organisation.zone)}".strip()
    return outcome, detail


def judge_call(call_id: UUID | str) -> None:
    this_call = Call.objects.filter(pk=call_id, state=State.ENDED)
    try:
        reader()
    except judge.ModelMissing as error:
        _wait_for_the_model(call_id, error)
        return
    if (call := queue.claim(call_id, State.ENDED, judge_attempts=F("judge_attempts") + 1)) is None:
        return
    queue.nudge_judge(call.organisation_id)
    if call.judge_attempts > MOST_ATTEMPTS:
        _give_up(call, "It is kept, and an auditor can judge it again.")
        return
    if call.judge_attempts == MOST_ATTEMPTS:
        lease_ends_at = max(timezone.now() + LAST_LEASE, call.lease_ends_at or timezone.now())
        this_call.update(due_at=lease_ends_at, lease_ends_at=lease_ends_at)
    report, held = stored_report(call), hearing.held_by(call)
    try:
        record = _record(call, report, call.probes)
        result = held.judged if held and held.judged else _read(call, record)
    except BadInput as error:
        _give_up(call, str(error))
        return
    if not held and (held := hearing.wanted_for(call)) and deciding_turns(result):
        with transaction.atomic():
            hearing.hand_over(call, result, required=held.required)
            _heed_do_not_call(call, report, result)  # That waits for no hearing.
        return
    _settle(call, report, record, held.applied(record, result) if held else result, held)


def _settle(
    call: Call, report: Report, record: CallRecord, result: CallResult, held: hearing.Held | None
) -> None:
    this_call = Call.objects.filter(pk=call.pk)
    outcome, call.detail = _ending(call, report, result)
    call.outcome = outcome
    said_at = call.ended_at or call.created_at
    judgement = unsaved_judgement(call.organisation, call.pk, call.simulated, said_at, record, result)
    kept = replace(held, judged=None).encrypted() if held else ""
    with transaction.atomic():
        ending = {
            "outcome": outcome,
            "detail": call.detail,
            "settled_at": timezone.now(),
            "encrypted_hearing": kept,
        }
        if not transitions.move(this_call, transitions.SETTLE, judgement_id=judgement.pk, **ending):
            return
        proved = storing.store_first(call, judgement, record, result)
        too_far_off = result.call_back_at and result.call_back_at > timezone.now() + LONGEST_IDLE
        unwanted = report.do_not_call or result.do_not_call_turn is not None
        if outcome in outcomes.REACHED_NOBODY and not (unwanted or too_far_off):
            queue_second_attempt(call, result.call_back_at)
        progress.show_first_judgement(call, proved)
        withdrawals.topple_after([fact for fact in proved if fact.retracted_at])
        _heed_do_not_call(call, report, result)
        if call.route_id or learning.met_a_menu(result.turns):
            queue.enqueue("learn_menu", call.organisation_id, call.pk)
        if call.batch.stop_after or call.batch.wave_size:
            queue.enqueue("admit_calls", call.organisation_id, call.simulated)


def _wait_for_the_model(call_id: UUID | str, error: judge.ModelMissing) -> None:
    if call := queue.claim(call_id, State.ENDED, waiting_for_model=True, detail=MODEL_NOTICE):
        logger.error("Calls are waiting for a model: %s", error)
        retry_at = timezone.now() + MODEL_RETRY
        call.this_request().filter(state=State.ENDED).update(due_at=retry_at, lease_ends_at=retry_at)
        queue.nudge_judge(call.organisation_id)
        if stored_report(call).do_not_call:
            _block(call, "")


def _give_up(call: Call, why: str) -> None:
    """Leave the call unjudged, having listened for a request never to be rung.

    Listening may kill the worker as judging did. So it is tried once more with the models, then once with
    set phrases and no quote, and then not at all.
    """
    tries = call.judge_attempts - MOST_ATTEMPTS
    if tries <= 2:
        with_models = tries <= 1
        report = stored_report(call)
        turns = readable_turns(report.transcript)
        at = judge.asks_not_to_be_rung(turns, reader() if with_models else judge.load_reader("quick"))
        if at is not None or report.do_not_call:
            _block(call, _redacted_turn(call, turns, at) if with_models and at is not None else "")
    if held := hearing.wanted_for(call):  # So that judging it again cannot get round the rule.
        Call.objects.filter(pk=call.pk, encrypted_hearing="").update(encrypted_hearing=held.encrypted())
    progress.leave_unjudged([call.pk], f"Its transcript could not be checked. {why}")


def _redacted_turn(call: Call, turns: Sequence[Turn], at: int) -> str:
    """In the light of its neighbours. Nothing is quoted from turns too long to redact whole."""
    first = max(at - 2, 0)
    near = [(turn.speaker, turn.text) for turn in turns[first : at + 3]]
    if any(len(text) > MAX_VALUE for _, text in near):
        return ""
    return redaction.redact_turns(near, ours=call.our_words)[at - first]


def _heed_do_not_call(call: Call, report: Report, result: CallResult) -> None:
    if result.do_not_call_turn is not None:
        _block(call, result.turns[result.do_not_call_turn].text)
    elif report.do_not_call:
        _block(call, "")


@transaction.atomic
def _block(call: Call, quote: str) -> None:
    """Once for each call, so that judging it again does not undo an admin's lifting of the block."""
    if not Call.objects.filter(pk=call.pk, request_heeded=False).update(request_heeded=True):
        return
    do_not_call.block(
        phone=call.phone,
        simulated=call.simulated,
        quote=quote,
        ours=call.our_words,
        by=Actor.system(call.organisation, "The callee, on a call"),
    )


def preview_judgement(*, call: Call, probes: Sequence[Probe] | None = None) -> CallResult:
    """What judging again would find, perhaps with other wordings in the probes. Nothing is stored."""
    return _read_again(call, probes)[1]


def _read_again(call: Call, probes: Sequence[Probe] | None) -> tuple[CallRecord, CallResult]:
    if call.state != State.DONE or not call.encrypted_result:
        raise Refused("This call has no stored transcript: it has not ended, or its speech has been purged.")
    try:
        record, held = _record(call, stored_report(call), probes or call.probes), hearing.held_by(call)
        result = _read(call, record)
        return record, held.applied(record, result) if held else result
    except (BadInput, judge.ModelMissing) as error:
        raise Refused(f"This call cannot be judged now. {error}") from None


def judge_again(*, call: Call, by: Actor, probes: Sequence[Probe] | None = None) -> Judgement:
    """Make a new judgement and keep the old. `probes` must have the names of the call's own."""
    by.require(Permission.AUDIT)
    record, result = _read_again(call, probes)
    report = stored_report(call)
    outcome, detail = _ending(call, report, result)
    with transaction.atomic():
        Call.objects.filter(pk=call.pk).update(outcome=outcome, detail=detail)
        judgement = storing.store_again(call, record, result)
        progress.refresh(Row.objects.filter(call=call))
        _heed_do_not_call(call, report, result)
        audit.record(Action.CALL_JUDGED_AGAIN, by=by, subject=call, version=result.version)
    reports.forget(call.organisation, simulated=call.simulated)
    return judgement
