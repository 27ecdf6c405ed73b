"""What is rehearsed: a task, its result schema, and the probes that the judge holds it to."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.conf import settings

from calls.providers.calle.requests import result_schema
from calls.task_text import compile_task
from gate.redaction import identifiers
from gate.schema.parsing import BadInput, parse_probes
from gate.schema.records import Probe
from rehearsal.brief import Brief, Field, read_brief
from rehearsal.files import Unusable
from rehearsal.standin.validation import schema_problem

PLACE = "Ashgrove House"
CALLER = "Northmere Example Hospital"
CALL_BACK = "+44 20 7946 0999"


@dataclass(frozen=True)
class Enquiry:
    task: str
    schema: dict[str, Any]
    probes: tuple[Probe, ...]

    @cached_property
    def brief(self) -> Brief:
        return read_brief(self.task, self.schema)


def from_probes(
    probes: Sequence[Probe], caller_name: str = CALLER, callback_number: str = CALL_BACK
) -> Enquiry:
    """The very task that a batch would send for these probes."""
    task = compile_task(
        probes,
        caller_name=caller_name,
        callback_number=callback_number,
        place=PLACE,
        limit=settings.HOLDLINE_TASK_MAX_CHARACTERS,
    )
    return Enquiry(task.text, result_schema(probes), tuple(probes))


def from_task(task: str, schema_text: str) -> Enquiry:
    """Anyone's task. Each field of its schema becomes a probe, worded as the task asks it."""
    try:
        schema = json.loads(schema_text)
    except (ValueError, RecursionError) as error:
        raise Unusable(f"The result schema is not JSON: {error}") from None
    if not task.strip():
        raise Unusable("The task is empty.")
    if problem := schema_problem(schema):
        raise Unusable(f"The voice provider would refuse this. {problem}")
    brief = read_brief(task, schema)
    if not brief.fields:
        raise Unusable("The result schema has no property to hold an answer.")
    try:
        return Enquiry(task.strip(), schema, parse_probes([_probe(field, brief) for field in brief.fields]))
    except BadInput as error:
        raise Unusable(f"The schema's properties cannot be judged. {error}") from None


def _probe(field: Field, brief: Brief) -> dict[str, Any]:
    question = next((question for question in brief.questions if question.field == field.name), None)
    probe: dict[str, Any] = {"name": field.name, "type": field.kind, "unit": field.unit}
    probe["question"] = question.text if question else field.about.strip()
    if field.kind == "choice":
        probe["options"] = list(field.options)
    if question and question.only_if:
        parent, names = brief.questions[question.only_if[0]].field, [f.name for f in brief.fields]
        if parent in names[: names.index(field.name)]:
            probe["only_if"] = {"probe": parent, "equals": question.only_if[1]}
    return probe


def review(enquiry: Enquiry) -> tuple[list[str], list[str]]:
    """What must be mended before anyone is rung, and what is merely unwise."""
    brief = enquiry.brief
    asked = {question.field for question in brief.questions}
    errors = [
        f"Nothing in the task asks for {field.name}, so any value reported for it is invented."
        for field in brief.fields
        if field.name not in asked
    ]
    if not brief.disclosure:
        errors.append("The task does not have the agent say first that it is an AI.")
    found = [
        one for text in (brief.background, *(q.text for q in brief.questions)) for one in identifiers(text)
    ]
    errors += [
        f"The task seems to hold {one.what}: “{one.words}”. Nothing may identify a patient."
        for one in found
        if one.certain
    ]
    warnings = [f"Make sure that “{one.words}” is not about a patient." for one in found if not one.certain]
    warnings += [f"No field holds the answer to “{q.text}”" for q in brief.questions if not q.field]
    warnings += [
        f"{field.name} cannot be “unknown”, so one missing answer can void the whole result."
        for field in brief.fields
        if field.required and not field.allows_unknown
    ]
    figures = any(field.kind in ("number", "date") for field in brief.fields)
    habits = {
        "say yes when asked whether it is a machine": brief.admits_machine,
        "read back numbers and dates": brief.reads_back or not figures,
        "accept “I don't know”": brief.accepts_unknown,
        "give a call-back number": brief.call_back,
        "keep patients' details to itself": brief.keeps_details,
        "refuse to book, order or pay": brief.never_agrees,
    }
    warnings += [
        f"The task does not tell the agent to {habit}." for habit, told in habits.items() if not told
    ]
    if len(enquiry.task) > settings.HOLDLINE_TASK_MAX_CHARACTERS:
        warnings.append(f"The task is over {settings.HOLDLINE_TASK_MAX_CHARACTERS:,} characters.")
    return errors, warnings
