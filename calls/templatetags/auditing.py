"""Filters for the auditor's pages."""

from datetime import date

from django import template
from django.utils.dateformat import format as format_date

from calls.admin import words
from gate.models import FieldVerdict
from gate.verdicts.reviews import is_claim

register = template.Library()
register.filter("reason_label", words.reason_label)


@register.filter
def verdict_label(verdict: str) -> str:
    return words.VERDICTS.get(verdict, verdict)


@register.filter
def claim(field: FieldVerdict) -> str:
    """What the agent reported, or nothing if that was no answer."""
    if not is_claim(field.claimed):
        return ""
    text, kind = str(field.claimed), field.probe.get("type")
    if kind == "date":
        try:
            return format_date(date.fromisoformat(text), "l j F Y")
        except ValueError:
            return text
    if kind == "number":
        return f"{text} {field.probe.get('unit', '')}".strip()
    return text.capitalize() if kind == "yes_no" else text


@register.filter
def percent(share: float) -> str:
    return f"{share:.1%}"


@register.filter
def minutes(seconds: float | None) -> str:
    return "" if seconds is None else f"{int(seconds) // 60}:{int(seconds) % 60:02}"
