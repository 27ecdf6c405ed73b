"""Changing an organisation's own settings."""

from typing import Any

from django.db import transaction

from organisations import audit
from organisations.actors import Actor
from organisations.models import Action, Organisation
from organisations.roles import Permission

FIELDS = (
    "name",
    "region",
    "timezone",
    "callback_number",
    "require_mfa",
    "retention_days",
    "review_sample_percent",
)


@transaction.atomic
def change_details(*, by: Actor, **values: Any) -> None:
    """`values` have been through `forms.details.DetailsForm`."""
    by.require(Permission.ADMINISTER)
    organisation = Organisation.objects.select_for_update(no_key=True).get(pk=by.organisation.pk)
    given = [name for name in FIELDS if name in values]
    new = {name: values[name] for name in given if values[name] != getattr(organisation, name)}
    if new:
        old = {name: getattr(organisation, name) for name in new}
        Organisation.objects.filter(pk=organisation.pk).update(**new)
        audit.record(Action.SETTINGS_CHANGED, by=by, subject=organisation, old=old, new=new)
