from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from calls.models import DoNotCall
from calls.policy import do_not_call
from gate.redaction import mask_phone
from integrations.api.base import Resource
from integrations.api.paging import PageQuery
from integrations.api.schema import listing, operation
from integrations.api.serializers.common import Body, Flag, Ours, Region, Shape
from integrations.api.views.targets import phone_from
from ledger.models import Target
from organisations.roles import Permission


class BlockQuery(PageQuery):
    simulated = serializers.BooleanField(required=False)
    target = Ours(Target, required=False, help_text="Only blocks on this target's number.")


class BlockSerializer(Shape):
    id = serializers.UUIDField()
    phone = serializers.SerializerMethodField(help_text="Masked.")
    simulated = serializers.BooleanField()
    quote = serializers.CharField(help_text="The callee's redacted words, or a colleague's note.")
    added_by = serializers.CharField()
    created_at = serializers.DateTimeField()

    def get_phone(self, entry: DoNotCall) -> str:
        return mask_phone(entry.phone)


class NewBlockSerializer(Body):
    """Give `phone` or `target`."""

    phone = serializers.CharField(required=False)
    region = Region(required=False, help_text="The country of `phone`, if that is a national number.")
    target = Ours(Target, required=False)
    simulated = Flag(help_text="False blocks live calls and rehearsals; true blocks only rehearsals.")
    note = serializers.CharField(max_length=1000, default="", allow_blank=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("phone" in attrs) == ("target" in attrs):
            raise serializers.ValidationError({"phone": "Give either `phone` or `target`."})
        return attrs


class Blocks(Resource):
    @listing(Permission.VIEW, "List blocked numbers", BlockSerializer, query=BlockQuery)
    def list(self, request: Request) -> Response:
        query = self.query(BlockQuery)
        if target := query.pop("target", None):
            query["phone"] = target.phone
        return self.page(DoNotCall.objects.all(), BlockSerializer, query)

    @operation(
        Permission.PLACE_CALLS, "Block a number", body=NewBlockSerializer, reply=BlockSerializer, status=201
    )
    def create(self, request: Request) -> Response:
        """For the whole organisation, waiting calls included. Repeating it gives back the same entry."""
        body = self.body(NewBlockSerializer)
        phone = (
            body["target"].phone if "target" in body else phone_from(body["phone"], body.get("region")).e164
        )
        entry = do_not_call.block(phone=phone, quote=body["note"], simulated=body["simulated"], by=self.actor)
        return Response(BlockSerializer(entry).data, status=201)

    @operation(Permission.ADMINISTER, "Lift a block", status=204)
    def destroy(self, request: Request, pk: UUID) -> Response:
        do_not_call.lift(entry=get_object_or_404(DoNotCall, pk=pk), by=self.actor)
        return Response(status=204)
