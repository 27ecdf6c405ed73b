"""Who is calling, and whether their key's scopes allow it."""

from typing import TYPE_CHECKING

from django.core.exceptions import ImproperlyConfigured
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated, PermissionDenied
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from organisations.actors import Actor
from organisations.api_keys import find_key
from organisations.models import ApiKey, User
from organisations.roles import Permission

if TYPE_CHECKING:
    from rest_framework.views import APIView


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiKey]:
        words = request.headers.get("Authorization", "").split()
        if len(words) != 2 or words[0].lower() != "bearer":
            raise NotAuthenticated("Send an API key in the header `Authorization: Bearer KEY`.")
        key = find_key(words[1])
        if key is None:
            raise AuthenticationFailed("This API key is unknown, expired or revoked.")
        return key.membership.user, key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def require_scope(actor: Actor, permission: Permission) -> None:
    if not actor.can(permission):
        raise PermissionDenied(
            f"This needs a key with the scope `{permission.value}` ({permission.label}), "
            "made by a member whose role allows it."
        )


class HasScope(BasePermission):
    """Fails closed: a handler that names no permission does not run."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        assert isinstance(request.auth, ApiKey)
        method = (request.method or "").lower()
        handler = getattr(view, method, None) if method in view.http_method_names else None
        if handler is None:
            return True  # DRF goes on to answer 405.
        if not hasattr(handler, "permission"):
            raise ImproperlyConfigured(f"{handler.__qualname__} needs the @operation decorator.")
        if handler.permission is not None:
            require_scope(Actor.of_key(request.auth), handler.permission)
        return True
