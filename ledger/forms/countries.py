"""The countries whose numbers can be read, by name."""

from organisations.forms.details import all_countries


def country_choices() -> list[tuple[str, str]]:
    return [(code, name) for code, name in all_countries() if name != code]
