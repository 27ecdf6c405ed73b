"""Showing a service's refusal to the person who asked. The view carries on after the block."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from organisations.errors import Refused


def add_refusal(form: forms.BaseForm, refusal: Refused) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))


@contextmanager
def shown_on(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        add_refusal(form, refusal)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
