"""Judge one call: every field, what became of the call, and nothing unredacted on the way out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from gate.judge import leftovers
from gate.judge.about_the_call import Hearing
from gate.judge.checks import stated_condition
from gate.judge.claims import Claim, read_claim
from gate.judge.explanations import EXPLANATIONS
from gate.judge.fields import Finding, judge_field
from gate.judge.locating.outline import Outline
from gate.judge.reader.reading import Reader, load_reader
from gate.judge.transcript import speakers
from gate.judge.transcript.cues import FAREWELL
from gate.judge.transcript.exchanges import cut
from gate.judge.transcript.repairs import repaired
from gate.judge.transcript.speakers import Line
from gate.schema.records import CallRecord, CallResult, FieldResult, Options, Probe, Value
from gate.schema.vocabulary import RETURNED, ProbeType, Reason, Verdict

RULES_VERSION = "7"
STRICT = Options()
_OPEN = (Verdict.NEVER_ASKED, Verdict.UNATTRIBUTED)
_NOT_APPLICABLE = Finding(Verdict.NEVER_ASKED, Reason.NOT_APPLICABLE)


def judge_call(
    call: CallRecord, options: Options = STRICT, reader: Reader | None = None, *, quoted: bool = True
) -> CallResult:
    """Without `quoted`, it gives verdicts but no speech or free text, so nothing needs redacting."""
    reader = reader or load_reader()
    hearing = Hearing(call.transcript, reader)
    lines, wrong_place = hearing.lines, hearing.wrong_place_until
    outline = Outline(call.probes, cut(repaired(lines, call.transcript)))
    claims = {probe.name: read_claim(probe, call.result.get(probe.name)) for probe in call.probes}

    findings: dict[str, Finding] = {}
    for probe in call.probes:
        if not call.transcript:
            findings[probe.name] = Finding(Verdict.NO_TRANSCRIPT, Reason.NO_TRANSCRIPT)
        elif _applies(probe, findings, claims):
            findings[probe.name] = judge_field(probe, claims[probe.name], call, outline, reader)
        else:
            findings[probe.name] = _NOT_APPLICABLE
        findings[probe.name] = _at_the_right_place(findings[probe.name], wrong_place)
    for name, finding in _leftovers(call, options, outline, findings, claims, reader).items():
        findings[name] = _at_the_right_place(finding, wrong_place)
    for probe in call.probes:
        if not _applies(probe, findings, claims):
            findings[probe.name] = _NOT_APPLICABLE

    texts, redact = _redacted(call) if quoted else ([""] * len(call.transcript), lambda *_, **__: "")
    fields = {p.name: _result(p, findings[p.name], claims[p.name], texts, redact) for p in call.probes}
    for name, field in fields.items():
        if hearing.by_assistant(field.answered_turns):
            fields[name] = replace(field, by_assistant=True)
    reached = hearing.reached(answered=any(field.returned for field in fields.values()))
    call_back_at = hearing.call_back_at(call)
    return CallResult(
        id=call.id,
        fields=fields,
        turns=tuple(replace(turn, text=text) for turn, text in zip(call.transcript, texts, strict=True)),
        version=f"{RULES_VERSION}+{reader.name}",
        reached=reached,
        answered_by=hearing.answered_by(reached),
        call_back_at=call_back_at,
        ask_for=_to_ask_for(hearing, texts) if call_back_at and quoted else "",
        disclosed_ai=speakers.disclosed_ai(lines),
        do_not_call_turn=hearing.do_not_call_turn,
        unclaimed_questions=tuple(
            _quote(e.agent, texts) or "" for e in leftovers.unclaimed(outline, findings)
        ),
    )


def our_words(call: CallRecord) -> list[str]:
    """What redaction leaves alone."""
    from gate import redaction  # Not at the top: training has no need of its packages.

    asked = [text for probe in call.probes for text in (probe.question, *probe.options)]
    # A call saved by another tool may have questions that nobody checked.
    return [*call.ours, *(text for text in asked if not any(i.certain for i in redaction.identifiers(text)))]


def _redacted(call: CallRecord) -> tuple[list[str], Callable[..., str]]:
    """The call's turns, and what redacts an answer in their light."""
    from gate import redaction

    ours = our_words(call)
    texts = redaction.redact_turns([(turn.speaker, turn.text) for turn in call.transcript], ours=ours)
    said = [turn.text for turn in call.transcript]
    return texts, partial(redaction.redacted_answer, ours=ours, said=said, left=texts)


