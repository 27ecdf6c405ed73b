"""A program written against the release keeps working: all that it offered is there, and takes the same."""

import json
from fnmatch import fnmatchcase
from functools import reduce
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path

import pytest

from tests.release import surface

RELEASED = json.loads(Path(__file__).with_name("names.json").read_text("utf-8"))
RETIRED = [
    line
    for line in Path(__file__).with_name("retired.txt").read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def retired(name):
    return any(fnmatchcase(name, pattern) for pattern in RETIRED)


def _parameters(text):
    return signature(eval(f"lambda {text[1:-1]}: None")).parameters


def takes_the_same(released, present):
    """Whether every call that fitted the released signature fits the present one, and means the same."""
    if released is None or released == present:
        return True
    if not (present and released.startswith("(") and present.startswith("(")):
        return False
    old, new = _parameters(released), _parameters(present)
    in_order = [name for name, one in old.items() if one.kind in POSITIONAL]
    return (
        [name for name, one in new.items() if one.kind in POSITIONAL][: len(in_order)] == in_order
        and all(
            name in new and new[name].kind in (one.kind, Parameter.POSITIONAL_OR_KEYWORD)
            for name, one in old.items()
        )
        and all(
            name in old and old[name].default is one.empty
            for name, one in new.items()
            if one.default is one.empty and one.kind not in VARIADIC
        )
    )


@pytest.mark.parametrize(
    ("present", "fits"),
    [
        ("(a, b=..., c=..., *, by, more=...)", True),
        ("(a=..., b=..., by=...)", True),
        ("(a, b=..., *, by, more)", False),
        ("(a, b, *, by)", False),
        ("(a, c=..., b=..., *, by)", False),
        ("(a, *, b=..., by)", False),
        ("(a, b=...)", False),
        ("(a, /, b=..., *, by)", False),
        (None, False),
    ],
)
def test_a_signature_may_only_widen(present, fits):
    assert takes_the_same("(a, b=..., *, by)", present) is fits


def _broken(module, names):
    for name, released in names.items():
        if retired(f"{module}:{name}"):
            continue
        try:
            present = surface.describe(reduce(getattr, name.split("."), import_module(module)))
        except (ImportError, AttributeError) as error:
            yield f"{module}:{name} is gone: {error}"
        else:
            if not takes_the_same(released, present):
                yield f"{module}:{name} was {released} and is {present}"


def test_every_module_function_class_and_constant_is_still_there():
    for module in RELEASED["names"]:
        if not retired(f"{module}:*"):
            import_module(module)

    assert [fault for module, names in RELEASED["names"].items() for fault in _broken(module, names)] == []


def test_no_service_or_model_is_retired_and_nothing_is_retired_needlessly():
    released = {
        f"{module}:{name}": described
        for module, names in RELEASED["names"].items()
        for name, described in names.items()
    }
    gone = {name: described or "" for name, described in released.items() if retired(name)}

    assert [name for name in gone if ".models" in name] == []
    assert [name for name, text in gone.items() if text.startswith("(") and "by" in _parameters(text)] == []
    assert [pattern for pattern in RETIRED if not any(fnmatchcase(name, pattern) for name in gone)] == []


@pytest.mark.parametrize("part", [surface.models, surface.setting_names, surface.routes])
def test_model_fields_settings_and_routes_are_only_added_to(part):
    present = part()
    missing = {key: set(items) - set(present.get(key, ())) for key, items in RELEASED[part.__name__].items()}

    assert {key: items for key, items in missing.items() if items} == {}


def test_no_released_migration_is_edited():
    assert RELEASED["migrations"].items() <= surface.migrations().items()


def test_a_message_that_the_release_queued_still_finds_its_task():
    present = surface.tasks()

    assert [
        name for name, old in RELEASED["tasks"].items() if not takes_the_same(old, present.get(name))
    ] == []


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_takes_all_that_it_did_and_needs_no_more(command):
    released, present = RELEASED["commands"][command], surface.commands()[command]

    for flag, (values, optional, choices) in released.items():
        assert flag in present
        now_values, now_optional, now_choices = present[flag]
        assert (flag, now_values) == (flag, values)
        assert now_optional or not optional, flag
        assert not now_choices or (choices and set(choices) <= set(now_choices)), flag
    assert [flag for flag, (_, optional, _) in present.items() if not optional and flag not in released] == []
