"""What the auditor's pages share."""

from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from calls.models.calls import bulky_columns
from gate.models import FieldVerdict

PAGE_SIZE = 25
LOOK_AHEAD = 1000
LAST_PAGE = 40_000


@dataclass(frozen=True)
class Page:
    """A page that counts only a little way beyond itself."""

    number: int
    ids: list[Any]
    total: int
    total_is_exact: bool

    @property
    def first(self) -> int:
        return (self.number - 1) * PAGE_SIZE + 1

    @property
    def last(self) -> int:
        return self.first + len(self.ids) - 1

    @property
    def has_next(self) -> bool:
        return self.last < self.total

    def rows(self, source: QuerySet[Any]) -> list[Any]:
        found = source.in_bulk(self.ids)
        return [found[pk] for pk in self.ids if pk in found]


def paginate(request: HttpRequest, ordered: QuerySet[Any]) -> Page:
    """Only ids are read here, which an index can supply alone. A page past the end gives the first."""
    try:
        number = min(max(int(request.GET.get("page", 1)), 1), LAST_PAGE)
    except ValueError:
        number = 1
    start, keys = (number - 1) * PAGE_SIZE, ordered.values_list("pk", flat=True)
    ids = list(keys[start : start + LOOK_AHEAD + 1])
    if start and not ids:
        number, start, ids = 1, 0, list(keys[: LOOK_AHEAD + 1])
    return Page(number, ids[:PAGE_SIZE], start + min(len(ids), LOOK_AHEAD), len(ids) <= LOOK_AHEAD)


def verdicts_with_places() -> QuerySet[FieldVerdict]:
    verdicts = FieldVerdict.objects.select_related("review", "judgement__call__target")
    return verdicts.defer("judgement__turns", *bulky_columns("judgement__call__"))


def url(name: str, *args: object, query: str = "") -> str:
    return reverse(f"admin:gate_fieldverdict_{name}", args=args) + (f"?{query}" if query else "")


def show(request: HttpRequest, template: str, tab: str, **context: Any) -> HttpResponse:
    context = {**admin.site.each_context(request), "tab": tab, **context}
    return render(request, f"admin/audit/{template}.html", context)