def _to_ask_for(hearing: Hearing, texts: Sequence[str]) -> str:
    """It may be named in their turn before the one that gives the time, or in any after it."""
    from gate.redaction.staff import to_ask_for

    theirs = sorted({line.index for line in hearing.lines if line.person})
    first = max(
        (at for at in theirs[1:] if at < (hearing.call_back_turn or 0)), default=hearing.call_back_turn
    )
    return to_ask_for([(texts[at - 1] if at else "", texts[at]) for at in theirs if at >= (first or 0)])


def _applies(probe: Probe, findings: dict[str, Finding], claims: dict[str, Claim]) -> bool:
    """Only a proven other answer rules a question out; after an unproven one it stands on its own merits."""
    if probe.only_if is None or (parent := findings.get(probe.only_if.probe)) is None:
        return True
    if parent.reason is Reason.NOT_APPLICABLE:
        return False
    return parent.verdict not in RETURNED or claims[probe.only_if.probe].value == probe.only_if.equals


def _at_the_right_place(finding: Finding, wrong_until: int) -> Finding:
    replies = finding.passage.replies if finding.passage else []
    if replies and replies[-1].index <= wrong_until and finding.verdict not in _OPEN:
        return replace(finding, verdict=Verdict.ASKED_BUT_UNCLEAR, reason=Reason.WRONG_PLACE)
    return finding


def _leftovers(
    call: CallRecord,
    options: Options,
    outline: Outline,
    findings: dict[str, Finding],
    claims: dict[str, Claim],
    reader: Reader,
) -> dict[str, Finding]:
    left = [
        p
        for p in call.probes
        if findings[p.name].verdict in _OPEN and findings[p.name] is not _NOT_APPLICABLE
    ]
    questions = leftovers.unclaimed(outline, findings)
    found: dict[str, Finding] = {}
    for probe in left:
        claim, finding = claims[probe.name], None
        if claim.value is None or probe.about:  # Only a question that names it can say whose an answer is.
            continue
        if options.allow_elimination and len(left) == len(questions) == 1:
            finding = leftovers.by_elimination(probe, claim, questions[0], call, outline, reader)
        if finding is None and (passage := leftovers.volunteered(probe, claim, call, outline)):
            if options.accept_volunteered:
                finding = leftovers.accept(passage, claim, call, reader)
            if finding is None and findings[probe.name].verdict is Verdict.NEVER_ASKED:
                finding = Finding(Verdict.NEVER_ASKED, Reason.VOLUNTEERED, passage)
        if finding:
            found[probe.name] = finding
    return found


def _result(
    probe: Probe, finding: Finding, claim: Claim, texts: Sequence[str], redact: Callable[..., str]
) -> FieldResult:
    def safe(value: Value | None) -> Value | None:
        typed = probe.type is not ProbeType.TEXT and claim.value is not None
        free = isinstance(value, str) and not typed and not probe.contact_details
        return redact(value, question=probe.question) if free else value

    result = FieldResult(
        finding.verdict,
        finding.reason,
        EXPLANATIONS[finding.reason],
        value=safe(claim.value) if finding.verdict in RETURNED else None,
        claimed=safe(claim.reported),
    )
    if (passage := finding.passage) is None:
        return result
    asked = passage.anchor.agent
    replies = passage.replies or [line for exchange in passage.thread for line in exchange.replies]
    replies = [line for _, line in sorted({line.index: line for line in (*replies, *finding.also)}.items())]
    if len(replies) > 1 and FAREWELL.fullmatch(texts[replies[-1].index]):
        replies.pop()
    spoken = [texts[line.index] for line in passage.replies]
    return replace(
        result,
        asked=_quote(asked, texts),
        answered=_quote(replies, texts),
        asked_turns=tuple(line.index for line in asked),
        answered_turns=tuple(line.index for line in replies),
        condition=stated_condition(spoken),
    )


def _quote(lines: Sequence[Line], texts: Sequence[str]) -> str | None:
    """Whole turns, already redacted in the light of their neighbours. An ellipsis marks turns left out."""
    parts = [
        ("… " if before and line.index > before.index + 1 else "") + texts[line.index].strip()
        for before, line in zip([None, *lines], lines, strict=False)
    ]
    return " ".join(parts) or None
