"""Which verdicts enter the audit queue, and what an auditor may find about each."""

from collections.abc import Sequence
from uuid import UUID

from gate.models import FieldVerdict, Finding, Standing
from gate.schema.vocabulary import Reason, Verdict

ON_WITHHELD = (Finding.RIGHTLY_WITHHELD, Finding.SHOULD_RETURN, Finding.CANT_TELL)
ON_VERIFIED = (Finding.RIGHT, Finding.WRONG, Finding.CANT_TELL)
ESTABLISHED = (Finding.RIGHT, Finding.SHOULD_RETURN)


def is_claim(claimed: object) -> bool:
    return claimed is not None and str(claimed).strip().lower() not in ("", "unknown")


def findings_for(field: FieldVerdict) -> tuple[Finding, ...]:
    if field.verdict in (Verdict.VERIFIED, Verdict.ATTRIBUTED):
        return ON_VERIFIED
    return ON_WITHHELD if field.withheld else ()


def stratum_of(field: FieldVerdict) -> str:
    """Rates are about reported values that the call may have established, as in `holdline evaluate`."""
    scored = field.verdict != Verdict.NO_TRANSCRIPT and field.reason != Reason.VOLUNTEERED
    if field.verdict == Verdict.VERIFIED or (field.withheld and scored and is_claim(field.claimed)):
        return field.verdict
    return ""


def enter_queue(verdicts: Sequence[FieldVerdict], *, call_ref: UUID, judged_before: bool) -> None:
    """Give unsaved verdicts their place, and take the same call's earlier verdicts out.

    Auditors choose which calls to judge again, so only first verdicts count in the rates, and an answer that
    stays verified keeps its draw. A review stands while the answer stays on the same side.
    """
    earlier = {}
    if judged_before:
        replaced = FieldVerdict.objects.filter(judgement__call_ref=call_ref)
        earlier = {field.name: field for field in replaced.order_by("created_at")}
        replaced.update(standing=Standing.OUTSIDE)
    for field in verdicts:
        old = earlier.get(field.name)
        if old is None:
            field.stratum = stratum_of(field)
        elif findings_for(old) == findings_for(field):
            field.sampled, field.review_id = old.sampled, old.review_id
        if field.review_id:
            field.standing = Standing.REVIEWED
        elif field.withheld or field.sampled or field.verdict == Verdict.ATTRIBUTED:
            field.standing = Standing.WAITING
