from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from integrations.api.base import Resource
from integrations.api.paging import PageQuery
from integrations.api.schema import creation, listing, operation
from integrations.api.serializers.common import Body, Flag, NotAPatient, Ours, Shape, TargetNameSerializer
from ledger import routes
from ledger.models import Route, Target
from organisations.roles import Permission

GOAL = "The slug of the probe set whose calls it serves."


class RouteQuery(PageQuery):
    target = serializers.UUIDField(required=False)
    state = serializers.ChoiceField(Route.State.values, required=False)
    simulated = serializers.BooleanField(required=False)


class StepSerializer(Body):
    prompt = serializers.CharField(
        max_length=routes.MAX_PROMPT, default="", allow_blank=True, help_text="The words to wait for."
    )
    keys = serializers.CharField(help_text="Up to 12 of 0 to 9, * and #.")


class RouteSerializer(Shape):
    id = serializers.UUIDField()
    target = TargetNameSerializer()
    simulated = serializers.BooleanField()
    goal = serializers.CharField(help_text=GOAL)
    steps = StepSerializer(many=True)
    state = serializers.ChoiceField(Route.State.values, help_text="Only an approved route is used.")
    approved_by = serializers.CharField()
    fresh_until = serializers.DateTimeField(allow_null=True)
    retired_reason = serializers.CharField()


class NewRouteSerializer(Body):
    target = Ours(Target)
    simulated = Flag()
    goal = serializers.SlugField(max_length=80, help_text=GOAL)
    steps = serializers.ListField(child=StepSerializer(), min_length=1, max_length=routes.MAX_STEPS)
    not_a_patient = NotAPatient()


class ApprovalSerializer(Body):
    goal = serializers.SlugField(max_length=80, required=False, help_text="Needed if the route has none yet.")


class MenuRoutes(Resource):
    @listing(Permission.VIEW, "List ways through phone menus", RouteSerializer, query=RouteQuery)
    def list(self, request: Request) -> Response:
        return self.page(Route.objects.select_related("target"), RouteSerializer, self.query(RouteQuery))

    @creation(
        Permission.MANAGE_TARGETS, "Add an approved route", body=NewRouteSerializer, reply=RouteSerializer
    )
    def create(self, request: Request) -> Response:
        body = self.body(NewRouteSerializer)
        return self.create_once(
            Route, lambda: Route.objects.get(pk=routes.type_in(**body, by=self.actor).pk), RouteSerializer
        )

    @operation(Permission.MANAGE_TARGETS, "Approve a route", body=ApprovalSerializer, reply=RouteSerializer)
    @action(detail=True, methods=["post"])
    def approve(self, request: Request, pk: UUID) -> Response:
        route = get_object_or_404(Route, pk=pk)
        routes.approve(route, goal=self.body(ApprovalSerializer).get("goal", route.goal), by=self.actor)
        return Response(RouteSerializer(Route.objects.get(pk=pk)).data)

    @operation(Permission.MANAGE_TARGETS, "Retire a route", reply=RouteSerializer)
    @action(detail=True, methods=["post"])
    def retire(self, request: Request, pk: UUID) -> Response:
        routes.retire(get_object_or_404(Route, pk=pk), reason="Retired through the API.", by=self.actor)
        return Response(RouteSerializer(Route.objects.get(pk=pk)).data)
