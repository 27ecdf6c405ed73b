"""Score the judge against labelled calls. Only totals come out, so that a sealed file stays unread."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from gate.judge.calls import STRICT, judge_call
from gate.judge.claims import read_claim
from gate.judge.evaluation.scoring import TRUTHS, Share, Tally
from gate.judge.reader.reading import Reader
from gate.schema.parsing import BadInput, parse_call, storable
from gate.schema.records import Options


@dataclass
class Evaluation:
    calls: int = 0
    total: Tally = field(default_factory=Tally)
    by_kind: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    requests: Counter[tuple[bool, bool]] = field(default_factory=Counter)  # By (made, heard).

    def blocked(self, *, asked: bool) -> Share:
        """Of the calls on which they did, or did not, ask never to be rung."""
        return Share(self.requests[asked, True], self.requests[asked, True] + self.requests[asked, False])

    def add(self, data: object, reader: Reader, options: Options = STRICT) -> None:
        call = parse_call(data)
        labels = data if isinstance(data, Mapping) else {}
        truth, kinds = labels.get("truth"), labels.get("kind") or {}
        if not isinstance(truth, Mapping) or not isinstance(kinds, Mapping):
            raise BadInput(
                'A labelled call needs "truth" (and may have "kind"), each an object by probe name.'
            )
        labelled = [probe for probe in call.probes if probe.name in truth]
        if not labelled or len(labelled) < len(truth):
            raise BadInput('"truth" must label at least one of the call\'s probes, and nothing else.')
        for probe in labelled:
            if truth[probe.name] not in TRUTHS:
                raise BadInput(f'The "truth" of "{probe.name}" must be one of {", ".join(TRUTHS)}.')
        result = judge_call(call, options, reader, quoted=False)
        self.calls += 1
        if isinstance(asked := labels.get("do_not_call"), bool):
            self.requests[asked, result.do_not_call_turn is not None] += 1
        for probe in labelled:
            reported = read_claim(probe, call.result.get(probe.name)).value is not None
            for tally in (self.total, self.by_kind[storable(str(kinds.get(probe.name) or "(none)"))[:40]]):
                tally.add(truth[probe.name], result.fields[probe.name], reported=reported)


def report(evaluations: Mapping[str, Evaluation], *, by_kind: bool = True) -> Iterator[str]:
    rows = [("", "fields", "wrong", "kept", "accused", "saved", "lost", "trusting the agent: wrong", "kept")]
    for name, evaluation in evaluations.items():
        kinds = sorted(evaluation.by_kind.items()) if by_kind else []
        for label, tally in [(name, evaluation.total), *((f"  {kind}", tally) for kind, tally in kinds)]:
            if tally.fields:
                figures = (tally.fields, tally.wrong, tally.kept, tally.accused, tally.saved, tally.lost)
                trusted = (
                    tally.wrong_if_trusted,
                    f"{tally.kept_if_trusted.rate:.0%}" if tally.established else "-",
                )
                rows.append((label, *map(str, (*figures, *trusted))))  # type: ignore[arg-type]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
    for name, evaluation in evaluations.items():
        if evaluation.requests:
            heard, mistaken = evaluation.blocked(asked=True), evaluation.blocked(asked=False)
            yield f"{name}: requests not to be rung: heard {heard}; other calls taken for one {mistaken}"
    yield ""
    yield "wrong: of the answers returned, those not established. kept: of the established, those returned."
    yield "accused: of the established, those judged never asked or contradicted. In brackets: 95% interval."
    yield "saved: unproven answers stopped. lost: real answers withheld."
