"""A persona: the facts, lines and planted behaviour of one other end, read from YAML."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from rehearsal.brief import Kind
from rehearsal.files import Unusable, first_faults, read_text

FOLDER = Path(__file__).parent.parent / "personas"


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Words = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Fact(Part):
    """The answer to every question of this type that holds one of these words."""

    about: Words = ()
    type: Kind | None = None
    value: str
    say: Words = ()


class Plant(Part):
    """Something difficult that the persona does on purpose."""

    label: str
    at: Literal["introduction", "first_question", "each_question"] = "first_question"
    about: Words = ()
    type: Kind | None = None
    do: Literal["answer", "evade", "correct", "interrupt", "hang_up", "put_off"]
    say: Annotated[Words, Field(min_length=1)]
    then: Words = ()
    value: str = ""
    asks_for: Literal["machine", "call_back", "private_detail", "agreement"] | None = None
    misheard: dict[str, str] = {}


class Option(Part):
    key: str = Field(pattern=r"^[0-9*#]$")
    label: str
    person: bool = False
    say: str = ""
    menu: "Menu | None" = None


class Menu(Part):
    say: str = ""
    options: tuple[Option, ...] = Field(min_length=1)


class Lines(Part):
    greeting: Words = (
        "Hello, {place}, {me} speaking.",
        "{place}, how can I help?",
        "Good {daytime}, {place}.",
        "Good {daytime}, {place}, this is {me}.",
    )
    go_ahead: Words = ("Okay, go ahead.", "Right, what do you need?", "Okay, how can I help?", "Oh, okay.")
    confirm: Words = ("Yes, that's right.", "That's right.", "Yes, correct.", "Yes.")
    goodbye: Words = ("Okay, bye now.", "You're welcome. Bye.", "Thanks, bye.")


class Persona(Part):
    name: str = Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")
    title: str = ""
    picks_up: Literal["person", "voicemail", "no_answer", "busy", "declined"] = "person"
    right_place: bool = True
    leans: Literal["yes", "no"] | None = None
    open_days: tuple[Weekday, ...] = ()
    facts: tuple[Fact, ...] = ()
    lines: Lines = Lines()
    planted: tuple[Plant, ...] = ()
    menu: Menu | None = None

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if empty := [name for name, variants in self.lines if not variants]:
            raise ValueError(f"lines.{empty[0]} needs at least one line")
        if len({plant.label for plant in self.planted}) < len(self.planted):
            raise ValueError("each planted behaviour needs a label of its own")
        return self


def load_persona(path: Path) -> Persona:
    try:
        # BaseLoader keeps every scalar as text: an unquoted yes is the word, not a boolean.
        return Persona.model_validate(yaml.load(read_text(path), Loader=yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError) as error:
        raise Unusable(f"{path} is not valid YAML: {error}") from None
    except ValidationError as error:
        raise Unusable(f"{path} is not a persona. {first_faults(error)}") from None


@cache
def bundled(folder: str = "") -> dict[str, Persona]:
    """The personas that questions are rehearsed against; `everyday` holds the stand-in's other ones."""
    return {p.name: p for p in map(load_persona, sorted((FOLDER / folder).glob("*.yaml")))}


def choose_personas(wanted: Sequence[str]) -> list[Persona]:
    """Personas by bundled name, file or folder; all the bundled ones if none is named."""
    named = bundled() | bundled("everyday")
    chosen: list[Persona] = []
    for name in wanted:
        path = Path(name)
        files = sorted(path.glob("*.y*ml")) if path.is_dir() else [path] * path.exists()
        if name not in named and not files:
            raise Unusable(f"{name} is not a persona or a file of one. Choose from: {', '.join(bundled())}.")
        chosen += [named[name]] if name in named else map(load_persona, files)
    return chosen or list(bundled().values())
