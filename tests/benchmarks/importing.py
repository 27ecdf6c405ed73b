"""Time a large upload from bytes to stored places, and how quickly oversized files are refused.

python -m tests.benchmarks.importing [ROWS]

It uses a throwaway SQLite database, or PostgreSQL if HOLDLINE_TEST_DATABASE_URL is set.
"""

import csv
import io
import os
import resource
import sys
import time
import zipfile

import django
import openpyxl

from tests.stack import AREA_CODES

HEADINGS = [
    "Name",
    "Address",
    "Postcode",
    "Phone number",
    "Service types",
    "Provider name",
    "Local authority",
]
HEADINGS += [
    "Region",
    "Specialisms",
    "Website",
    "Latest check",
    "Status",
    "Beds",
    "Location ID",
    "Provider ID",
]


def directory(rows, series):
    """Fiction has only so many numbers, so sites share them. Nothing in the reader caches by number."""
    yield ["A fictional register"]
    yield HEADINGS
    for n in range(rows):
        yield [
            f"Sample House {series}{n}",
            f"{n % 200} Mock Street, Testby",
            f"ZZ{n % 90} {n % 9}ZZ",
            f"{AREA_CODES[n // 1000 % 10]}4960{n % 1000:03}",
            "Nursing homes|Residential homes",
            f"Example Care {n % 900} Ltd",
            f"Exshire {n % 150}",
            "North",
            "Dementia|Physical disabilities|Caring for adults over 65",
            f"https://example.org/{n}",
            "1 May 2026",
            "Open",
            str(n % 80),
            f"{series}-{n}",
            f"P-{n % 900}",
        ]


def as_csv(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


def as_xlsx(rows):
    book, out = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(out)
    return out.getvalue()


def zip_bomb():
    out = io.BytesIO()
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(300):
            part.write(b" " * 1024 * 1024)
    return out.getvalue()


def timed(work, *args):
    start, cpu = time.perf_counter(), time.process_time()
    work(*args)
    return f"{time.perf_counter() - start:5.1f} s ({time.process_time() - cpu:.1f} s of processor)"


def measure(rows):
    from ledger.importing import uploads
    from organisations.actors import Actor
    from organisations.founding import create_organisation
    from organisations.scopes import within

    by = Actor.system(create_organisation(name="Sample Hospital", slug="sample"))
    text = as_csv(directory(rows, "A"))
    files = [
        ("CSV", "A", text),
        ("CSV again", "A", text),
        ("XLSX", "B", as_xlsx(directory(rows, "B"))),
        ("Too many rows", None, as_csv(directory(101_000, "C"))),
        ("Zip bomb", None, zip_bomb()),
    ]
    with within(by.organisation.pk):
        for label, name, content in files:
            upload = uploads.start_upload(
                content=content, file_name=label, list_name=name or "", region="GB", by=by
            )
            checking = timed(uploads.work_on, upload.pk)
            upload.refresh_from_db()
            if name is None:
                assert upload.state == "failed"
                print(f"{label:14} refused {checking}")
                continue
            uploads.confirm_upload(upload=upload, remove_missing=False, by=by)
            storing = timed(uploads.work_on, upload.pk)
            upload.refresh_from_db()
            assert upload.result["unchanged" if "again" in label else "added"] == rows
            print(f"{label:14} preview {checking}, import {storing}")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.db import connection
    from django.test.utils import setup_databases, teardown_databases

    rows = int(sys.argv[1]) if sys.argv[1:] else 60_000
    databases = setup_databases(verbosity=0, interactive=False)
    try:
        print(f"{rows:,} rows of {len(HEADINGS)} columns, {connection.vendor}")
        measure(rows)
    finally:
        teardown_databases(databases, verbosity=0)
    print(f"Peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
