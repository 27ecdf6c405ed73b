from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from integrations.api.base import Resource
from integrations.api.schema import operation
from integrations.api.serializers.common import Shape
from organisations.models import ApiKey
from organisations.roles import Permission


class KeySerializer(Shape):
    name = serializers.CharField()
    organisation = serializers.CharField()
    scopes = serializers.ListField(
        child=serializers.ChoiceField(Permission.values),
        help_text="Those that its owner's role allows today.",
    )
    expires_at = serializers.DateTimeField(allow_null=True)


class Key(Resource):
    @operation(None, "See whose key this is, and what it may do", reply=KeySerializer, operation_id="key")
    def list(self, request: Request) -> Response:
        assert isinstance(request.auth, ApiKey)
        key = {
            "name": request.auth.name,
            "organisation": self.actor.organisation.name,
            "scopes": sorted(self.actor.permissions),
            "expires_at": request.auth.expires_at,
        }
        return Response(KeySerializer(key).data)
