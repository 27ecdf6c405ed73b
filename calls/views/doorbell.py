"""CALL-E's webhooks. They are unsigned, so one only tells us to fetch a call that we placed."""

import json

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_scopes import scopes_disabled

from calls import queue
from calls.dialling.following import FOLLOWED
from calls.models import Call


@csrf_exempt
@require_POST
def doorbell(request: HttpRequest) -> HttpResponse:
    try:
        provider_id = json.loads(request.body)["data"]["id"]
    except (ValueError, KeyError, TypeError, RecursionError):
        provider_id = None
    if not isinstance(provider_id, str) or not provider_id or not provider_id.isprintable():
        return HttpResponse("Expected JSON with data.id.", status=400, content_type="text/plain")
    with scopes_disabled():
        ours = Call.objects.filter(provider_id=provider_id, state__in=FOLLOWED)
        for call_id, organisation_id in ours.values_list("pk", "organisation"):
            queue.enqueue("check_call", organisation_id, call_id)
    # The same reply whether or not the call is ours, so that it tells a stranger nothing.
    return HttpResponse(status=204)
