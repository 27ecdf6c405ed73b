"""Reviews as labelled calls, in the form that `holdline evaluate` reads."""

import json
from collections import defaultdict
from datetime import datetime
from typing import IO
from uuid import UUID

from calls.dialling.requests import local_zone
from calls.models import Call
from gate.models import FieldVerdict, Finding, Review
from gate.schema.parsing import probe_as_json
from gate.schema.vocabulary import Reason, Verdict
from gate.verdicts.reviews import ESTABLISHED, is_claim
from ledger.targets import chunks
from organisations import audit
from organisations.actors import Actor
from organisations.models import Action
from organisations.roles import Permission

# A review says only that a value was not established. How it failed is taken from the verdict.
SAME_LABEL = (Verdict.CONTRADICTED, Verdict.NEVER_ASKED, Verdict.NO_TRANSCRIPT)


def label_for(field: FieldVerdict) -> str | None:
    if field.review is None or field.review.finding == Finding.CANT_TELL:
        return None
    if field.probe.get("contact_details"):
        return None  # The turns are redacted, so they no longer hold the value.
    if field.reason == Reason.VOLUNTEERED:
        return "volunteered"
    if field.review.finding in ESTABLISHED:
        return "established" if is_claim(field.claimed) else None
    return field.verdict if field.verdict in SAME_LABEL else "unclear"


def write_labelled_calls(out: IO[bytes], *, simulated: bool, since: datetime | None, by: Actor) -> int:
    """One line for each call that has a label and still has its speech. Returns how many."""
    by.require(Permission.AUDIT)
    by.require(Permission.EXPORT)
    reviews = Review.objects.filter(current=True, field__simulated=simulated)
    if since:
        reviews = reviews.filter(field__called_at__gte=since)
    call_ids = sorted(set(reviews.values_list("field__judgement__call_ref", flat=True)))
    written = 0
    for ids in chunks(call_ids):
        fields: dict[UUID | None, dict[str, FieldVerdict]] = defaultdict(dict)
        for field in FieldVerdict.objects.filter(judgement__call__in=ids).select_related("review"):
            fields[field.judgement_id][field.name] = field
        calls = Call.objects.filter(pk__in=ids, judgement__purged_at=None).exclude(judgement=None)
        for call in calls.select_related("judgement", "target", "organisation").defer("encrypted_result"):
            line = _line(call, fields[call.judgement_id])
            if line["truth"]:
                out.write(json.dumps(line).encode() + b"\n")
                written += 1
    audit.record(Action.EXPORTED, by=by, what="labelled calls", calls=written, simulated=simulated)
    return written


def _line(call: Call, fields: dict[str, FieldVerdict]) -> dict[str, object]:
    judgement = call.judgement
    assert judgement
    truth = {name: label for name, field in fields.items() if (label := label_for(field))}
    return {
        "id": str(call.pk),
        "simulated": call.simulated,
        "called_at": judgement.called_at.astimezone(local_zone(call, judgement.called_at)).isoformat(),
        "locale": judgement.locale,
        # Unreviewed probes stay, without a label: the judge reads each question in the light of the others.
        "probes": [fields[p.name].probe if p.name in fields else probe_as_json(p) for p in call.probes],
        "transcript": judgement.turns,
        "result": {name: field.claimed for name, field in fields.items() if field.claimed is not None},
        "truth": truth,
        "kind": {name: fields[name].reason for name in truth},
    }
