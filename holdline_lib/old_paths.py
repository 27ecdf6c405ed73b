"""Makes the released paths in `holdline_lib.moved` import. An old module is the same object as the new."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import iter_modules, resolve_name
from types import ModuleType

from holdline_lib.moved import MOVED

_PARENTS = {old.rpartition(".")[0] for old in MOVED}


def new_path(old: str) -> str | None:
    """Where a released module or name is now, if it has moved."""
    if old in MOVED:
        return MOVED[old]
    package, _, name = old.rpartition(".")
    moved_to = new_path(package) if package else None
    return f"{moved_to}.{name}" if moved_to and ":" not in moved_to else None


def _lend_old_names(module: ModuleType, old: str) -> None:
    def old_name(name: str) -> object:
        if new := MOVED.get(f"{old}.{name}"):
            return resolve_name(new)
        # `from package import submodule` asks here first, and must be left to the import system.
        submodules = {found.name for found in iter_modules(vars(module).get("__path__", []))}
        if (rest := MOVED.get(f"{old}.*")) and name not in submodules:
            successor = import_module(rest)
            if name == "__all__":
                return getattr(successor, name, [key for key in vars(successor) if key[0] != "_"])
            if not name.startswith("__"):
                return getattr(successor, name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    if old in _PARENTS:
        vars(module).setdefault("__getattr__", old_name)


class _Moved(Loader):
    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        new = import_module(module.__spec__.loader_state)  # type: ignore[union-attr]
        if hasattr(new, "__path__") and old in _PARENTS:  # Its modules went different ways.
            module.__path__ = []
        else:
            module = sys.modules[old] = new
        _lend_old_names(module, old)


class _Stayed(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _lend_old_names(module, self.name)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if (new := new_path(name)) and ":" not in new:
            return ModuleSpec(name, _Moved(), loader_state=new)
        if name in _PARENTS and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _Stayed(name, spec.origin)
            return spec
        return None


_FINDER = _Finder()


def keep(app: str) -> None:
    """Called by the `__init__` of each app that something has moved from."""
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
    _lend_old_names(sys.modules[app], app)
