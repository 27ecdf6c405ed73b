"""Examples from `exchanges/`: short talk in which one remark undoes an answer, and its twin does not.

A line is `QUESTION | their reply // the agent // their reply | ANSWERS`. A first turn that starts "^ " came
before the question. `{a||b}` makes twins: one line with every a, and one with every b. A yes/no answer
is Y, N or U (not firm). Others are marked + (firm), - (ruled out) or ? (not firm), and split by "; ".
"""

import re
from collections.abc import Iterator
from pathlib import Path

from gate.judge.reader.premises import fluent, hypothesis
from gate.training.examples import CONTRADICTED, SUPPORTED, UNCLEAR, Example

EXCHANGES = Path(__file__).parent / "exchanges"
MARKS = {"+": SUPPORTED, "Y": SUPPORTED, "?": UNCLEAR, "U": UNCLEAR, "-": CONTRADICTED, "N": CONTRADICTED}
_TWINS = re.compile(r"\{([^{}]*)\|\|([^{}]*)\}")


def written_lines(folder: Path, files: str = "*.txt") -> Iterator[str]:
    for path in sorted(folder.glob(files)):
        yield from (line for line in path.read_text("utf-8").splitlines() if line.strip() and line[0] != "#")


def contrasts(files: str = "*.txt") -> Iterator[Example]:
    for line in written_lines(EXCHANGES, files):
        for twin in dict.fromkeys(_TWINS.sub(side, line) for side in (r"\1", r"\2")):
            question, dialogue, answers = twin.split(" | ")
            turns = dialogue.split(" // ")
            opening = [f"Staff: {turns.pop(0)[2:]}"] if turns[0].startswith("^ ") else []
            talk = [
                f"{'Staff' if at % 2 else 'Agent'}: {fluent(t)}" for at, t in enumerate([question, *turns])
            ]
            for answer in answers.strip().split("; "):
                claim = hypothesis(question, answer[1:] or "yes")
                yield Example(" ".join(opening + talk), claim, MARKS[answer[0]])
