"""Calls a function in a process of its own, where running out of memory or crashing costs nothing else."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

MAX_MEMORY = 1024**3
P = ParamSpec("P")
T = TypeVar("T")


class Died(Exception):
    pass


def call(function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """A ValueError is raised again here. Any other failure is `Died`."""
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((function, arguments, options)),
        capture_output=True,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if child.returncode:
        raise Died(child.returncode)
    outcome = pickle.loads(child.stdout)
    if isinstance(outcome, ValueError):
        raise outcome
    return outcome


def _serve() -> None:
    with suppress(ImportError, ValueError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    function, arguments, options = pickle.load(sys.stdin.buffer)
    try:
        outcome = function(*arguments, **options)
    except ValueError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
