"""The only code that writes a call's state. docs/calling.md draws the table."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet

from calls.models import Call, Outcome, State


@dataclass(frozen=True)
class Transition:
    name: str
    sources: tuple[State, ...]
    to: State
    only_if: Q = field(default_factory=Q)
    sets: dict[str, Any] = field(default_factory=dict)


# While a send is open the phone may have rung, so the call can neither go back in the queue nor be dropped.
UNSENT = Q(open_sends=0)
NEVER_RANG = {"started_at": None, "cost": 0}
NEVER_SENT = {
    "provider_id": "",
    "hinted_ids": None,
    "open_sends": 0,
    "refusals": 0,
    "cancel_requested": False,
    "too_late_to_stop": False,
    "copy_kept": False,
}
OVER = {"due_at": None}
UNCLAIMED = {"lease_ends_at": None}
WAITING = (State.QUEUED, State.PLACING)

ADMIT = Transition("admit", (State.QUEUED,), State.PLACING, sets={"detail": ""})
SET_ASIDE = Transition(
    "set aside", WAITING, State.QUEUED, UNSENT, NEVER_RANG | UNCLAIMED | {"deadline_at": None}
)
DROP = Transition("drop", WAITING, State.DONE, UNSENT, NEVER_RANG | OVER)
SHARE = Transition("share", (State.QUEUED,), State.DONE, sets=OVER)
ACCEPT = Transition(
    "accept", (State.PLACING,), State.UNDER_WAY, Q(provider_id=""), UNCLAIMED | {"detail": ""}
)
LOSE_TRACK = Transition(
    "lose track",
    (State.PLACING, State.UNDER_WAY),
    State.UNRESOLVED,
    sets=UNCLAIMED | {"outcome": Outcome.UNRESOLVED},
)
# Only the first final result is kept.
END = Transition(
    "end",
    (State.UNDER_WAY, State.UNRESOLVED),
    State.ENDED,
    Q(encrypted_result=""),
    UNCLAIMED | {"outcome": "", "detail": ""},
)
SETTLE = Transition("settle", (State.ENDED,), State.DONE, sets=OVER | {"waiting_for_model": False})
# Only for a call that its provider confirms it never dialled, or a rehearsal that the stand-in has forgotten.
TAKE_BACK = Transition(
    "take back",
    (State.PLACING, State.UNDER_WAY),
    State.QUEUED,
    Q(state=State.UNDER_WAY) | Q(simulated=True),
    SET_ASIDE.sets | NEVER_SENT,
)
DOUBT = Transition("doubt", WAITING, State.UNRESOLVED, sets=LOSE_TRACK.sets)
TABLE = (ADMIT, SET_ASIDE, DROP, SHARE, ACCEPT, LOSE_TRACK, END, SETTLE, TAKE_BACK, DOUBT)


def move(calls: QuerySet[Call], transition: Transition, **changes: Any) -> int:
    """Move those of the calls that may go this way, in one conditional UPDATE, and say how many did."""
    may = calls.filter(transition.only_if, state__in=transition.sources)
    return may.update(state=transition.to, **transition.sets, **changes)
