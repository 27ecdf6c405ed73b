"""Reading and writing JSON bodies, within limits."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

from django.conf import settings
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request

from integrations.api.errors import Problem

MAX_DEPTH = 32
TOO_DEEP = f"The body is nested more than {MAX_DEPTH} levels deep."


def _not_a_number(text: str) -> NoReturn:
    raise ParseError(f"The body holds {text[:20]}, which is not a finite number.")


def _finite(text: str) -> float:
    return number if math.isfinite(number := float(text)) else _not_a_number(text)


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Parsers disagree on which of two equal keys wins, and one of them might be `simulated`."""
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ParseError(f'The body gives "{key[:64]}" twice in one object.')
    return found


def _too_deep(data: object) -> bool:
    level = [data]
    for _ in range(MAX_DEPTH):
        inner = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        )
        level = [child for children in inner for child in children if isinstance(child, dict | list)]
    return bool(level)


class BoundedJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        limit = settings.HOLDLINE_API_MAX_BODY_BYTES
        content = stream.read(limit + 1)
        if len(content) > limit:
            raise Problem(413, f"The body is larger than the limit of {limit:,} bytes.")
        try:
            data = json.loads(
                content, parse_constant=_not_a_number, parse_float=_finite, object_pairs_hook=_unambiguous
            )
        except RecursionError:
            raise ParseError(TOO_DEEP) from None
        except UnicodeDecodeError:
            raise ParseError("The body is not UTF-8 text.") from None
        except json.JSONDecodeError as error:
            raise ParseError(f"The body is not valid JSON. {error}.") from None
        except ValueError:
            raise ParseError("The body holds a number with too many digits.") from None
        if _too_deep(data):
            raise ParseError(TOO_DEEP)
        return data


class SafeJSONRenderer(JSONRenderer):
    """An error may echo a broken character that the client sent, which only an escape can carry."""

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        try:
            return super().render(data)
        except UnicodeEncodeError:
            return json.dumps(data, cls=self.encoder_class).encode()


class AlwaysJSON(DefaultContentNegotiation):
    """There is one kind of reply, whatever `Accept` asks for."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        accepted = list(parsers)
        sent = request.content_type.partition(";")[0].strip().lower()
        for parser in accepted:
            if parser.media_type == sent:
                return parser
        raise Problem(415, f"Send the body with the header `Content-Type: {accepted[0].media_type}`.")
