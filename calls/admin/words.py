"""Verdicts and reasons in an auditor's words."""

from gate.schema.vocabulary import Verdict
from gate.verdicts.wording import WHY_WITHHELD

VERDICTS: dict[str, str] = {
    Verdict.NEVER_ASKED: "Never asked",
    Verdict.CONTRADICTED: "Contradicted",
    Verdict.ASKED_BUT_UNCLEAR: "Asked, but unclear",
    Verdict.UNATTRIBUTED: "Could not be matched",
    Verdict.NO_TRANSCRIPT: "No transcript",
    Verdict.VERIFIED: "Proven",
    Verdict.ATTRIBUTED: "Matched by elimination",
}


def reason_label(reason: str) -> str:
    """The words that colleagues see on a search, where it has some."""
    return WHY_WITHHELD.get(reason) or reason.replace("_", " ").capitalize()
