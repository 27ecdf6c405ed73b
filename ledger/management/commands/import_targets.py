"""`holdline import_targets`: read a directory of places, and show it or store it."""

import json
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from tqdm import tqdm

from ledger.importing.reading.columns import find_column, guess_columns
from ledger.importing.reading.directory import MAX_NAME, Directory, check_region, read_directory, tidy
from ledger.importing.reading.files import read_path
from ledger.importing.reading.filters import RowFilter
from ledger.importing.reading.headings import Layout, find_layout
from ledger.importing.reading.table import Unreadable
from ledger.importing.storing import list_named, store_places
from organisations.actors import Actor
from organisations.models import Organisation
from organisations.scopes import within

COLUMN_FLAGS = {"name": "name", "phone": "phone", "id": "external_id"}


class Command(BaseCommand):
    help = "Import places from a CSV, TSV or XLSX file into a list."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        add("--region", required=True, help="the country that the numbers are in, such as GB or US")
        add("--organisation", help="the organisation's slug")
        add("--list", help="the list to create or update")
        add("--dry-run", action="store_true", help="store nothing; needs no database")
        add("--json", action="store_true", help="print the targets and skipped rows as JSON")
        for flag in COLUMN_FLAGS:
            add(f"--{flag}-column", metavar="COLUMN", help="a heading, or a number from 1")
        add("--only", action="append", default=[], metavar="COLUMN=VALUE", help="keep only such rows")
        add("--without", action="append", default=[], metavar="COLUMN=VALUE", help="leave out such rows")
        add("--remove-missing", action="store_true", help="take places not imported now off the list")
        add("--header-row", type=int, metavar="N", help="the row with the headings; 0 if there is none")
        add("--sheet", default="", help="the workbook's sheet to read")
        add("--encoding", default="", help="for text that is neither Unicode nor Windows-1252")

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["dry_run"] and not (options["organisation"] and options["list"]):
            raise CommandError("Give --organisation and --list to store the places, or --dry-run to look.")
        try:
            directory = self._read(options)
        except Unreadable as problem:
            raise CommandError(str(problem)) from None
        if directory.places and not options["dry_run"]:
            self._store(directory, options)
        self._print(directory, as_json=options["json"], with_places=options["dry_run"])
        if not directory.places:
            first = directory.skipped[0]
            raise CommandError(f"No row can be imported. Row {first.row}: {first.reason}")

    def _store(self, directory: Directory, options: dict[str, Any]) -> None:
        name = tidy(options["list"])
        if not 0 < len(name) <= MAX_NAME:
            raise CommandError(f"The list's name must have 1 to {MAX_NAME} characters.")
        try:
            organisation = Organisation.objects.get(slug=options["organisation"])
        except Organisation.DoesNotExist:
            raise CommandError(
                f"There is no organisation with the slug “{options['organisation']}”."
            ) from None
        except DatabaseError as error:
            raise CommandError(f"The database is not ready ({error}). Run `holdline migrate`.") from None
        by = Actor.system(organisation, "Command line")
        bar = tqdm(total=len(directory.places), unit=" places", disable=None, leave=False)
        with within(organisation.pk), bar:
            stored = store_places(
                target_list=list_named(name, region=options["region"].upper(), by=by),
                places=directory.places,
                remove_missing=options["remove_missing"],
                by=by,
                progress=lambda done: bar.update(done - bar.n),
            )
        self._remark(
            f"“{name}”: {stored.added:,} added, {stored.updated:,} updated, {stored.unchanged:,} unchanged, "
            f"{stored.removed:,} taken off, {stored.not_in_file:,} kept though not in this import."
        )

    def _read(self, options: dict[str, Any]) -> Directory:
        region = check_region(options["region"])
        table = read_path(options["file"], sheet=options["sheet"], encoding=options["encoding"])
        layout = find_layout(table.rows, options["header_row"])
        given = {role: options[f"{flag}_column"] for flag, role in COLUMN_FLAGS.items()}
        chosen: dict[str, Any] = {role: find_column(layout, text) for role, text in given.items() if text}
        columns = replace(guess_columns(layout, region), **chosen)
        filters = [_filter(layout, rule, "is") for rule in options["only"]]
        filters += [_filter(layout, rule, "is not") for rule in options["without"]]
        directory = read_directory(layout, columns, region, filters=filters, delimited=table.delimited)
        for notice in table.notices:
            self._remark(notice)
        name, phone = (layout.headings[column or 0] for column in (columns.name, columns.phone))
        self._remark(f"Names are from “{name}” and numbers from “{phone}”.")
        return directory

    def _print(self, directory: Directory, *, as_json: bool, with_places: bool) -> None:
        if as_json:
            targets = [{"name": place.name, "phone": place.phone.e164} for place in directory.places]
            skipped = [{"row": row.row, "reason": row.reason} for row in directory.skipped]
            self.stdout.write(json.dumps({"targets": targets, "skipped": skipped}))
            return
        for place in directory.places if with_places else ():
            self.stdout.write(f"{place.phone.e164:16} {place.name}")
        for row in directory.skipped:
            self.stdout.write(f"Skipped row {row.row}: {row.reason}")
        self.stdout.write(f"Places: {len(directory.places):,}. Rows skipped: {len(directory.skipped):,}.")

    def _remark(self, text: str) -> None:
        self.stderr.write(text, style_func=str)


def _filter(layout: Layout, rule: str, test: str) -> RowFilter:
    column, equals, value = rule.partition("=")
    if not equals:
        raise Unreadable(f"Write the filter “{rule}” as COLUMN=VALUE.")
    return RowFilter(find_column(layout, column), test, value)
