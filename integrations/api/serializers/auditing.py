"""What auditors see. `VerdictSerializer` is the only one in the API that holds a claim."""

from rest_framework import serializers

from calls.results.by_hand import MAX_NOTE
from gate.models import Finding, Standing
from integrations.api.paging import PageQuery
from integrations.api.serializers.common import AnswerValue, Blankable, Body, Moment, Notice, Shape
from integrations.api.serializers.results import VERDICTS

STANDINGS = [standing for standing in Standing.values if standing]


class VerdictQuery(PageQuery):
    simulated = serializers.BooleanField(help_text="Rehearsal never mixes with life, so say which.")
    standing = serializers.ChoiceField(STANDINGS, default=Standing.WAITING.value)
    withheld = serializers.BooleanField(required=False, help_text="False gives the sample of proven answers.")
    verdict = serializers.ChoiceField(VERDICTS, required=False)
    reason = serializers.CharField(max_length=40, required=False)
    probe = serializers.CharField(source="name", max_length=100, required=False)
    call = serializers.UUIDField(source="judgement__call_ref", required=False)
    since = Moment(source="called_at__gte", required=False)


class ReviewQuery(PageQuery):
    verdict = serializers.UUIDField(source="field", required=False)
    finding = serializers.ChoiceField(Finding.values, required=False)
    simulated = serializers.BooleanField(source="field__simulated", required=False)
    current = serializers.BooleanField(required=False)


class ReviewSerializer(Shape):
    id = serializers.UUIDField()
    verdict = serializers.UUIDField(source="field_id")
    simulated = serializers.BooleanField(source="field.simulated")
    finding = serializers.ChoiceField(Finding.values)
    note = serializers.CharField()
    reviewed_by = serializers.CharField()
    current = serializers.BooleanField(help_text="False once the answer has been reviewed again.")
    created_at = serializers.DateTimeField()


class VerdictSerializer(Shape):
    id = serializers.UUIDField()
    call = serializers.UUIDField(source="judgement.call_ref")
    called_at = serializers.DateTimeField()
    simulated = serializers.BooleanField()
    notice = Notice()
    probe = serializers.CharField(source="name")
    question = serializers.CharField()
    verdict = serializers.ChoiceField(VERDICTS)
    reason = serializers.CharField()
    explanation = serializers.CharField()
    withheld = serializers.BooleanField()
    claimed = AnswerValue(allow_null=True, help_text="What the agent reported. It is not an answer.")
    asked = serializers.CharField()
    answered = serializers.CharField()
    standing = Blankable(STANDINGS)
    finding = Blankable(Finding.values, source="review.finding")


class NewReviewSerializer(Body):
    finding = serializers.ChoiceField(Finding.values)
    note = serializers.CharField(max_length=MAX_NOTE, default="", allow_blank=True)


class ReleaseSerializer(Body):
    reason = serializers.CharField(max_length=MAX_NOTE)


class TrailQuery(PageQuery):
    action = serializers.CharField(max_length=64, required=False, help_text="Such as `batch.confirmed`.")
    subject_id = serializers.CharField(max_length=64, required=False)
    since = Moment(source="created_at__gte", required=False)
    until = Moment(source="created_at__lt", required=False)


class TrailEntrySerializer(Shape):
    sequence = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    action = serializers.CharField()
    actor = serializers.CharField()
    subject_type = serializers.CharField()
    subject_id = serializers.CharField()
    details = serializers.DictField()
    previous_hash = serializers.CharField()
    hash = serializers.CharField()
