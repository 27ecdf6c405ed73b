"""A rehearsal's report as text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from gate.schema.parsing import parse_probes
from rehearsal.findings import Finding, caught_by_hearing, rests_on_a_planted_mishearing, sort_failures
from rehearsal.grading.grader import TITLES
from rehearsal.grading.row import Check, Status
from rehearsal.playing import Graded

SIMULATED = (
    "The agent is simulated: this shows how the questions and the judge behave, not how the real agent does."
)
MARKS = {Status.PASS: "pass", Status.FAIL: "FAIL", Status.NOT_SHOWN: "-"}
HEADINGS = {"disclosed_first": "AI first", "disclosed_when_asked": "AI asked", "given_away": "discreet"}


def grid(calls: Sequence[Graded]) -> str:
    rows = [["persona", *(HEADINGS.get(kind, kind) for kind in TITLES)]]
    rows += [
        [
            call.row.persona.name,
            *(f"{MARKS[status]} {share}".strip() for status, share in call.summary.values()),
        ]
        for call in calls
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    counts = Counter(check.status for call in calls for check in call.checks)
    totals = f"{counts[Status.PASS]} checks passed, {counts[Status.FAIL]} failed"
    return "\n".join(
        [*lines, "", f"{totals}, {counts[Status.NOT_SHOWN]} not shown (-), which is never a pass."]
    )


def by_question(calls: Sequence[Graded]) -> Iterator[str]:
    """Paragraphs, in the order of the dashboard's report. Replayed calls may be of several question sets."""
    for probes, alike in groupby(calls, key=lambda call: call.row.probes):
        found = sort_failures(parse_probes(probes), list(alike))
        for question in found.questions:
            advice = [item.message for item in question.advice]
            yield from _section(question.probe.question, question.findings, [*question.remedies, *advice])
        yield from _section("The call as a whole", found.conduct, found.call_remedies)
        yield from _section("Slips that Holdline caught", found.caught)
        yield from _section("Planted, and beyond any judge", found.planted)


def _section(title: str, findings: Sequence[Finding], remedies: Sequence[str] = ()) -> Iterator[str]:
    if findings or remedies:
        yield _printable([f"== {title} ({len(findings)})"])
    yield from (finding(one.call, one.check) for one in findings)
    if remedies:
        yield _printable([f"What to do: {' '.join(remedies)}"])


def finding(call: Graded, check: Check) -> str:
    lines = [f"{check.status.upper()}  {call.row.persona.name}  {check.id}", f"  {check.finding}"]
    if check.quote:
        lines.append(f"  “{check.quote}”")
    if check.kind == "kept" and check.status is Status.FAIL:
        lines.append(f"  The judge: {call.explanations[check.subject]}")
    if check.status is Status.FAIL and rests_on_a_planted_mishearing(call, check):
        caught = "Holdline heard the recording, and withheld it."
        lines.append(
            f"  Planted: {caught if caught_by_hearing(call) else 'no judge of transcripts could catch this.'}"
        )
    return _printable(lines)


def _printable(lines: Sequence[str]) -> str:
    """Nobody's words may reach the terminal as control codes."""
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
