"""Reading CALL-E's final reply. Any field may be missing, new or of the wrong type."""

from datetime import datetime
from decimal import Decimal

from calls.models import Outcome
from calls.policy import spend
from calls.providers.calle.client import Json
from calls.task_text import ANSWERED_BY
from gate.schema.parsing import MAX_VALUE, SPEAKERS, storable
from gate.schema.vocabulary import Reached

LOST_TRACK = ("submission_unknown", "authorization_expired")
NOBODY_ANSWERED = {"no_answer": Outcome.NO_ANSWER, "busy": Outcome.BUSY}
REACHED = {
    Reached.PERSON: Outcome.ANSWERED,
    Reached.VOICEMAIL: Outcome.VOICEMAIL,
    Reached.MENU: Outcome.STUCK_IN_MENU,
    Reached.WRONG_PLACE: Outcome.WRONG_NUMBER,
    Reached.REFUSAL: Outcome.REFUSED,
}


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def may_still_ring(reply: Json) -> bool:
    return _object(reply.get("error")).get("detail_code") in LOST_TRACK and not transcript(reply)


def transcript(reply: Json) -> list[Json]:
    given = reply.get("transcript")
    turns = []
    for turn in map(_object, given if isinstance(given, list) else []):
        offset = turn.get("offset_seconds")
        turns.append(
            {
                "speaker": turn["speaker"] if turn.get("speaker") in SPEAKERS else "unknown",
                "text": turn["text"] if isinstance(turn.get("text"), str) else "",
                "offset_seconds": offset
                if isinstance(offset, int | float) and 0 <= offset < 86_400
                else None,
            }
        )
    return turns


def reported(reply: Json) -> Json:
    return {
        name: storable(value) if isinstance(value, str) else value
        for name, value in _object(reply.get("result")).items()
        if isinstance(value, str | int | float) and len(str(value)) <= MAX_VALUE
    }


def ended_at(reply: Json, started_at: datetime, now: datetime) -> datetime:
    """CALL-E's times have come without a zone and hours out. In doubt, an answer is as old as it could be."""
    try:
        moment = datetime.fromisoformat(reply.get("completed_at") or "")
    except (TypeError, ValueError):
        return started_at
    return min(max(moment, started_at), now) if moment.tzinfo else started_at


def estimated_cost(reply: Json) -> Decimal:
    if reply.get("status") == "canceled":
        return Decimal(0)
    last_turn = max((turn["offset_seconds"] or 0 for turn in transcript(reply)), default=0)
    return spend.cost_of(last_turn + 5)


def outcome_of(reply: Json, reached: Reached) -> tuple[Outcome, str]:
    """The transcript outranks the provider's own word, which has been seen to be wrong."""
    said = str(reply.get("call_outcome"))
    if reached in REACHED:
        return REACHED[reached], ""
    if reply.get("status") == "canceled":
        return Outcome.CANCELLED, ""
    if said in NOBODY_ANSWERED:
        return NOBODY_ANSWERED[said], ""
    if said == "declined":
        return Outcome.FAILED, "CALL-E says the call was declined. The phone may not have rung."
    if error := _object(reply.get("error")):
        code = storable(str(error.get("detail_code") or error.get("code")))[:60]
        return Outcome.FAILED, f"CALL-E could not complete it ({code.replace('_', ' ')})."
    answered_by = reported(reply).get(ANSWERED_BY)
    if transcript(reply) and answered_by in ("voicemail", "ivr"):
        return Outcome.VOICEMAIL if answered_by == "voicemail" else Outcome.STUCK_IN_MENU, ""
    return Outcome.FAILED, "CALL-E recorded nobody speaking, so nothing could be checked."


def certainly_reached_nobody(reply: Json, outcome: Outcome) -> bool:
    """Only then may the machine ring again."""
    return outcome is Outcome.VOICEMAIL or NOBODY_ANSWERED.get(str(reply.get("call_outcome"))) is outcome
