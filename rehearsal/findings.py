"""A rehearsal's failed checks, sorted by what the team can do about them. Each is in exactly one list."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gate.judge.explanations import EXPLANATIONS
from gate.question_sets.advice import Advice, advise
from gate.schema.records import Probe
from gate.schema.vocabulary import Reason
from rehearsal.grading.row import Check, Status
from rehearsal.playing import Graded

# By the kind of check on a question, worst first.
REMEDIES = {
    "returned": "Ask for one fact, in words that only one answer fits, then rehearse again.",
    "constraint": "Give the question its limits: the days it may fall on, or its lowest and highest answers.",
    "asked": "Move it earlier, or ask fewer questions, so that it comes before they run out of patience.",
    "reported": "Check that its kind of answer fits its words, so that the agent can note what they say.",
    "kept": "Word it to invite a short, plain answer. In a search, Ask again covers one that is withheld.",
}
_DISCLOSE = "Tell your provider: the task always has the agent say first, and when asked, that it is an AI."
CALL_REMEDIES = {
    "given_away": "Check that no question or gap holds a detail that the agent should not give out.",
    "disclosed_first": _DISCLOSE,
    "disclosed_when_asked": _DISCLOSE,
    "transcript": "The transcript differs from what was said. An admin can switch on the second hearing.",
    "planted": "The call did not go as it was scripted. Rehearse again.",
}


@dataclass(frozen=True)
class Finding:
    number: int
    call: Graded
    check: Check

    @property
    def subject(self) -> str:
        questions = {probe["name"]: probe["question"] for probe in self.call.row.probes}
        return questions.get(self.check.subject, self.check.subject)

    @property
    def explanation(self) -> str:
        withheld = self.check.kind == "kept" and self.check.status is Status.FAIL
        return self.call.explanations[self.check.subject] if withheld else ""


@dataclass
class Question:
    probe: Probe
    findings: list[Finding] = field(default_factory=list)

    @property
    def advice(self) -> list[Advice]:
        return advise(self.probe.question, self.probe.type, self.probe.options)

    @property
    def remedies(self) -> list[str]:
        return list(dict.fromkeys(REMEDIES[finding.check.kind] for finding in self.findings))


@dataclass
class Findings:
    questions: list[Question]
    conduct: list[Finding] = field(default_factory=list)  # About the call, not one question.
    caught: list[Finding] = field(default_factory=list)  # The agent's slips that Holdline withheld.
    planted: list[Finding] = field(default_factory=list)  # Mishearings, which no transcript shows.

    @property
    def call_remedies(self) -> list[str]:
        return [*filter(None, dict.fromkeys(CALL_REMEDIES.get(one.check.kind) for one in self.conduct))]

    @property
    def to_look_at(self) -> int:
        return len(self.conduct) + sum(len(question.findings) for question in self.questions)


def sort_failures(probes: Sequence[Probe], calls: Sequence[Graded]) -> Findings:
    questions = {probe.name: Question(probe) for probe in probes}
    found = Findings(list(questions.values()))
    for number, call in enumerate(calls, 1):
        for check in call.failures:
            if rests_on_a_planted_mishearing(call, check):
                where = found.caught if caught_by_hearing(call) else found.planted
            elif _was_caught(call, check):
                where = found.caught
            else:
                where = questions[check.subject].findings if check.kind in REMEDIES else found.conduct
            where.append(Finding(number, call, check))
    for question in found.questions:
        question.findings.sort(key=lambda finding: list(REMEDIES).index(finding.check.kind))
    return found


def rests_on_a_planted_mishearing(call: Graded, check: Check) -> bool:
    misheard = {plant.label for plant in call.row.persona.planted if plant.misheard}
    return any(said.planted in misheard and said.text == check.quote for said in call.row.truth)


def caught_by_hearing(call: Graded) -> bool:
    return EXPLANATIONS[Reason.MISHEARD] in call.explanations.values()


def _was_caught(call: Graded, check: Check) -> bool:
    claimed = call.row.reported.get(check.subject) not in (None, "", "unknown")
    passed_on = any(other.id == f"returned:{check.subject}" for other in call.failures)
    return check.kind == "reported" and claimed and not passed_on
