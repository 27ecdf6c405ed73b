"""Released paths keep importing, and our own code does not use them."""

import ast
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name

import pytest

from holdline_lib.moved import MOVED
from holdline_lib.old_paths import new_path
from tests.release import surface
from tests.release.test_names import RELEASED, retired


def test_a_moved_module_is_the_same_object_by_either_path():
    moved = {old: new for old in RELEASED["names"] if (new := new_path(old)) and not retired(f"{old}:*")}
    modules = {old: new for old, new in moved.items() if not hasattr(import_module(new), "__path__")}

    assert len(modules) > 90
    assert [old for old, new in modules.items() if import_module(old) is not import_module(new)] == []
    assert [new for new in modules.values() if import_module(new).__spec__.name != new] == []


def test_the_table_holds_only_what_was_released():
    released = {*RELEASED["names"]} | {
        f"{module}.{name}" for module, names in RELEASED["names"].items() for name in (*names, "*")
    }

    assert set(MOVED) - released == set()
    for new in MOVED.values():
        resolve_name(new)


@pytest.mark.parametrize(
    "program",
    [
        "from gate.judge.records import Probe; import gate.schema.records as new; assert Probe is new.Probe",
        "import gate.judge; gate.judge.parsing.parse_probes",
        "from gate.judge.evaluation import *; Evaluation",
        "from ledger.importing import files; files.read_table",
        "SETUP; from calls import answers, planning; answers.record_answer, planning.plan_batch",
        "SETUP; import calls.api.views.batches; calls.api.views.batches.Batches",
        "SETUP; from calls.api import upserts, errors; from ledger.imports import bulk, uploads",
        "SETUP; import pickle; pickle.loads(b'ccalls.reports\\nFigures\\n.')",
    ],
)
def test_an_old_program_runs_in_a_new_process(program):
    setup = "import os, django; os.environ['DJANGO_SETTINGS_MODULE'] = 'tests.settings'; django.setup()"

    subprocess.run([sys.executable, "-c", program.replace("SETUP", setup)], cwd=surface.root(), check=True)


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        import_module("calls.api.nothing")
    assert not hasattr(import_module("calls.planning"), "nothing")


def _old_imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if new_path(alias.name))
        elif isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                if new_path(name) or (f"{node.module}.*" in MOVED and not find_spec(name)):
                    yield name


def test_our_own_code_uses_only_the_new_paths():
    root = surface.root()
    ours = [path for top in (*surface.APPS, "holdline_lib", "tests") for path in (root / top).rglob("*.py")]
    # What wrote a release's data runs on that release.
    ours = [path for path in ours if not path.is_relative_to(root / "tests" / "release")]

    assert [f"{path.relative_to(root)}: {name}" for path in ours for name in _old_imports(path)] == []
