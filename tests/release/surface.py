"""What a checkout offers to programs written against it.

`names.json` is this script's output for the release:

    cd RELEASE_CHECKOUT && PYTHONPATH=. python path/to/surface.py > path/to/names.json
"""

import ast
import dataclasses
import hashlib
import inspect
import json
import os
import re
from argparse import _SubParsersAction
from enum import Enum
from importlib import import_module
from pathlib import Path

import django
from celery import current_app
from django.apps import apps
from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

APPS = ("calls", "gate", "holdline_site", "integrations", "ledger", "organisations", "rehearsal")
# Scripts that are run in an environment of their own, never imported.
SCRIPTS = re.compile(r"gate\.training\.|gate\.redaction\.words\.")


def root():
    return Path(import_module("calls").__file__).parents[1]


def signature(function):
    """As Python writes it, without annotations, and with `...` for each default."""
    try:
        found = inspect.signature(function)
    except (TypeError, ValueError):
        return None
    parameters = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in found.parameters.values()
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def describe(thing):
    """A function's or a class's signature, an enumeration member's value, or else None."""
    if isinstance(thing, Enum):
        return f"= {thing.value}"
    if inspect.isclass(thing):
        own = dataclasses.is_dataclass(thing) or "__init__" in vars(thing) or hasattr(thing, "_fields")
        return signature(thing) if own else None
    return (
        signature(thing) if inspect.isroutine(inspect.unwrap(thing) if callable(thing) else thing) else None
    )


def _defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in getattr(node, "targets", None) or [node.target]:
                for name in getattr(target, "elts", [target]):
                    if isinstance(name, ast.Name):
                        yield name.id, node


def _public_names(path, module):
    defined = dict.fromkeys(getattr(module, "__all__", [])) | dict(
        _defined_in(ast.parse(path.read_bytes()).body)
    )
    for name, node in defined.items():
        if name.startswith("_") or name == "logger":
            continue
        thing = getattr(module, name)
        yield name, describe(thing)
        for member, _ in _defined_in(node.body if isinstance(node, ast.ClassDef) else []):
            if not member.startswith("_") and member != "Meta" and hasattr(thing, member):
                yield f"{name}.{member}", describe(getattr(thing, member))


def names():
    found = {}
    for path in sorted(path for app in APPS for path in (root() / app).rglob("*.py")):
        dotted = ".".join(path.relative_to(root()).with_suffix("").parts).removesuffix(".__init__")
        if "migrations" not in dotted and not SCRIPTS.match(dotted):
            found[dotted] = dict(_public_names(path, import_module(dotted)))
    return found


def models():
    return {
        model._meta.label: sorted(field.name for field in model._meta.get_fields())
        for model in apps.get_models()
        if model._meta.app_label in APPS
    }


def migrations():
    return {
        path.relative_to(root()).as_posix(): hashlib.sha256(path.read_text("utf-8").encode()).hexdigest()
        for path in sorted(root().glob("*/migrations/0*.py"))
    }


def tasks():
    current_app.loader.import_default_modules()
    return {name: signature(task.run) for name, task in current_app.tasks.items() if name.startswith(APPS)}


def _arguments(name, parser):
    found = {name: {}}
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for word, child in action.choices.items():
                found |= _arguments(f"{name} {word}", child)
        else:
            optional = not action.required
            for flag in action.option_strings or [action.dest]:
                found[name][flag] = [action.nargs, optional, sorted(map(str, action.choices or []))]
    return found


def commands():
    """For each command, each flag's number of values, whether it is optional, and its choices."""
    found = {}
    for name, app in get_commands().items():
        if app in APPS:
            found |= _arguments(name, load_command_class(app, name).create_parser("holdline", name))
    return found


def setting_names():
    """Django settings of our own, and the environment variables that the settings read."""
    source = "".join(path.read_text("utf-8") for path in (root() / "holdline_site").rglob("*.py"))
    return {
        "settings": sorted(name for name in dir(settings) if name.startswith("HOLDLINE_")),
        "environment": sorted(set(re.findall(r"""\(\s*["']([A-Z]+_[A-Z_]+)["']""", source))),
    }


def _routes(patterns, prefix, namespace):
    for pattern in patterns:
        address = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from _routes(pattern.url_patterns, address, inner)
        else:
            # DRF adds "head" to a view's actions when it first serves a request.
            methods = set(getattr(pattern.callback, "actions", ())) - {"head"}
            yield address, [f"{namespace}{pattern.name}", *sorted(methods)]


def routes():
    """By address, its names and, in the API, its methods."""
    found = {}
    for address, details in _routes(get_resolver().url_patterns, "/", ""):
        found.setdefault(address, []).extend(details)
    return found


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    parts = (names, models, migrations, tasks, commands, setting_names, routes)
    sections = [
        f'"{part.__name__}": {{\n'
        + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in sorted(part().items()))
        + "\n}"
        for part in parts
    ]
    print("{\n" + ",\n".join(sections) + "\n}")
