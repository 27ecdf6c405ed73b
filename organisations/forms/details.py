"""An organisation's settings, checked alike for its own page, the operator's and the command."""

from functools import cache
from importlib.resources import files
from typing import Any
from zoneinfo import available_timezones

import phonenumbers
from django import forms
from django.utils.text import slugify

from organisations.models import Organisation

FIRST_FIELDS = ["name", "region", "timezone", "callback_number"]


@cache
def all_countries() -> list[tuple[str, str]]:
    """Those with phone numbers, by name. One that tzdata does not name goes by its code."""
    table = files("tzdata").joinpath("zoneinfo/iso3166.tab").read_text(encoding="utf-8").splitlines()
    names = {line[:2]: line[3:] for line in table} | {"GB": "United Kingdom"}
    countries = [(code, names.get(code, code)) for code in phonenumbers.SUPPORTED_REGIONS]
    return sorted(countries, key=lambda country: country[1])


@cache
def named_zones() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return [(zone, zone.replace("_", " ")) for zone in zones]


class _OrganisationForm(forms.ModelForm):
    region = forms.ChoiceField(
        label="Country",
        choices=all_countries,
        initial="GB",
        help_text="Phone numbers without a country code are read as this country's.",
        error_messages={"invalid_choice": "Give a two-letter country code, such as GB or US."},
    )
    timezone = forms.ChoiceField(
        label="Time zone",
        choices=lambda: [*named_zones(), ("UTC", "UTC")],
        initial="Europe/London",
        error_messages={"invalid_choice": "Give a time zone such as Europe/London or America/Chicago."},
    )
    callback_number = forms.CharField(
        label="Call-back number",
        required=False,
        max_length=40,
        widget=forms.TextInput({"type": "tel"}),
        help_text="A staffed line, which every call gives. Real calls cannot be made without one.",
    )

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.isprintable() or not any(map(str.isalpha, name)):
            raise forms.ValidationError("Write the name in plain words, as it is said aloud.")
        return name

    def clean_callback_number(self) -> str:
        text = self.cleaned_data["callback_number"]
        if not text or "region" not in self.cleaned_data:
            return ""
        try:
            number = phonenumbers.parse(text, self.cleaned_data["region"])
        except phonenumbers.NumberParseException:
            number = None
        if number is None or number.extension or not phonenumbers.is_valid_number(number):
            raise forms.ValidationError(
                "Give a whole phone number with no extension, such as +44 20 7946 0999."
            )
        return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)


class DetailsForm(_OrganisationForm):
    require_mfa = forms.BooleanField(
        label="Everyone must sign in with a second factor",
        required=False,
        help_text="An authenticator app or a passkey. Anyone without one is asked to set it up at once.",
    )
    retention_days = forms.IntegerField(
        label="Days to keep what was said",
        min_value=1,
        max_value=3650,
        help_text="After this, transcripts and quotes are removed for good. "
        "A shorter time applies to past calls too.",
    )
    review_sample_percent = forms.IntegerField(
        label="Share of proven answers to review (%)",
        min_value=0,
        max_value=100,
        help_text="Picked at random for your auditors, to measure how often a proven answer is wrong.",
    )

    class Meta:
        model = Organisation
        fields = [*FIRST_FIELDS, "require_mfa", "retention_days", "review_sample_percent"]


class FoundingForm(_OrganisationForm):
    slug = forms.SlugField(
        label="Short name", required=False, max_length=50, help_text="Made from the name if left blank."
    )
    admin_email = forms.EmailField(label="First admin's e-mail address", max_length=254)

    class Meta:
        model = Organisation
        fields = [*FIRST_FIELDS, "slug"]

    def clean_slug(self) -> Any:
        slug = self.cleaned_data["slug"].lower() or slugify(self.cleaned_data.get("name", ""))[:50]
        if not slug and "name" in self.cleaned_data:
            raise forms.ValidationError("Give a short name in the letters a to z.")
        return slug
