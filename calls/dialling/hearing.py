"""An ended call's second hearing. The judge hands the call over, and settles it afterwards, heard or not."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from pydantic import TypeAdapter

from calls import queue
from calls.dialling.stored import stored_report
from calls.models import Call, Listening, State
from calls.policy import accounts
from calls.providers import kind_of
from calls.providers.base import ProviderError
from calls.providers.recordings import NotYet
from calls.results.questions import is_match
from gate.hearing.applying import apply_hearing, deciding_turns
from gate.hearing.records import OUT_OF_TIME, SecondHearing, Unheard
from gate.hub import ModelMissing
from gate.schema.parsing import parse_turns
from gate.schema.records import CallRecord, CallResult
from gate.verdicts import second_hearing
from gate.verdicts.judging import reader
from organisations.encryption import decrypt, encrypt
from organisations.errors import Refused

logger = logging.getLogger(__name__)

LISTENING = "Listening to the recording, to hear each answer again."
NOT_SET_UP = "The second hearing is not installed where it runs. Tell whoever runs Holdline."
ASK_AGAIN_AFTER = timedelta(seconds=5)
RECORDING_READY_WITHIN = timedelta(seconds=45)  # Of the call's end.
TO_BEGIN_A_STRETCH = 0.8  # Of the lease. The rest is for finishing it.


@dataclass(frozen=True)
class Held:
    """What `Call.encrypted_hearing` holds."""

    required: bool  # As the organisation had it then, so that judging again agrees.
    hearing: SecondHearing = field(default_factory=SecondHearing)
    judged: CallResult | None = None  # Only while the call waits.

    def applied(self, record: CallRecord, result: CallResult) -> CallResult:
        return apply_hearing(record, result, self.hearing, reader(), required=self.required)

    def encrypted(self) -> str:
        return encrypt(_HELD.dump_json(self).decode())


_HELD = TypeAdapter(Held)


def held_by(call: Call) -> Held | None:
    return _HELD.validate_json(decrypt(call.encrypted_hearing)) if call.encrypted_hearing else None


def wanted_for(call: Call) -> Held | None:
    """For a claimed call, with nothing heard yet. None if its organisation has the second hearing off."""
    wanted = call.listening or Listening.OFF
    return None if wanted == Listening.OFF else Held(required=wanted == Listening.REQUIRED)


def _limit() -> timedelta:
    return timedelta(seconds=settings.HOLDLINE_HEARING_SECONDS)


def hand_over(call: Call, result: CallResult, *, required: bool) -> None:
    """Nothing of the result is shown meanwhile, so its answers are pending."""
    now = timezone.now()
    if Call.objects.filter(pk=call.pk, state=State.ENDED, encrypted_hearing="").update(
        encrypted_hearing=Held(required, SecondHearing(note=OUT_OF_TIME), result).encrypted(),
        hear_by=now + _limit(),
        may_match=_may_end_its_search(call, result),
        detail=LISTENING,
        waiting_for_model=False,
        judge_attempts=0,
        lease_ends_at=None,
        due_at=now,
    ):
        queue.nudge_listener(call.organisation_id)
        queue.enqueue("fill_lines", call.organisation_id, call.simulated)


def _may_end_its_search(call: Call, result: CallResult) -> bool:
    """If so, it keeps its turn: nobody is rung for a match that may have been found already."""
    values = {name: one.value for name, one in result.fields.items() if one.value is not None}
    return bool(call.batch.stop_after and (call.listings or is_match(call.probes, call.batch.wanted, values)))


def hear_call(call_id: UUID | str) -> None:
    if not queue.to_be_heard(timezone.now()).filter(pk=call_id).exists():
        return
    try:
        listen = second_hearing.listener()  # Before the lease: the first time takes a while.
    except ModelMissing as error:
        logger.error("Answers are heard only once: %s", error)
        listen = None
    now = timezone.now()
    lease_ends_at = now + _limit()
    if (
        not queue.to_be_heard(now)
        .filter(pk=call_id)
        .update(lease_ends_at=lease_ends_at, due_at=lease_ends_at)
    ):
        return
    call = Call.objects.select_related("organisation").get(pk=call_id)
    queue.nudge_listener(call.organisation_id)
    if not ((held := held_by(call)) and held.judged):
        return

    def seconds_left() -> float:
        return (now + TO_BEGIN_A_STRETCH * _limit() - timezone.now()).total_seconds()

    again_at = None
    try:
        hearing = _heard(call, held.judged, listen, seconds_left)
    except Unheard as why:
        hearing = SecondHearing(note=str(why))
        again_at = _next_try(call, why.wait) if isinstance(why, NotYet) else None
    _hand_back(call, lease_ends_at, replace(held, hearing=hearing), again_at)


def _heard(
    call: Call, judged: CallResult, listen: second_hearing.Listener | None, seconds_left: Callable[[], float]
) -> SecondHearing:
    if listen is None:
        raise Unheard(NOT_SET_UP)
    content, turns = recording_of(call, seconds_left()), parse_turns(stored_report(call).transcript)
    return listen(content, turns, deciding_turns(judged), seconds=seconds_left())


def _next_try(call: Call, wait: timedelta) -> datetime | None:
    at = timezone.now() + max(ASK_AGAIN_AFTER, wait)
    in_time = (
        call.ended_at and call.hear_by and at < min(call.ended_at + RECORDING_READY_WITHIN, call.hear_by)
    )
    return at if in_time else None


@transaction.atomic
def _hand_back(call: Call, lease_ends_at: datetime, held: Held, again_at: datetime | None) -> None:
    """Unless the lease ran out and the judge took the call: then this hearing is too late to count."""
    now = timezone.now()
    Call.objects.filter(pk=call.pk, state=State.ENDED, lease_ends_at=lease_ends_at).update(
        encrypted_hearing=held.encrypted(),
        hear_by=call.hear_by if again_at else None,
        lease_ends_at=again_at,
        due_at=again_at or now,
    )
    queue.nudge_judge(call.organisation_id)


def recording_of(call: Call, seconds: float) -> bytes:
    """Raises `Unheard`, in words fit to show."""
    account = accounts.account_for(call.organisation, simulated=call.simulated)
    try:
        return accounts.with_its_key(call, account, lambda its: its.recording(call.provider_id, seconds))
    except ProviderError as error:
        raise NotYet(f"{kind_of(call).name} did not say where the recording is.", error.retry_after) from None
    except Refused as error:
        raise Unheard(f"The recording could not be fetched. {error}") from None
