"""The `{slots}` in questions."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from gate.schema.parsing import BadInput
from gate.schema.records import Probe

SLOT = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")
MAX_SLOT_CHARACTERS = 120


def slot_names(probes: Iterable[Probe]) -> list[str]:
    texts = (text for probe in probes for text in (probe.question, *probe.asks))
    return list(dict.fromkeys(name for text in texts for name in SLOT.findall(text)))


def fill_slots(probes: tuple[Probe, ...], slots: Mapping[str, str]) -> tuple[Probe, ...]:
    values = {name: " ".join(slots.get(name, "").split()) for name in slot_names(probes)}
    if missing := [name for name, value in values.items() if not value]:
        raise BadInput(f"The questions need a value for {', '.join(f'{{{name}}}' for name in missing)}.")
    for name, value in values.items():
        if len(value) > MAX_SLOT_CHARACTERS:
            raise BadInput(f"The value for {{{name}}} is longer than {MAX_SLOT_CHARACTERS} characters.")
        if SLOT.search(value):
            raise BadInput(f"The value for {{{name}}} holds a slot of its own. Remove its curly brackets.")

    def fill(text: str) -> str:
        return SLOT.sub(lambda match: values[match[1]], text)

    return tuple(
        replace(probe, question=fill(probe.question), asks=tuple(map(fill, probe.asks))) for probe in probes
    )
