"""Print leaks and losses for files of labelled turns: python -m tests.gate.redaction.score FILE..."""

import argparse
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import numpy as np

from gate.redaction import redact_turns
from gate.redaction.model import features, tagger
from gate.redaction.spans import Kind
from gate.redaction.speech import Speech
from gate.redaction.streams import redact_lines

HERE = Path(__file__).parent
MARKERS = re.compile(rf"\[(?:{'|'.join(Kind)})\]")
TITLES = {"mr", "mrs", "ms", "miss", "mister", "missus"}
HARMLESS = TITLES | {"the", "of", "and", "at", "a", "is", "in", "s", "it", "then", "um", "uh", "er", "erm"}


class FindsNobody:
    def chances(self, text, before=""):
        return np.eye(len(features.Tag))[[features.Tag.OTHER] * Speech(text).size]


def rules_alone():
    """With no help from the model, and so quick enough for thousands of lines."""
    return mock.patch.object(tagger, "load_tagger", lambda **_: FindsNobody())


def pieces(text):
    return re.findall(r"[^\W_]+", text.casefold())


def leaks(secret, before, after):
    """A secret leaks if it survives whole, or if any one of its own words is left."""
    after = MARKERS.sub("\n", after)
    whole = re.compile(rf"(?<!\w){re.escape(secret)}(?!\w)", 0 if secret in before else re.IGNORECASE)
    outside, left = Counter(pieces(whole.sub(" ", before))), Counter(pieces(after))
    return bool(whole.search(after)) or any(left[w] > outside[w] for w in pieces(secret) if w not in HARMLESS)


@dataclass(frozen=True)
class Case:
    turns: list[str]
    secret: list[str]
    keep: list[str]
    kind: str = ""
    unscored: int = 0
    """How many of the first turns are only there to lead in."""


@dataclass
class Score:
    """Counted in cases, however many of a case's secrets or answers went wrong."""

    cases: int = 0
    with_secret: int = 0
    leaked: list = field(default_factory=list)
    lost: list = field(default_factory=list)

    @property
    def leak_rate(self):
        return len(self.leaked) / max(self.with_secret, 1)

    @property
    def loss_rate(self):
        return len(self.lost) / self.cases


def _text_of(turn):
    return turn if isinstance(turn, str) else turn["text"] if isinstance(turn, dict) else turn[1]


def _case(line):
    if "turns" in line:
        return Case([_text_of(turn) for turn in line["turns"]], line["remove"], line["keep"], line["kind"])
    before = [line["before"]] if line.get("before") else []
    return Case([*before, line["text"]], line["secret"], line["keep"], line["kind"], len(before))


def _example(line):
    """What is in {braces} must go, and every other word must stay."""
    between = [part.strip(" ,.|") for part in re.split(r"\{.*?\}| \| ", line)]
    keep = [re.sub(r"^(?:the|of) | ?\b(?:the|old)$", "", part) for part in between if pieces(part)]
    return Case(re.sub(r"[{}]", "", line).split(" | "), re.findall(r"\{(.*?)\}", line), keep)


def load(path):
    path = HERE / path
    lines = [line for line in path.read_text("utf-8-sig").splitlines() if line.strip() and line[0] != "#"]
    return [_example(line) if path.suffix == ".txt" else _case(json.loads(line)) for line in lines]


def score(cases, as_lines=False):
    """Score each case as a call of its own, or all of them run together as the command would see them."""
    lines = iter(redact_lines([text for case in cases for text in case.turns]) if as_lines else ())
    result = Score(len(cases), sum(bool(case.secret) for case in cases))
    for case in cases:
        turns = (
            [next(lines) for _ in case.turns] if as_lines else redact_turns([("user", t) for t in case.turns])
        )
        before, after = ("\n".join(texts[case.unscored :]) for texts in (case.turns, turns))
        if left := [text for text in case.secret if leaks(text, before, after)]:
            result.leaked.append((left, " | ".join(turns)))
        if gone := [text for text in case.keep if text not in after]:
            result.lost.append((gone, " | ".join(turns)))
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--as-lines", action="store_true", help="run the cases together, as the command does")
    parser.add_argument("--show", action="store_true", help="print each fault")
    options = parser.parse_args()
    for path in options.files:
        result = score(load(path.resolve()), options.as_lines)
        print(f"{path.name}: {result.cases} cases")
        for name, faults, total in (
            ("leak", result.leaked, result.with_secret),
            ("lose an answer", result.lost, result.cases),
        ):
            print(f"  {name}: {len(faults)} of {total} ({len(faults) / max(total, 1):.1%})")
            for texts, after in faults if options.show else ():
                print(f"    {texts} in {after!r}")


if __name__ == "__main__":
    main()
