from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from calls.models import Pause
from calls.policy import accounts, rules, spend
from integrations.api.base import Resource
from integrations.api.schema import operation
from integrations.api.serializers.common import Blankable, Body, Flag, Shape
from integrations.api.serializers.searches import ConfirmationSerializer
from organisations.roles import Permission


@extend_schema_field({"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"})
class ClockTime(serializers.TimeField):
    """OpenAPI's `time` has an offset, which an hour in each target's own zone cannot."""

    format = "%H:%M"
    input_formats = ["%H:%M"]


class RulesSerializer(Body):
    opens = ClockTime(help_text="In each target's own time zone.")
    closes = ClockTime()
    weekends = Flag()
    holidays = Flag(required=False, help_text="Public holidays. Left out, it follows a change of `weekends`.")
    cooldown_minutes = serializers.IntegerField(min_value=0, max_value=rules.MAX_COOLDOWN_MINUTES)
    attempts_a_day = serializers.IntegerField(min_value=1, max_value=100)


class AccountSerializer(Shape):
    pause = Blankable(Pause.values, help_text="Why its calls are paused, if they are.")
    concurrency = serializers.IntegerField()
    monthly_cap = serializers.DecimalField(max_digits=12, decimal_places=2, allow_null=True, help_text="USD.")


class CallingSerializer(Shape):
    stopped_at = serializers.DateTimeField(source="rules.stopped_at", allow_null=True)
    stopped_by = serializers.CharField(source="rules.stopped_by")
    rules = RulesSerializer()
    live = AccountSerializer()
    rehearsal = AccountSerializer()
    spent_this_month = serializers.DecimalField(
        max_digits=12, decimal_places=2, help_text="An estimate, in USD."
    )


class ResumptionSerializer(ConfirmationSerializer):
    simulated = Flag()


class Calling(Resource):
    @operation(
        Permission.VIEW, "See whether calls can be placed", reply=CallingSerializer, operation_id="calling"
    )
    def list(self, request: Request) -> Response:
        organisation = self.actor.organisation
        state = {
            "rules": rules.rules_for(organisation),
            "live": accounts.account_for(organisation, simulated=False),
            "rehearsal": accounts.account_for(organisation, simulated=True),
            "spent_this_month": spend.spent_this_month(organisation, timezone.now()),
        }
        return Response(CallingSerializer(state).data)

    @operation(Permission.PLACE_CALLS, "Stop all calling", reply=CallingSerializer)
    @action(detail=False, methods=["post"])
    def stop(self, request: Request) -> Response:
        """Holds every waiting call, live or simulated, and asks CALL-E to drop those it has not dialled."""
        rules.stop_all(by=self.actor)
        return self.list(request)

    @operation(
        Permission.PLACE_CALLS, "Start calling again", body=ConfirmationSerializer, reply=CallingSerializer
    )
    @action(detail=False, methods=["post"])
    def start(self, request: Request) -> Response:
        """Calls that were held go on, so this needs a confirmation."""
        self.body(ConfirmationSerializer)
        rules.start_again(by=self.actor)
        return self.list(request)

    @operation(
        Permission.PLACE_CALLS, "Resume after a pause", body=ResumptionSerializer, reply=CallingSerializer
    )
    @action(detail=False, methods=["post"])
    def resume(self, request: Request) -> Response:
        """For when the cause is mended, such as an empty CALL-E balance."""
        accounts.resume(simulated=self.body(ResumptionSerializer)["simulated"], by=self.actor)
        return self.list(request)

    @operation(
        Permission.ADMINISTER, "Set calling hours and limits", body=RulesSerializer, reply=CallingSerializer
    )
    @action(detail=False, methods=["put"], url_path="rules")
    def set_rules(self, request: Request) -> Response:
        rules.set_rules(**self.body(RulesSerializer), by=self.actor)
        return self.list(request)
