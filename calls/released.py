"""Released functions that took a provider's raw JSON. Only `holdline_lib.moved` leads here."""

from collections.abc import Sequence
from datetime import datetime

from calls.dialling import following, outcomes
from calls.menus.learning import learn_from_presses
from calls.models import Call, Outcome
from calls.providers.base import Json
from calls.providers.calle.key_presses import presses_in
from calls.providers.calle.replies import read
from gate.schema.records import Turn
from gate.schema.vocabulary import Reached


def note_reply(call: Call, reply: Json) -> None:
    following.note_report(call, read(reply))


def learn_from_call(call: Call, turns: Sequence[Turn], events: Sequence[Json]) -> None:
    learn_from_presses(call, turns, presses_in(events))


def ended_at(reply: Json, started_at: datetime, now: datetime) -> datetime:
    return outcomes.ended_at(read(reply), started_at, now)


def outcome_of(reply: Json, reached: Reached) -> tuple[Outcome, str]:
    return outcomes.outcome_of(read(reply), reached)


def certainly_reached_nobody(reply: Json, outcome: Outcome) -> bool:
    return outcome in outcomes.REACHED_NOBODY and outcome in (Outcome.VOICEMAIL, reply.get("call_outcome"))
