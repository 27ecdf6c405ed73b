"""Decide which stored place a row is. In doubt it is a new one: a wrong merge lends it another's answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from ledger.importing.reading.directory import Place
from ledger.models import ListEntry, Target, TargetList
from ledger.targets import identity_of

MAX_ADDRESS = 500


class Stored(NamedTuple):
    pk: UUID
    identity: str
    name: str
    phone: str
    external_id: str
    address: str


class Match(NamedTuple):
    place: Place
    target_id: UUID | None


def full_address(place: Place) -> str:
    postcode = "" if place.address.endswith(place.postcode) else place.postcode
    return ", ".join(filter(None, [place.address, postcode]))[:MAX_ADDRESS].strip()


def match_places(places: Sequence[Place], target_list: TargetList) -> list[Match]:
    """One match for each distinct place, and no stored place matched twice."""
    stored = {row[1]: Stored(*row) for row in Target.objects.values_list(*Stored._fields).iterator(5000)}
    rows: dict[str, Place] = {}
    for place in places:
        identity = _identity(place)
        if identity in stored and _is_a_stranger(place, stored[identity]):
            place = replace(place, external_id="")
            identity = _identity(place)
        rows.setdefault(identity, place)

    found = {identity: stored.pop(identity).pk for identity in rows if identity in stored}
    if stored and len(found) < len(rows):
        listed = set(ListEntry.objects.filter(target_list=target_list).values_list("target", flat=True))
        found |= _near_matches({key: row for key, row in rows.items() if key not in found}, stored, listed)
    return [Match(place, found.get(identity)) for identity, place in rows.items()]


def _identity(place: Place) -> str:
    return identity_of(
        name=place.name, phone=place.phone.e164, external_id=place.external_id, address=full_address(place)
    )


def _is_a_stranger(place: Place, holder: Stored) -> bool:
    """Two publishers can use the same ID. With another name and another number, it is another place."""
    return holder.phone != place.phone.e164 and holder.name.casefold() != place.name.casefold()


def _near_matches(rows: dict[str, Place], unclaimed: dict[str, Stored], listed: set[UUID]) -> dict[str, UUID]:
    """Pair a row with a stored place only if each is the other's sole candidate."""
    index: dict[tuple[str, str], list[Stored]] = defaultdict(list)
    for target in unclaimed.values():
        index[target.name.casefold(), target.phone].append(target)
        if target.address and target.pk in listed:
            index[target.name.casefold(), target.address.casefold()].append(target)
    suitors: dict[UUID, list[str]] = defaultdict(list)
    for identity, place in rows.items():
        name, address = place.name.casefold(), full_address(place).casefold()
        same_number = [t for t in index.get((name, place.phone.e164), []) if _same_site(place, address, t)]
        candidates = [t for t in same_number or index.get((name, address), []) if _ids_agree(place, t)]
        if len(candidates) == 1:
            suitors[candidates[0].pk].append(identity)
    return {identities[0]: pk for pk, identities in suitors.items() if len(identities) == 1}


def _same_site(place: Place, address: str, target: Stored) -> bool:
    if not address or target.address.casefold() in ("", address):
        return True
    return bool(place.postcode) and target.address.casefold().endswith(place.postcode.casefold())


def _ids_agree(place: Place, target: Stored) -> bool:
    """A spreadsheet drops an ID's leading zeros just as it does a phone number's."""
    ours, theirs = place.external_id.lstrip("0"), target.external_id.lstrip("0")
    return not ours or not theirs or ours == theirs
