"""A provider's webhooks. They may be unsigned, so one only tells us to fetch a call that we placed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_scopes import scopes_disabled

from calls import queue
from calls.dialling.following import FOLLOWED
from calls.models import Call
from calls.providers import DEFAULT, KINDS


@csrf_exempt
@require_POST
def doorbell(request: HttpRequest, kind: str = DEFAULT.kind) -> HttpResponse:
    try:
        provider_id = KINDS[kind].id_in_webhook(request.body)
    except ValueError as error:
        return HttpResponse(str(error), status=400, content_type="text/plain")
    with scopes_disabled():
        ours = Call.objects.filter(kind=kind, provider_id=provider_id, state__in=FOLLOWED)
        for call_id, organisation_id in ours.values_list("pk", "organisation"):
            queue.enqueue("check_call", organisation_id, call_id)
    # The same reply whether or not the call is ours, so that it tells a stranger nothing.
    return HttpResponse(status=204)
