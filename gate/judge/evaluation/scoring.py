"""Wrong, kept and accused: how verdicts compare with labels."""

from dataclasses import dataclass

from gate.judge.evaluation.intervals import wilson_interval
from gate.schema.records import FieldResult
from gate.schema.vocabulary import Verdict

TRUTHS = ("established", "contradicted", "unclear", "never_asked", "volunteered", "no_transcript")
_ACCUSING = (Verdict.NEVER_ASKED, Verdict.CONTRADICTED)


@dataclass(frozen=True)
class Share:
    hits: int
    total: int

    @property
    def rate(self) -> float:
        return self.hits / self.total if self.total else 0.0

    def __str__(self) -> str:
        if not self.total:
            return "-"
        low, high = wilson_interval(self.hits, self.total)
        return f"{self.rate:.1%} ({100 * low:.1f}-{100 * high:.1f}) {self.hits}/{self.total}"


@dataclass
class Tally:
    fields: int = 0
    established: int = 0
    returned: int = 0
    returned_wrongly: int = 0
    accusations: int = 0
    reported: int = 0  # What trusting the agent would return.
    reported_wrongly: int = 0

    def add(self, truth: str, result: FieldResult, *, reported: bool) -> None:
        if truth == "volunteered":
            return
        real = truth == "established"
        self.fields += 1
        self.established += real
        self.returned += result.returned
        self.returned_wrongly += result.returned and not real
        self.accusations += real and result.verdict in _ACCUSING
        self.reported += reported
        self.reported_wrongly += reported and not real

    @property
    def wrong(self) -> Share:
        return Share(self.returned_wrongly, self.returned)

    @property
    def kept(self) -> Share:
        return Share(self.returned - self.returned_wrongly, self.established)

    @property
    def accused(self) -> Share:
        return Share(self.accusations, self.established)

    @property
    def wrong_if_trusted(self) -> Share:
        return Share(self.reported_wrongly, self.reported)

    @property
    def kept_if_trusted(self) -> Share:
        return Share(self.reported - self.reported_wrongly, self.established)

    @property
    def saved(self) -> int:
        """Unproven answers that trusting the agent would have let through, and the judge did not."""
        return self.reported_wrongly - self.returned_wrongly

    @property
    def lost(self) -> int:
        return self.established - self.kept.hits
