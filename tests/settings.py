import os

from tests.servers import later_redis_database

os.environ["HOLDLINE_MODE"] = "test"

# Each worker has its own Redis database. Its pid names its SQL database.
if url := os.environ.get("HOLDLINE_TEST_REDIS_URL"):
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    os.environ["HOLDLINE_TEST_REDIS_URL"] = later_redis_database(url, worker)

from holdline_site.settings import *  # noqa: F403

# Never the developer's own files.
HOLDLINE_POSTCODES_DIR = os.path.join(os.path.dirname(__file__), "no-postal-files")

# It is slow to load, so only its own tests have it.
HOLDLINE_HEARING_LARGER_MODEL = False

# Processes that tests start choose their own mode.
del os.environ["HOLDLINE_MODE"]
