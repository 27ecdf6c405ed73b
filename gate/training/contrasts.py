"""Examples from `exchanges/`: short talk in which one remark undoes an answer, and its twin does not.

A line is `QUESTION | their reply // the agent // their reply | ANSWERS`. A first turn that starts "^ " came
before the question. `{a||b}` makes twins: one line with every a, and one with every b. A yes/no answer
is Y, N or U (not firm). Others are marked + (firm), - (ruled out) or ? (not firm), and split by "; ".
An agent's turn that starts "? " is a further question, with a further `| ANSWERS` of its own.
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
        yield from examples_in(line)


def examples_in(line: str) -> Iterator[Example]:
    """As the judge reads a call, each question is given with how they opened and all that came after it."""
    for twin in dict.fromkeys(_TWINS.sub(side, line) for side in (r"\1", r"\2")):
        first, dialogue, *labels = twin.split(" | ")
        turns = [f"? {first}", *dialogue.split(" // ")]
        opening = [f"Staff: {turns.pop(1)[2:]}"] if turns[1].startswith("^ ") else []
        questions = {at: turn[2:] for at, turn in enumerate(turns) if turn.startswith("? ")}
        talk = [
            f"{'Staff' if at % 2 else 'Agent'}: {fluent(questions.get(at, t))}" for at, t in enumerate(turns)
        ]
        for (at, question), answers in zip(questions.items(), labels, strict=True):
            for answer in answers.strip().split("; "):
                claim = hypothesis(question, answer[1:] or "yes")
                yield Example(" ".join(opening + talk[at:]), claim, MARKS[answer[0]])
