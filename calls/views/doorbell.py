"""A provider's webhooks. Signed or not, one only tells us to fetch a call that we placed."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_scopes import scopes_disabled

from calls import queue
from calls.dialling.following import FOLLOWED, note_hint
from calls.models import Call
from calls.models.calls import BULKY
from calls.policy.accounts import account_for, earlier_provider, provider_of
from calls.providers import DEFAULT, KINDS, kind_of
from organisations.errors import Refused
from organisations.scopes import within


@csrf_exempt
@require_POST
def doorbell(request: HttpRequest, kind: str = DEFAULT.kind) -> HttpResponse:
    try:
        provider_id = KINDS[kind].id_in_webhook(request.body)
    except ValueError as error:
        return HttpResponse(str(error), status=400, content_type="text/plain")
    with scopes_disabled():
        followed = Call.objects.filter(kind=kind, provider_id=provider_id, state__in=FOLLOWED)
        ours = list(followed.select_related("organisation").defer(*BULKY))
        if not ours and (claimed := KINDS[kind].ours_in_webhook(request.body)):
            note_hint(claimed, kind, provider_id)
    for call in ours:
        if _is_from_its_provider(call, request):
            queue.enqueue("check_call", call.organisation_id, call.pk)
    # The same reply whatever the call or the signature, so that it tells a stranger nothing.
    return HttpResponse(status=204)


def _is_from_its_provider(call: Call, request: HttpRequest) -> bool:
    if not kind_of(call).signs_webhooks:
        return True
    with within(call.organisation_id), suppress(Refused):
        account = account_for(call.organisation, simulated=call.simulated)
        provider = earlier_provider(call, account) or provider_of(call, account)
        return provider.sent_webhook(request.body, request.headers)
    return False
