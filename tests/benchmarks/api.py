"""Time planning, upserting and reading many targets through the API, in this process.

python -m tests.benchmarks.api [TARGETS]

It uses a throwaway SQLite database, or PostgreSQL if HOLDLINE_TEST_DATABASE_URL is set. Nothing is dialled.
"""

import os
import sys
import time

import django

from tests.stack import homes


def timed(label, act):
    wall, cpu = time.perf_counter(), time.process_time()
    result = act()
    print(f"{label:<34}{time.perf_counter() - wall:6.2f} s  ({time.process_time() - cpu:.2f} s of CPU)")
    return result


def measure(count):
    from tests.integrations.api.client import Api
    from tests.world import BED, BEDS_FREE, FUNDING, Hospital

    api = Api(Hospital.create("northmere"), engine=None)
    places = homes(count)
    probes = [BED, BEDS_FREE, FUNDING]
    api.plan(probes=probes)  # Loads the modules and the phone number tables.

    batch = timed(f"plan {count:,} new targets", lambda: api.plan(places, probes=probes))
    assert len(batch["plan"]["ring"]) == count
    timed("plan them again", lambda: api.plan(places, probes=probes))
    ids = [line["target"]["id"] for line in batch["plan"]["ring"]]
    timed("plan them by id", lambda: api.plan(ids, probes=probes))
    timed("poll the batch", lambda: api.get(f"batches/{batch['id']}/"))
    rows = timed(
        "read every result, 500 a page", lambda: api.every(f"batches/{batch['id']}/results/?limit=500")
    )
    assert len(rows) == count
    owned = [{**place, "external_id": str(number)} for number, place in enumerate(places)]
    timed("upsert as many", lambda: api.ok("POST", "targets/", {"targets": owned}))


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings
    from django.test.utils import setup_databases, setup_test_environment, teardown_databases

    settings.HOLDLINE_REHEARSAL_URL = "http://127.0.0.1:9"
    setup_test_environment()
    databases = setup_databases(verbosity=0, interactive=False)
    try:
        measure(int(sys.argv[1]) if sys.argv[1:] else 5000)
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
