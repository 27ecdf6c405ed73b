"""Write a directory's places into a list. A second run changes nothing, so an interrupted one can resume."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from uuid import UUID

from django.db import transaction

from ledger import bulk
from ledger.importing.matching import Match, full_address, match_places
from ledger.importing.reading.directory import Place
from ledger.models import ListEntry, Target, TargetList
from ledger.narrowing import AREA
from ledger.places import forget_old_numbers, propose_routes, with_note
from ledger.targets import chunks, derive
from organisations import audit
from organisations.actors import Actor
from organisations.models import Action
from organisations.roles import Permission

# Each chunk is its own transaction, so that calls under way never wait long for SQLite's one write lock.
CHUNK = 2000
_FROM_FILE = ["name", "phone", "external_id", "address", "note", "attributes"]


@dataclass
class Stored:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    numbers_changed: int = 0
    routes_proposed: int = 0
    not_in_file: int = 0
    removed: int = 0


def list_named(name: str, *, region: str, by: Actor) -> TargetList:
    by.require(Permission.MANAGE_TARGETS)
    return (
        TargetList.objects.filter(name__iexact=name).first()
        or TargetList.objects.get_or_create(
            organisation=by.organisation, name=name, defaults={"region": region}
        )[0]
    )


def store_places(
    *,
    target_list: TargetList,
    places: Sequence[Place],
    by: Actor,
    remove_missing: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Stored:
    by.require(Permission.MANAGE_TARGETS)
    columns = list(dict.fromkeys(heading for place in places for heading in _attributes(place)))
    listed = set(ListEntry.objects.filter(target_list=target_list).values_list("target", flat=True))
    writer = _Writer(target_list, listed, set(columns), by)
    for number, chunk in enumerate(chunks(match_places(places, target_list), CHUNK)):
        if progress:
            progress(number * CHUNK)
        writer.write(chunk)

    missing = list(listed - writer.seen)
    with transaction.atomic():
        if remove_missing:
            for ids in chunks(missing):
                ListEntry.objects.filter(target_list=target_list, target__in=ids).delete()
            writer.counts.removed = len(missing)
        else:
            writer.counts.not_in_file = len(missing)
        target_list.columns = list(dict.fromkeys([*target_list.columns, *columns]))
        target_list.save(update_fields=["columns"])
        audit.record(Action.TARGETS_IMPORTED, by=by, subject=target_list, **asdict(writer.counts))
    return writer.counts


def _attributes(place: Place) -> dict[str, str]:
    return {**place.details, AREA: place.area} if place.area else place.details


class _Writer:
    def __init__(self, target_list: TargetList, listed: set[UUID], columns: set[str], by: Actor) -> None:
        self.target_list, self.listed, self.columns, self.by = target_list, listed, columns, by
        self.counts = Stored()
        self.seen: set[UUID] = set()

    @transaction.atomic
    def write(self, matches: Sequence[Match]) -> None:
        organisation_id = self.by.organisation.pk
        existing = Target.objects.in_bulk([match.target_id for match in matches if match.target_id])
        changed, entries, renumbered, keys = [], [], [], {}
        for place, target_id in matches:
            target = existing[target_id] if target_id else Target(organisation_id=organisation_id)
            if target_id and target.phone != place.phone.e164:
                renumbered.append(target.pk)
            differs = self._apply(place, target)
            if differs:
                changed.append(derive(target, region=place.phone.region))
            if target.pk not in self.listed:
                entries.append(target.pk)
            elif differs:
                self.counts.updated += 1
            else:
                self.counts.unchanged += 1
            if place.phone.menu_keys:
                keys[target.pk] = place.phone.menu_keys
            self.seen.add(target.pk)
        bulk.save_targets(changed, update=[*_FROM_FILE, "region", "identity", "search_text"])
        bulk.add_entries(self.target_list, entries)
        forget_old_numbers(renumbered)
        self.counts.added += len(entries)
        self.counts.numbers_changed += len(renumbered)
        self.counts.routes_proposed += propose_routes(keys, source="import", by=self.by)

    def _apply(self, place: Place, target: Target) -> bool:
        """Copy the row over the place, keeping what the file says nothing about. True if anything changed."""
        before = [getattr(target, name) for name in _FROM_FILE]
        target.name, target.phone = place.name, place.phone.e164
        target.external_id = target.external_id or place.external_id
        target.address = full_address(place) or target.address
        target.note = with_note(target.note, place.phone.note)
        kept = {heading: cell for heading, cell in target.attributes.items() if heading not in self.columns}
        target.attributes = kept | _attributes(place)
        return before != [getattr(target, name) for name in _FROM_FILE]
