"""Wrong and kept for a range of thresholds: `python -m gate.training.thresholds`.

It reads the authors whom training leaves out, and runs in the product's own environment.
"""

from functools import cache
from unittest.mock import patch

from gate.judge import about_the_call, fields
from gate.judge.checks import Trust
from gate.judge.evaluation.totals import Evaluation, report
from gate.judge.reader.model_reader import ModelReader
from gate.judge.transcript.remarks import About
from gate.training.examples import LEFT_OUT, labelled_calls

THRESHOLDS = (0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98)


def main() -> None:
    reader, evaluations = ModelReader(), {}
    with (
        patch.object(reader, "_read", cache(reader._read)),
        patch.object(reader, "_tags", cache(reader._tags)),
    ):
        for author in LEFT_OUT:
            for needed in THRESHOLDS:
                evaluation = evaluations[f"{author} at {needed}"] = Evaluation()
                with (
                    patch.dict(fields.TO_VERIFY, dict.fromkeys(Trust, needed)),
                    patch.object(fields, "TO_VERIFY_UNAIDED", needed),
                    patch.dict(about_the_call.TO_HEAR, {About.DO_NOT_CALL: needed}),
                ):
                    for data in labelled_calls(f"{author}.jsonl"):
                        evaluation.add(data, reader)
    print(*report(evaluations, by_kind=False), sep="\n")


if __name__ == "__main__":
    main()
