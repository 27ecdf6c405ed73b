"""The public holidays that a place keeps, by its country and, in the UK, its nation."""

import re
from collections.abc import Container
from datetime import date
from functools import cache

import holidays

from ledger.models import Target

_SCOTTISH_POSTCODE = re.compile(
    r"\b(?:AB|DD|DG|EH|FK|G|HS|IV|KA|KW|KY|ML|PA|PH|TD|ZE)\d\d? ?\d[A-Z]{2}\b", re.I
)
_NATION_BY_CODE = {"+4428": "NIR", "+44131": "SCT", "+44141": "SCT"}


def holidays_of(target: Target, year: int) -> Container[date]:
    """In this year and those on either side."""
    return _calendar(target.region, _nation(target) if target.region == "GB" else None, year)


def _nation(target: Target) -> str:
    """Wales keeps England's."""
    if _SCOTTISH_POSTCODE.search(target.address):
        return "SCT"
    return next((nation for code, nation in _NATION_BY_CODE.items() if target.phone.startswith(code)), "ENG")


@cache
def _calendar(country: str, nation: str | None, year: int) -> frozenset[date]:
    try:
        return frozenset(holidays.country_holidays(country, subdiv=nation, years=(year - 1, year, year + 1)))
    except NotImplementedError:
        return frozenset()
