"""Small pieces that the dashboard's templates share."""

from datetime import datetime

from django import template
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.html import format_html

from calls.models import Batch
from calls.policy.accounts import why_paused
from calls.reporting import attention, display

register = template.Library()
register.filter("search_title", display.title_of)
register.filter(why_paused)
register.simple_tag(attention.hold_ups, name="get_hold_ups")


@register.filter
def tag(kind_and_text: tuple[str, str]) -> str:
    return format_html('<strong class="tag tag--{}">{}</strong>', *kind_and_text)


@register.filter
def state_tags(batch: Batch) -> str:
    rehearsal = tag(("rehearsal", "Rehearsal")) if batch.simulated else ""
    return format_html("{} {}", tag(display.state_of(batch, timezone.now())), rehearsal)


@register.filter
def when(at: datetime) -> str:
    shown = display.moment(at, timezone.get_current_timezone())
    return format_html('<time datetime="{}">{}</time>', at.isoformat(), shown)


@register.filter
def ago(at: datetime) -> str:
    minutes = int((timezone.now() - at).total_seconds() // 60)
    for unit, size in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if (count := minutes // size) > 0:
            return f"{count} {unit}{pluralize(count)} ago"
    return "just now"


@register.filter
def running_clock(since: datetime) -> str:
    """The time so far. dashboard.js counts on from `data-seconds`, whatever the browser's clock says."""
    seconds = max(0, int((timezone.now() - since).total_seconds()))
    text = f"{seconds // 60}:{seconds % 60:02}"
    return format_html('<span class="clock" role="timer" data-seconds="{}">{}</span>', seconds, text)


@register.filter
def slot_values(batch: Batch) -> str:
    return ", ".join(batch.slots.values())
