"""Describing an operation once, for both the permission check and the OpenAPI schema."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers

from integrations.api.paging import PageQuery
from organisations.roles import Permission

Handler = TypeVar("Handler", bound=Callable[..., Any])

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": 255},
    OpenApiParameter.HEADER,
    description="Repeating a request with the same key gives back what the first one made.",
)


class ErrorDetailSerializer(serializers.Serializer[Any]):
    field = serializers.CharField(help_text="A path such as `targets.3.name`, counted from 0.")
    message = serializers.CharField()


class ErrorCauseSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For programs, such as `invalid`, `refused` or `stale_plan`.")
    message = serializers.CharField(help_text="For people: what is wrong, and how to mend it.")
    details = ErrorDetailSerializer(many=True)


class ErrorSerializer(serializers.Serializer[Any]):
    error = ErrorCauseSerializer()


@cache
def page_of(row: type[serializers.BaseSerializer[Any]]) -> type[serializers.Serializer[Any]]:
    fields = {"results": row(many=True), "next": serializers.URLField(allow_null=True)}
    return type(f"{row.__name__.removesuffix('Serializer')}Page", (serializers.Serializer,), fields)


def operation(
    permission: Permission | None,
    summary: str,
    *,
    reply: Any = None,
    status: int = 200,
    body: Any = None,
    query: type[serializers.Serializer[Any]] | None = None,
    once: bool = False,
    media_types: Sequence[str] = ("application/json",),
    **more: Any,
) -> Callable[[Handler], Handler]:
    """Every handler needs this. `once` documents `Idempotency-Key`; a `permission` of None admits any key."""

    def decorate(handler: Handler) -> Handler:
        handler.permission = permission  # type: ignore[attr-defined]
        parameters = [*([query] if query else []), *([IDEMPOTENCY_KEY] if once else [])]
        return extend_schema(
            summary=summary,
            request=body,
            parameters=[*parameters, *more.pop("parameters", [])],  # type: ignore[list-item]
            responses={(status, kind): OpenApiResponse(reply, "Done.") for kind in media_types},
            **more,
        )(handler)

    return decorate


def listing(
    permission: Permission, summary: str, row: Any, query: type[PageQuery] = PageQuery
) -> Callable[[Handler], Handler]:
    """An operation that answers with `Resource.page`."""
    return operation(permission, summary, query=query, reply=page_of(row))


def creation(permission: Permission, summary: str, *, body: Any, reply: Any) -> Callable[[Handler], Handler]:
    """An operation that makes a row once for each `Idempotency-Key`."""
    return operation(permission, summary, body=body, reply=reply, status=201, once=True)


class OperationSchema(AutoSchema):
    """Adds what every operation shares: its scope and its errors."""

    def get_description(self) -> str:  # type: ignore[override]
        handler = getattr(self.view, getattr(self.view, "action", None) or self.method.lower())
        permission = getattr(handler, "permission", None)
        scope = f"Needs the scope `{permission.value}`." if permission else "Any key may ask."
        return f"{inspect.getdoc(handler) or ''}\n\n{scope}".strip()

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        described = super().get_operation(*args, **kwargs)
        if described:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            content = {"application/json": {"schema": error}}
            for status, meaning in self._errors().items():
                described["responses"].setdefault(str(status), {"description": meaning, "content": content})
        return described

    def _errors(self) -> dict[int, str]:
        errors = {
            400: "The request is invalid, or Holdline will not do this.",
            401: "The key is missing, unknown, expired or revoked.",
            403: "The key lacks the scope.",
            429: "Too many requests. Wait as long as `Retry-After` says.",
            503: "The database or the judge's model is not available. See `Retry-After`.",
        }
        if "{" in self.path:
            errors[404] = "Your organisation has nothing with this id."
        if self.method in ("POST", "PUT", "PATCH"):
            errors[409] = (
                "This cannot be done in the present state, or the `Idempotency-Key` was used otherwise."
            )
            errors[413] = "The body is too large."
            errors[415] = "The body's `Content-Type` is wrong."
        return dict(sorted(errors.items()))

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False  # A list is an object here, and `page_of` describes it.

    def get_operation_id(self) -> str:
        action = getattr(self.view, "action", None) or self.method.lower()
        resource = self.path.split("/")[3].replace("-", "_")
        return f"{resource}_{action}"


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = "integrations.api.keys.KeyAuthentication"
    name = "key"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
