"""Wrong and kept for a range of thresholds, author by author: `python -m gate.training.thresholds`.

It reads the training calls that were held back, and runs in the product's own environment.
"""

from collections import defaultdict
from unittest.mock import patch

from gate.judge import Reader, fields, load_reader
from gate.judge.checks import Trust
from gate.judge.evaluation.totals import Evaluation
from gate.judge.locating.passages import Passage
from gate.judge.reader.premises import premise
from gate.judge.reader.reading import Reading
from gate.training.examples import held_back, labelled_calls

SETTINGS = ((0.5, 0.5, 0.5), (0.5, 0.8, 0.9), (0.7, 0.9, 0.98), (0.7, 0.95, 0.99), (0.9, 0.99, 0.999))


class Remembering:
    """Reads each passage once, however many thresholds are tried."""

    def __init__(self, reader: Reader) -> None:
        self.name, self._reader = reader.name, reader
        self._readings: dict[tuple[str, str, str], Reading] = {}

    def read(self, passage: Passage, answer: str) -> Reading:
        key = premise(passage), passage.question, answer
        if key not in self._readings:
            self._readings[key] = self._reader.read(passage, answer)
        return self._readings[key]


def main() -> None:
    reader = Remembering(load_reader())
    calls = [data for data in labelled_calls() if held_back(data.get("pair", data["id"]))]
    for setting in sorted({*SETTINGS, tuple(fields.TO_VERIFY.values())}):
        by_author: dict[str, Evaluation] = defaultdict(Evaluation)
        with patch.dict(fields.TO_VERIFY, zip(Trust, setting, strict=True)):
            for data in calls:
                for author in ("all", data["id"].rpartition("-")[0]):
                    by_author[author].add(data, reader)
        print("plain {}, open {}, doubtful {}".format(*setting))
        for author, evaluation in by_author.items():
            print(f"  {author:8} wrong {evaluation.total.wrong!s:26} kept {evaluation.total.kept}")


if __name__ == "__main__":
    main()
