"""The "this is not a patient" step, for any form whose service checks typed text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from gate.typed.checks import RULE, Suspected, Typed
from organisations.forms.refusals import shown_on

LABEL = "This is not a patient"
PROMISE = (
    "Your answer is logged, without the words, and your organisation will not be asked about them again."
)


class ChecksTypedText(forms.Form):
    """The tick box appears only when something is in doubt. Its template is `gate/_not_a_patient.html`."""

    rule = RULE

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.assurance: str = self.data.get("not_a_patient", "")[:64]
        if self.assurance:  # It stays ticked while some other fault is mended.
            self._offer(self.assurance, PROMISE)

    def _offer(self, token: str, help_text: str) -> None:
        box = forms.CheckboxInput({"value": token}, check_test=lambda _: token == self.assurance)
        self.fields["not_a_patient"] = forms.BooleanField(
            label=LABEL, help_text=help_text, required=False, widget=box
        )

    def field_of(self, typed: Typed) -> str:
        """This form's name for where the text was typed."""
        return typed.field

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Turns a service's refusal into errors on the form, and carries on after the block."""
        with shown_on(self):
            try:
                yield
            except Suspected as refusal:
                advice = self.rule if refusal.certain else f"Take it out, or tick “{LABEL}”."
                for suspect in refusal.suspects:
                    name = self.field_of(suspect.typed)
                    here = name in self.fields
                    self.add_error(name if here else None, f"{suspect.complaint('This' * here)} {advice}")
                if not refusal.certain:
                    sure = (
                        f"Tick this if {refusal.quoted} is something else, such as a plan, a firm or a place."
                    )
                    self._offer(refusal.token, f"{sure} {PROMISE}")
                    self._bound_fields_cache.pop("not_a_patient", None)  # type: ignore[attr-defined]
