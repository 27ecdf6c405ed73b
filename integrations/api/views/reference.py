"""The schema, and the page that shows it. Neither needs a key, as neither holds anyone's data."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer


@cache
def rendered_schema(*, as_json: bool) -> bytes:
    renderer = OpenApiJsonRenderer() if as_json else OpenApiYamlRenderer()
    return renderer.render(SchemaGenerator().get_schema(public=True), renderer_context={})


@csrf_exempt
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    as_json = "json" in request.GET.get("format", request.headers.get("Accept", ""))
    kind = "application/json" if as_json else "application/yaml"
    return HttpResponse(rendered_schema(as_json=as_json), content_type=kind)


@csrf_exempt
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
