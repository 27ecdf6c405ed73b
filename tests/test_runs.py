"""No test can fall between CI's two runs, or be skipped there."""

import re
import subprocess
import sys

import pytest

from tests.processes import ROOT, environment
from tests.runs import EXTRAS

MARKERS = (*EXTRAS, "database", "django_db", "extra")
FIXTURES = """
import pytest
@pytest.fixture
def django_db_setup(): pass
@pytest.fixture
def hospital(django_db_setup): pass
"""
ONE_OF_EACH = """
def test_plain(): pass
def test_through_a_fixture(hospital): pass
@pytest.mark.django_db
def test_marked(): pass
""" + "".join(f"@pytest.mark.{marker}\ndef test_{marker}(): pass\n" for marker in EXTRAS)


def run(folder, tests, *arguments, **env):
    """With the project's options, but neither its fixtures nor the seconds that Django takes to start."""
    (folder / "test_sample.py").write_text(FIXTURES + tests)
    options = ["-c", ROOT / "pyproject.toml", "--rootdir", folder, "--confcutdir", folder, "-p", "xdist"]
    options += ["-o", f"pythonpath={ROOT}", "-o", "markers=" + "\n".join(MARKERS)]
    return subprocess.run(
        [sys.executable, "-m", "pytest", *options, *arguments, folder],
        env=environment(folder, PYTEST_ADDOPTS="", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", **env),
        cwd=folder,
        capture_output=True,
        text=True,
    )


def test_the_two_runs_leave_nothing_out_and_share_only_what_needs_a_database(tmp_path):
    [second_run] = re.findall(r"^make test ARGS=.*-m '(.*)'", (ROOT / ".ci/run").read_text(), re.M)

    first, second = (
        set(re.findall(r"::test_(\w+)", run(tmp_path, ONE_OF_EACH, "--collect-only", "-q", *chosen).stdout))
        for chosen in ([], ["-m", second_run])
    )

    assert first == {"plain", "through_a_fixture", "marked"}
    assert second == {"through_a_fixture", "marked", *EXTRAS}


def test_a_database_asked_for_too_late_to_be_noticed_fails_the_test(tmp_path):
    done = run(tmp_path, "def test_late(request): request.getfixturevalue('hospital')")

    assert done.returncode == 1
    assert "never be run on PostgreSQL" in done.stdout


@pytest.mark.parametrize(
    "skipping", ["def test_skipped(): pytest.skip()", "pytest.skip(allow_module_level=True)"]
)
def test_in_ci_a_skip_in_a_worker_fails_the_run(tmp_path, skipping):
    (tmp_path / "test_other.py").write_text("def test_passes(): pass")

    done = run(tmp_path, skipping, "--numprocesses=1", CI="true")

    assert done.returncode == 1
    assert "Skipped tests fail the run in CI." in done.stdout
    assert "1 passed, 1 skipped" in done.stdout
