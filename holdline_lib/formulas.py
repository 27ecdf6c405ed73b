"""Keeping a spreadsheet from running exported text as a formula."""

import re


def starts_after(separators: str) -> re.Pattern[str]:
    """A spreadsheet that is set to another separator starts a new cell there, even inside ours."""
    return re.compile(rf"""(^|[{separators}])(?=[\s"]*[=+\-@＝＋－＠])""")


FORMULA_START = starts_after(";")


def defuse(text: str, starts: re.Pattern[str] = FORMULA_START) -> str:
    return starts.sub(r"\1'", text)
