import uuid
from functools import cached_property

from django.db import models

from calls.models.accounts import DEFAULT_KIND
from calls.models.batches import Batch
from gate.models import Judgement
from gate.schema.parsing import parse_probes
from gate.schema.records import Probe
from ledger.models import Route, Target
from organisations.models import TenantModel


class State(models.TextChoices):
    QUEUED = "queued", "Waiting its turn"
    PLACING = "placing", "Dialling"
    UNDER_WAY = "under_way", "On the call"
    ENDED = "ended", "Checking the answers"
    UNRESOLVED = "unresolved", "Outcome unknown"
    DONE = "done", "Finished"


class Outcome(models.TextChoices):
    ANSWERED = "answered", "Answered"
    NO_ANSWER = "no_answer", "Nobody answered"
    BUSY = "busy", "Line was busy"
    VOICEMAIL = "voicemail", "Reached voicemail"
    STUCK_IN_MENU = "stuck_in_menu", "Stuck in the phone menu"
    WRONG_NUMBER = "wrong_number", "Wrong number"
    REFUSED = "refused", "Would not talk"
    FAILED = "failed", "Call failed"
    CANCELLED = "cancelled", "Stopped before it rang"
    UNRESOLVED = "unresolved", "Outcome unknown"


HOLDS_A_LINE = (State.PLACING, State.UNDER_WAY)
IN_FLIGHT = (*HOLDS_A_LINE, State.ENDED)
BULKY = ("encrypted_result", "encrypted_hearing", "request_body", "definition")


def bulky_columns(prefix: str = "") -> list[str]:
    """The columns of a call that no list shows, for `defer`."""
    return [prefix + name for name in BULKY]


class Call(TenantModel):
    """One attempt to ring one target. The row is the queue entry: `due_at` is when it next needs work."""

    batch = models.ForeignKey(Batch, on_delete=models.CASCADE, related_name="calls", db_index=False)
    target = models.ForeignKey(Target, on_delete=models.CASCADE, related_name="calls")
    simulated = models.BooleanField()
    phone = models.CharField(max_length=16)
    attempt = models.PositiveSmallIntegerField(default=1)
    ask = models.JSONField(help_text="Names of the batch's probes that this call asks.")
    listings = models.JSONField(
        null=True, blank=True, help_text="Where places fill the probes: each one's target, values and ask."
    )
    questions_key = models.CharField(
        max_length=64, help_text="Equal for calls that can stand in for each other."
    )
    route = models.ForeignKey(Route, null=True, blank=True, on_delete=models.SET_NULL, related_name="calls")

    state = models.CharField(max_length=16, choices=State, default=State.QUEUED)
    due_at = models.DateTimeField(null=True, blank=True)
    lease_ends_at = models.DateTimeField(null=True, blank=True)
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    detail = models.TextField(blank=True, help_text="Why it waits, or how it ended, in plain words.")
    cancel_requested = models.BooleanField(default=False)
    too_late_to_stop = models.BooleanField(default=False)
    waiting_for_model = models.BooleanField(default=False)
    request_heeded = models.BooleanField(
        default=False, db_default=False, help_text="They asked never to be rung, and the number was blocked."
    )

    kind = models.CharField(max_length=16, default=DEFAULT_KIND, db_default=DEFAULT_KIND)
    idempotency_key = models.UUIDField(default=uuid.uuid4, unique=True)
    request_body = models.JSONField(null=True, blank=True)
    definition = models.JSONField(
        null=True, blank=True, help_text="The probes as the agent was told to ask them."
    )
    open_sends = models.PositiveIntegerField(default=0, help_text="Sends that were not clearly refused.")
    refusals = models.PositiveIntegerField(default=0, help_text="Clear refusals of the present key.")
    sent_under = models.CharField(
        max_length=64, blank=True, help_text="A digest of the origin and API key used."
    )
    origin = models.CharField(max_length=200, blank=True)
    provider_id = models.CharField(max_length=200, blank=True, db_index=True)
    hinted_ids = models.JSONField(null=True, blank=True, help_text="What webhooks claim `provider_id` to be.")
    copy_kept = models.BooleanField(
        default=False, db_default=False, help_text="The provider holds a copy that we can delete."
    )
    restored = models.BooleanField(
        default=False, db_default=False, help_text="A backup had it on a line. It may have been placed again."
    )

    started_at = models.DateTimeField(
        null=True, blank=True, help_text="Null while the phone cannot have rung."
    )
    deadline_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True, help_text="When it was first judged.")
    cost = models.DecimalField("estimated cost (USD)", max_digits=8, decimal_places=4, default=0)
    encrypted_result = models.TextField(
        blank=True, help_text="The provider's final reply, for the judge alone."
    )
    hear_by = models.DateTimeField(
        null=True, blank=True, help_text="Until then, an ended call waits for its second hearing."
    )
    may_match = models.BooleanField(
        default=True, db_default=True, help_text="False if no other call need wait for that hearing."
    )
    encrypted_hearing = models.TextField(
        blank=True, db_default="", help_text="The words of that hearing, and verdicts that wait for it."
    )
    judge_attempts = models.PositiveSmallIntegerField(default=0)
    judgement = models.OneToOneField(
        Judgement, null=True, blank=True, on_delete=models.SET_NULL, related_name="call"
    )

    listening: str | None  # Its organisation's `second_hearing`, which `queue.claim` reads with it.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["batch", "target", "attempt"], name="one_call_an_attempt"),
            models.UniqueConstraint(
                fields=["organisation", "simulated", "phone"],
                condition=models.Q(state__in=["placing", "under_way"]),
                name="one_line_a_number",
            ),
        ]
        indexes = [
            models.Index(fields=["batch", "state", "due_at"]),
            models.Index(fields=["state", "due_at"]),
            models.Index(fields=["ended_at"]),
            models.Index(fields=["settled_at"]),
            models.Index(fields=["organisation", "phone"]),
            models.Index(fields=["organisation", "simulated", "started_at"]),
        ]

    def __str__(self) -> str:
        return f"Call {self.pk}"

    @property
    def target_ids(self) -> list[uuid.UUID]:
        return [uuid.UUID(one["target"]) for one in self.listings] if self.listings else [self.target_id]

    @property
    def place_name(self) -> str:
        others = len(self.target_ids) - 1
        return f"{self.target.name} and {others} more at that number" if others else self.target.name

    @property
    def our_words(self) -> tuple[str, ...]:
        values = [value for one in self.listings or () for value in one["values"].values()]
        return self.batch.our_words(self.target, values)

    def this_request(self) -> "models.QuerySet[Call]":
        """Its row, unless it has since been taken back: news of one request is not true of the next."""
        return Call.objects.filter(pk=self.pk, idempotency_key=self.idempotency_key)

    @cached_property
    def probes(self) -> tuple[Probe, ...]:
        return parse_probes(self.definition)
