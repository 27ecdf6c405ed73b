from django.db import models

from gate.models import ProbeSet
from organisations.models import TenantModel


class Rehearsal(TenantModel):
    """One question set played against every persona. Nobody is rung, and nothing reaches the ledger."""

    probe_set = models.ForeignKey(ProbeSet, on_delete=models.CASCADE, related_name="+")
    definition = models.JSONField(help_text="The probes, with their slots filled.")
    slots = models.JSONField(default=dict, blank=True)
    report = models.JSONField(default=list, help_text="The calls graded so far.")
    lease_ends_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    problem = models.TextField(blank=True, help_text="Why it ended early.")

    def __str__(self) -> str:
        return f"Rehearsal of {self.created_at:%d %b %Y %H:%M}"
