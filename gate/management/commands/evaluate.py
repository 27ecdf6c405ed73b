"""`holdline evaluate FILE…`: wrong, kept and accused on labelled calls."""

from argparse import ArgumentParser
from functools import partial
from typing import Any

from gate.judge.evaluation.totals import Evaluation, report
from gate.management.judging import CallFileCommand, reader_or_exit


class Command(CallFileCommand):
    help = "Score the judge on labelled calls, by file and by kind, beside trusting the agent."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--totals", action="store_true", help="leave out the breakdown by kind")

    def handle(self, *args: Any, **options: Any) -> None:
        reader = reader_or_exit()
        evaluations = {path: Evaluation() for path in options["files"]}
        for path, evaluation in evaluations.items():
            self.for_each_call(
                path, partial(evaluation.add, reader=reader, options=self.judge_options(options))
            )
            if not evaluation.calls:
                self.problems += 1
                self.stderr.write(f"{path}: holds no labelled calls.")
        self.stdout.write(f"Reader: {reader.name}")
        for line in report(evaluations, by_kind=not options["totals"]):
            self.stdout.write(line)
        self.fail_if_any_were_bad()
