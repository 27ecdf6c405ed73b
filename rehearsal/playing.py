"""Plays an enquiry against a persona, and puts the call before the judge and then the grader."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from gate.judge import Reader, judge_call
from gate.schema.parsing import parse_call, probe_as_json
from rehearsal.callee.answerer import Said
from rehearsal.callee.persona import Persona
from rehearsal.conversation import converse
from rehearsal.enquiry import Enquiry
from rehearsal.grading.grader import TITLES, Tally, grade, tally
from rehearsal.grading.row import Check, Row, Status
from rehearsal.words import dice


class Graded(BaseModel):
    row: Row
    checks: list[Check]
    explanations: dict[str, str]  # Why Holdline returned or withheld each answer.

    @property
    def title(self) -> str:
        return self.row.persona.title or self.row.persona.name

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if check.status is Status.FAIL]

    @property
    def summary(self) -> dict[str, Tally]:
        """One status for each kind of check."""
        return {kind: tally(check for check in self.checks if check.kind == kind) for kind in TITLES}

    def to_save(self) -> Row:
        passed = [check.id for check in self.checks if check.status is Status.PASS]
        return self.row.model_copy(update={"passed": passed})


def play(enquiry: Enquiry, persona: Persona, now: datetime, seed: int = 0) -> Row:
    phone = f"+442079460{dice(persona.name).randrange(1000):03}"
    talk = converse(enquiry.brief, persona, phone=phone, now=now, seed=seed)
    return row_of(enquiry, persona, now, talk.truth, talk.transcript, talk.result or {})


def row_of(
    enquiry: Enquiry,
    persona: Persona,
    called_at: datetime,
    truth: Sequence[Said],
    transcript: Sequence[Mapping[str, Any]],
    reported: Mapping[str, Any],
) -> Row:
    return Row.model_validate(
        {
            "persona": persona,
            "called_at": called_at,
            "task": enquiry.task,
            "call_back": enquiry.brief.call_back,
            "probes": [probe_as_json(probe) for probe in enquiry.probes],
            "truth": truth,
            "transcript": transcript,
            "reported": reported,
        }
    )


def assess(row: Row, reader: Reader) -> Graded:
    """The judge gets what a real call would give it, and never the persona or its record."""
    call = parse_call(
        {
            "called_at": row.called_at.isoformat(),
            "probes": row.probes,
            "transcript": [turn.model_dump() for turn in row.transcript],
            "result": row.reported,
        }
    )
    fields = judge_call(call, reader=reader).fields
    checks = grade(row, {name: field.value for name, field in fields.items()})
    return Graded(row=row, checks=checks, explanations={name: f.explanation for name, f in fields.items()})
