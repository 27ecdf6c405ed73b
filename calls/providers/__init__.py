"""Voice providers. Above this package, nothing knows a vendor's JSON, prices or name.

`base` is the contract. To add a provider, give it a package like `calle` and list it here.
"""

from calls.models import Call, ProviderAccount
from calls.models.accounts import DEFAULT_KIND
from calls.providers.base import Provider
from calls.providers.calle.provider import CallE

KINDS: dict[str, type[Provider]] = {CallE.kind: CallE}
DEFAULT = KINDS[DEFAULT_KIND]


def kind_of(row: Call | ProviderAccount) -> type[Provider]:
    """An account's provider now, or the one that a call's request and reply belong to."""
    return KINDS[row.kind]
