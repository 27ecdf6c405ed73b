"""Writing the audit trail."""

import hashlib
import json
from datetime import UTC

from cryptography.fernet import InvalidToken
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models, transaction

from organisations import encryption
from organisations.actors import Actor
from organisations.models import Action, AuditEntry, Organisation, TrailHead


def hashed_fields(entry: AuditEntry) -> dict[str, object]:
    """What an entry's hash covers, in the order that it is hashed. Any change here breaks every trail."""
    return {
        "previous_hash": entry.previous_hash,
        "organisation": str(entry.organisation_id),
        "sequence": entry.sequence,
        "created_at": entry.created_at.astimezone(UTC).isoformat(),
        "action": entry.action,
        "actor": entry.actor,
        "user": str(entry.user_id or ""),
        "subject_type": entry.subject_type,
        "subject_id": entry.subject_id,
        "details": entry.details,
    }


def entry_hash(entry: AuditEntry) -> str:
    content = list(hashed_fields(entry).values())
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def is_sealed(head: TrailHead) -> bool:
    try:
        return encryption.decrypt(head.encrypted_seal) == str(head)
    except (InvalidToken, ValueError):
        return False


def _move_head(head: TrailHead, entry: AuditEntry) -> None:
    """A head that was tampered with is never sealed again, or the next entry would hide the damage."""
    follows = (head.sequence + 1, head.hash) == (entry.sequence, entry.previous_hash)
    sound = follows and (is_sealed(head) or head._state.adding)
    head.sequence, head.hash = entry.sequence, entry.hash
    head.encrypted_seal = encryption.encrypt(str(head)) if sound else ""
    head.save()


@transaction.atomic
def record(
    action: Action, *, by: Actor, subject: models.Model | None = None, **details: object
) -> AuditEntry:
    """Append to the chain. It locks the organisation, so call it after a transaction's other writes."""
    Organisation.objects.select_for_update(no_key=True).get(pk=by.organisation.pk)
    last = AuditEntry.objects.filter(organisation=by.organisation).order_by("-sequence").first()
    head = TrailHead.objects.filter(organisation=by.organisation).first() or TrailHead(
        organisation=by.organisation
    )
    # If the tail was cut off, carry on from where it should end, so that the gap stays visible.
    end = last if last and last.sequence > head.sequence else head
    entry = AuditEntry(
        organisation=by.organisation,
        sequence=end.sequence + 1,
        previous_hash=end.hash,
        action=action.value,
        actor=by.label[:400],
        user_id=by.user.pk if by.user else None,
        subject_type=subject._meta.label_lower if subject else "",
        subject_id=str(subject.pk) if subject else "",
        details=json.loads(json.dumps(details, cls=DjangoJSONEncoder)),
    )
    entry.hash = entry_hash(entry)
    entry.save()
    _move_head(head, entry)
    return entry
