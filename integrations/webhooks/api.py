"""The API's routes for endpoints and their delivery log."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from calls.models import Event
from integrations.api.base import Resource
from integrations.api.paging import PageQuery
from integrations.api.schema import creation, listing, operation
from integrations.api.serializers.common import Body, Flag, Moment, Shape
from integrations.models import Delivery, Endpoint
from integrations.models.webhooks import PING
from integrations.webhooks import endpoints
from integrations.webhooks.transport import LONGEST_URL
from organisations.roles import Permission

ADMINISTER = Permission.ADMINISTER


def _events(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(Event.Kind.values), min_length=1, **options)


class WebhookSerializer(Shape):
    id = serializers.UUIDField()
    url = serializers.CharField()
    events = _events()
    rehearsals = serializers.BooleanField()
    paused = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class WebhookWithSecretSerializer(WebhookSerializer):
    secret = serializers.SerializerMethodField(help_text="Keep it: reading the webhook does not show it.")

    def get_secret(self, endpoint: Endpoint) -> str:
        return endpoints.signing_secrets(endpoint)[0]


class NewWebhookSerializer(Body):
    url = serializers.CharField(max_length=LONGEST_URL, help_text="A public https:// address.")
    events = _events(default=Event.Kind.values)
    rehearsals = Flag(default=True, help_text="Whether simulated events are sent too.")


class WebhookChangeSerializer(NewWebhookSerializer):
    paused = Flag(required=False, help_text="Deliveries wait while this is true.")


class ReplayedSerializer(Shape):
    replayed = serializers.IntegerField()


class AttemptSerializer(Shape):
    created_at = serializers.DateTimeField()
    status = serializers.IntegerField(allow_null=True, help_text="Null when no reply came.")
    problem = serializers.CharField(help_text="Blank when it was delivered.")
    milliseconds = serializers.IntegerField()


class DeliverySerializer(Shape):
    id = serializers.UUIDField()
    webhook = serializers.UUIDField(source="endpoint_id")
    message_id = serializers.CharField(help_text="Its `webhook-id` header.")
    type = serializers.ChoiceField([*Event.Kind.values, PING], source="kind")
    subject_id = serializers.UUIDField(
        source="event.subject_id", allow_null=True, help_text="The call, batch or fact."
    )
    state = serializers.ChoiceField(Delivery.State.values)
    created_at = serializers.DateTimeField()
    due_at = serializers.DateTimeField(allow_null=True, help_text="When it is next tried.")
    attempts = AttemptSerializer(many=True)


class DeliveryQuery(PageQuery):
    webhook = serializers.UUIDField(source="endpoint", required=False)
    state = serializers.ChoiceField(Delivery.State.values, required=False)
    since = Moment(source="created_at__gte", required=False)


class Webhooks(Resource):
    @listing(ADMINISTER, "List webhooks", WebhookSerializer)
    def list(self, request: Request) -> Response:
        return self.page(Endpoint.objects.all(), WebhookSerializer)

    @creation(ADMINISTER, "Add a webhook", body=NewWebhookSerializer, reply=WebhookWithSecretSerializer)
    def create(self, request: Request) -> Response:
        """It will be sent answers, so the key needs `view` too."""
        body = self.body(NewWebhookSerializer)
        return self.create_once(
            Endpoint, lambda: endpoints.add_endpoint(**body, by=self.actor), WebhookWithSecretSerializer
        )

    @operation(ADMINISTER, "Read a webhook", reply=WebhookSerializer)
    def retrieve(self, request: Request, pk: UUID) -> Response:
        return Response(WebhookSerializer(get_object_or_404(Endpoint, pk=pk)).data)

    @operation(ADMINISTER, "Change or pause a webhook", body=WebhookChangeSerializer, reply=WebhookSerializer)
    def partial_update(self, request: Request, pk: UUID) -> Response:
        endpoint = get_object_or_404(Endpoint, pk=pk)
        changes = self.body(WebhookChangeSerializer, partial=True)
        endpoints.change_endpoint(endpoint=endpoint, **changes, by=self.actor)
        return Response(WebhookSerializer(endpoint).data)

    @operation(ADMINISTER, "Remove a webhook and its log", status=204)
    def destroy(self, request: Request, pk: UUID) -> Response:
        endpoints.remove_endpoint(endpoint=get_object_or_404(Endpoint, pk=pk), by=self.actor)
        return Response(status=204)

    @operation(ADMINISTER, "Replace a webhook's secret", reply=WebhookWithSecretSerializer)
    @action(detail=True, methods=["post"], url_path="rotate-secret")
    def rotate_secret(self, request: Request, pk: UUID) -> Response:
        """The old secret signs as well for 24 hours."""
        endpoint = get_object_or_404(Endpoint, pk=pk)
        endpoints.rotate_secret(endpoint=endpoint, by=self.actor)
        return Response(WebhookWithSecretSerializer(endpoint).data)

    @operation(ADMINISTER, "Send a test message", reply=DeliverySerializer, status=202)
    @action(detail=True, methods=["post"])
    def ping(self, request: Request, pk: UUID) -> Response:
        delivery = endpoints.ping(endpoint=get_object_or_404(Endpoint, pk=pk), by=self.actor)
        return Response(DeliverySerializer(delivery).data, status=202)

    @operation(ADMINISTER, "Replay every failed delivery", reply=ReplayedSerializer, status=202)
    @action(detail=True, methods=["post"], url_path="replay-failed")
    def replay_failed(self, request: Request, pk: UUID) -> Response:
        count = endpoints.replay_failed(endpoint=get_object_or_404(Endpoint, pk=pk), by=self.actor)
        return Response({"replayed": count}, status=202)


def _log() -> QuerySet[Delivery]:
    return Delivery.objects.select_related("event").prefetch_related("attempts")


class Deliveries(Resource):
    @listing(ADMINISTER, "Read the delivery log", DeliverySerializer, query=DeliveryQuery)
    def list(self, request: Request) -> Response:
        return self.page(_log(), DeliverySerializer, self.query(DeliveryQuery))

    @operation(ADMINISTER, "Read a delivery", reply=DeliverySerializer)
    def retrieve(self, request: Request, pk: UUID) -> Response:
        return Response(DeliverySerializer(get_object_or_404(_log(), pk=pk)).data)

    @operation(ADMINISTER, "Replay a delivery", reply=DeliverySerializer, status=202)
    @action(detail=True, methods=["post"])
    def replay(self, request: Request, pk: UUID) -> Response:
        """It keeps its `webhook-id`, and its body shows things as they now stand."""
        delivery = get_object_or_404(Delivery, pk=pk)
        endpoints.replay(delivery=delivery, by=self.actor)
        return Response(DeliverySerializer(delivery).data, status=202)


router = SimpleRouter(use_regex_path=False)
router.register("webhooks", Webhooks, "webhook")
router.register("webhook-deliveries", Deliveries, "delivery")

app_name = "integrations_api"
urlpatterns = router.urls
