from datetime import date, datetime, time, timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone

from calls.admin.words import VERDICTS, reason_label
from calls.auditing import queue
from calls.results.by_hand import MAX_NOTE
from gate.models import FieldVerdict, Finding, Standing
from gate.schema.parsing import MAX_NAME, MAX_PHRASE
from gate.schema.vocabulary import Reason, Verdict
from gate.verdicts.reviews import findings_for

ANY = ("", "Any")
REASONS = [reason.value for reason in Reason if reason not in (Reason.NOT_APPLICABLE, Reason.BY_ELIMINATION)]


def _note(label: str, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=MAX_NOTE, widget=forms.Textarea({"rows": 2}), **options)


def _day(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
    )


def _midnight(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[UUID]:
        try:
            return list(dict.fromkeys(map(UUID, value or ())))
        except ValueError:
            raise forms.ValidationError("Choose from those listed on the page.") from None


class ModeForm(forms.Form):
    """Live and rehearsal are never listed or measured together."""

    defaults: dict[str, str] = {}
    mode = forms.ChoiceField(label="Calls", choices=[("live", "Live"), ("rehearsal", "Rehearsal")])

    def __init__(self, query: QueryDict) -> None:
        given = {name: value for name, value in query.dict().items() if value}
        if "mode" not in given:
            given["mode"] = "rehearsal" if queue.only_rehearsed() else "live"
        super().__init__(self.defaults | given, use_required_attribute=False)

    @property
    def simulated(self) -> bool:
        return self.data["mode"] == "rehearsal"


class PeriodForm(ModeForm):
    defaults = {"days": "90"}
    days = forms.ChoiceField(
        label="Period",
        choices=[("30", "Last 30 days"), ("90", "Last 90 days"), ("365", "Last year"), ("all", "All time")],
    )

    @property
    def since(self) -> datetime | None:
        days = self.cleaned_data["days"]
        return None if days == "all" else timezone.now() - timedelta(days=int(days))


class QueueFilter(ModeForm):
    defaults = {"standing": Standing.WAITING.value}
    standing = forms.ChoiceField(label="Review", choices=[*Standing.choices[1:], ("all", "Reviewed or not")])
    verdict = forms.ChoiceField(
        required=False, choices=[ANY, *(pair for pair in VERDICTS.items() if pair[0] != Verdict.ATTRIBUTED)]
    )
    reason = forms.ChoiceField(
        required=False,
        choices=[ANY, *((reason, reason_label(reason)) for reason in sorted(REASONS, key=reason_label))],
    )
    # Any name is accepted: the choices come from recent searches, and an old link may name another.
    question = forms.CharField(required=False, max_length=MAX_NAME, widget=forms.Select)
    since = _day("Called from")
    until = _day("Called until")

    def offer_questions(self) -> None:
        questions = queue.known_questions()
        if name := self.data.get("question"):
            questions.setdefault(name, name)
        self.fields["question"].widget.choices = [ANY, *questions.items()]

    @property
    def narrowed(self) -> bool:
        return any(self.data.get(name) for name in ("verdict", "reason", "question", "since", "until"))

    def verdicts(self) -> QuerySet[FieldVerdict]:
        if not self.is_valid():
            return FieldVerdict.objects.none()
        given = self.cleaned_data
        lookups = {
            "verdict": given["verdict"],
            "reason": given["reason"],
            "name": given["question"],
            "called_at__gte": given["since"] and _midnight(given["since"]),
            "called_at__lt": given["until"] and _midnight(given["until"] + timedelta(days=1)),
        }
        standing = None if given["standing"] == "all" else given["standing"]
        verdicts = queue.queue(simulated=self.simulated, standing=standing)
        return verdicts.filter(**{lookup: value for lookup, value in lookups.items() if value})


class BulkReviewForm(forms.Form):
    chosen = IdsField(error_messages={"required": "Tick at least one answer."})
    finding = forms.ChoiceField(
        label="Mark the ticked answers",
        choices=[
            ("", "Choose a finding"),
            (
                "Withheld answers",
                [(f.value, f.label) for f in (Finding.RIGHTLY_WITHHELD, Finding.SHOULD_RETURN)],
            ),
            ("Proven answers", [("right", "Right"), ("wrong", "Wrong: withdraw them")]),
            ("Either", [(Finding.CANT_TELL.value, Finding.CANT_TELL.label)]),
        ],
        error_messages={"required": "Choose a finding."},
    )
    note = forms.CharField(label="Note (optional)", required=False, max_length=MAX_NOTE)


class ReviewForm(forms.Form):
    finding = forms.ChoiceField(widget=forms.RadioSelect, error_messages={"required": "Choose a finding."})
    note = _note("Note (optional)", required=False)

    def __init__(self, data: QueryDict | None, *, field: FieldVerdict) -> None:
        super().__init__(data, initial={"finding": field.review.finding if field.review else None})
        self.fields["finding"].label = (
            "Was it right to withhold this?" if field.withheld else "Is this answer right?"
        )
        self.fields["finding"].choices = [(f.value, f.label) for f in findings_for(field)]  # type: ignore[attr-defined]


class ReleaseForm(forms.Form):
    reason = _note(
        "Why should it be released?", error_messages={"required": "Say why it should be released."}
    )


class WordingForm(forms.Form):
    wording = forms.CharField(
        max_length=MAX_PHRASE, help_text="Add it only if every reply to it would also answer your question."
    )
    skip = forms.IntegerField(min_value=0, max_value=1_000_000, required=False, widget=forms.HiddenInput)
    calls = IdsField(required=False)
