from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from calls.auditing import reviews
from calls.auditing.queue import queue
from gate.models import FieldVerdict, Review
from integrations.api.base import Resource
from integrations.api.schema import creation, listing, operation
from integrations.api.serializers.auditing import (
    NewReviewSerializer,
    ReleaseSerializer,
    ReviewQuery,
    ReviewSerializer,
    TrailEntrySerializer,
    TrailQuery,
    VerdictQuery,
    VerdictSerializer,
)
from integrations.api.serializers.facts import FactSerializer
from organisations.models import AuditEntry
from organisations.roles import Permission


class Verdicts(Resource):
    @listing(Permission.AUDIT, "List withheld answers, worst first", VerdictSerializer, query=VerdictQuery)
    def list(self, request: Request) -> Response:
        """With what the agent claimed, so each look is logged. Some proven answers are among them."""
        query = self.query(VerdictQuery)
        waiting = queue(simulated=query.pop("simulated"), standing=query.pop("standing"))
        waiting = waiting.select_related("judgement", "review").defer("judgement__turns")
        return self.page(waiting, self._with_claims, query, order="priority,-called_at")

    @operation(Permission.AUDIT, "Read one verdict", reply=VerdictSerializer)
    def retrieve(self, request: Request, pk: UUID) -> Response:
        """With what the agent claimed, so each look is logged."""
        return Response(self._with_claims([get_object_or_404(FieldVerdict, pk=pk)])[0])

    @creation(Permission.AUDIT, "Review a verdict", body=NewReviewSerializer, reply=ReviewSerializer)
    @action(detail=True, methods=["post"], url_path="reviews")
    def review(self, request: Request, pk: UUID) -> Response:
        """Finding a returned answer `wrong` retracts its fact. No finding releases a withheld answer."""
        field = get_object_or_404(FieldVerdict, pk=pk)
        body = self.body(NewReviewSerializer)
        return self.create_once(
            Review, lambda: reviews.review_field(field=field, **body, by=self.actor), ReviewSerializer
        )

    @operation(Permission.AUDIT, "Release a withheld answer", body=ReleaseSerializer, reply=FactSerializer)
    @action(detail=True, methods=["post"])
    def release(self, request: Request, pk: UUID) -> Response:
        """The agent's claim is then returned as `by_person`, under the name of the key's owner."""
        field = get_object_or_404(FieldVerdict, pk=pk)
        fact = reviews.release(field=field, **self.body(ReleaseSerializer), by=self.actor)
        return Response(FactSerializer(fact).data)

    def _with_claims(self, fields: Sequence[FieldVerdict]) -> Any:
        reviews.log_look(fields, by=self.actor, where="api")
        return VerdictSerializer(fields, many=True).data


class Reviews(Resource):
    @listing(Permission.AUDIT, "List reviews, newest first", ReviewSerializer, query=ReviewQuery)
    def list(self, request: Request) -> Response:
        return self.page(Review.objects.select_related("field"), ReviewSerializer, self.query(ReviewQuery))


class Trail(Resource):
    @listing(
        Permission.VIEW_TRAIL, "Read the audit trail, newest first", TrailEntrySerializer, query=TrailQuery
    )
    def list(self, request: Request) -> Response:
        return self.page(
            AuditEntry.objects.all(), TrailEntrySerializer, self.query(TrailQuery), order="-sequence"
        )
