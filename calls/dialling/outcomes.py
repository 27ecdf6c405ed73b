"""What we believe of how a call ended, whatever its provider says."""

from datetime import datetime

from calls.models import Outcome
from calls.providers.base import Report
from gate.schema.vocabulary import Reached

REACHED = {
    Reached.PERSON: Outcome.ANSWERED,
    Reached.VOICEMAIL: Outcome.VOICEMAIL,
    Reached.MENU: Outcome.STUCK_IN_MENU,
    Reached.WRONG_PLACE: Outcome.WRONG_NUMBER,
    Reached.REFUSAL: Outcome.REFUSED,
}
# Only after these may the machine ring again.
REACHED_NOBODY = (Outcome.NO_ANSWER, Outcome.BUSY, Outcome.VOICEMAIL)


def outcome_of(report: Report, reached: Reached) -> tuple[Outcome, str]:
    """The transcript outranks the provider's own word, which has been seen to be wrong."""
    return (REACHED[reached], "") if reached in REACHED else (report.outcome, report.detail)


def ended_at(report: Report, started_at: datetime, now: datetime) -> datetime:
    """In doubt, an answer is as old as it could be."""
    return min(max(report.ended_at or started_at, started_at), now)
