"""Undo what a telephone line and a recogniser do to the order of turns, and to single words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from gate.judge.transcript.exchanges import is_question, opens_a_question
from gate.judge.transcript.polarity import opening
from gate.judge.transcript.speakers import Line
from gate.judge.transcript.words import content, sentences
from gate.schema.records import Turn

# Only where the second piece is no word that could follow the first.
_SPLIT_WORD = re.compile(
    r"\b(thir|four|fif|six|seven|eigh|nine)t? (teen(?:th)?)\b"
    r"|\b(twen|thir|for|fif|six|seven|eigh|nine) (ty)\b"
    r"|\b(no) (t)\b(?![-'])|\b([a-z]{3,}) (ing)\b"
    r"|([$£€]\d{1,2},) (\d{3})\b",
    re.IGNORECASE,
)
SHORTEST_DOUBLE = 3  # Words that say something. People do repeat "No, I'm afraid we don't."
_REST_OF_A_QUESTION = re.compile(r"(?!and\b|so\b)[a-z][^.!?]*\?")


def repaired(lines: Sequence[Line], transcript: Sequence[Turn]) -> list[Line]:
    whole = [replace(line, text=_SPLIT_WORD.sub(_joined, line.text)) for line in lines]
    offsets = [turn.offset_seconds for turn in transcript]
    return _without_doubles(_in_time_order(_with_whole_questions(_with_tails(whole)), offsets))


def _joined(match: re.Match[str]) -> str:
    return "".join(filter(None, match.groups()))


def _may_be_a_tail(text: str) -> bool:
    """A yes or a no starts afresh, but "not at the moment" may well finish "We do"."""
    return text.startswith("not ") or not opening(text)


def _with_tails(lines: list[Line]) -> list[Line]:
    """The agent takes a pause for the end, and the rest of the sentence arrives after its next words.

    Only capitals and stops show this, so nothing moves unless every other sentence has both.
    """
    theirs = [line for line in lines if line.person]
    tails = {
        tail.index: head
        for head, tail in pairwise(theirs)
        if head.text[-1].isalnum() and tail.text[0].islower() and _may_be_a_tail(tail.text)
    }
    heads = {head.index for head in tails.values()}
    begun = all(line.index in tails or not line.text[0].islower() for line in theirs)
    ended = all(line.index in heads or not line.text[-1].isalnum() for line in theirs)
    if not (begun and ended):
        return lines
    placed = []
    for line in lines:
        if line.index in tails:  # What follows its first sentence answers the new question.
            tail, *rest = sentences(line.text)
            placed.append((tails[line.index].index, replace(line, text=tail)))
            line = replace(line, text=" ".join(rest))
        if line.text:
            placed.append((line.index, line))
    return [line for _, line in sorted(placed, key=lambda pair: pair[0])]


def _with_whole_questions(lines: list[Line]) -> list[Line]:
    """Words in the middle of a question cannot answer it. They go before it, and prove nothing."""
    lines = list(lines)
    for start, end in pairwise([at for at, line in enumerate(lines) if line.agent]):
        head, tail = lines[start], lines[end]
        unfinished = head.text[0].isupper() and head.text[-1].isalnum() and is_question(head.text)
        if unfinished and _REST_OF_A_QUESTION.fullmatch(tail.text) and not opens_a_question(tail.text):
            lines[start:end] = *(replace(line, unknown=True) for line in lines[start + 1 : end]), head
    return lines


def _in_time_order(lines: list[Line], offsets: Sequence[float | None]) -> list[Line]:
    """Words that began no later than a question cannot answer it.

    They go back before it, where they may cast doubt. They prove nothing there, as the clock may be at fault.
    """
    question, gaps = None, {}
    for line in lines:
        if line.agent:
            question = line if is_question(line.text) else question
        elif question:
            asked, said = offsets[question.index], offsets[line.index]
            if asked is not None and said is not None:
                gaps[line.index] = question, said - asked
    # Where most replies share the agent's second, the clock times exchanges and not turns.
    replies = [(offsets[a.index], offsets[b.index]) for a, b in pairwise(lines) if a.agent and not b.agent]
    waits = [said - spoke for spoke, said in replies if spoke is not None and said is not None]
    ticks = sum(wait > 0 for wait in waits) >= waits.count(0)
    early: dict[int, list[Line]] = {}
    for line in lines:
        if line.index in gaps:
            question, gap = gaps[line.index]
            if gap < 0 or (gap == 0 and ticks):
                early.setdefault(question.index, []).append(line)
    moved = {line.index for group in early.values() for line in group}
    ordered: list[Line] = []
    for line in lines:
        for before in early.get(line.index, ()):
            doubled = any(before.text == other.text for other in ordered[-3:] if not other.agent)
            if not doubled:  # Beside its twin, it would be quoted twice.
                ordered.append(replace(before, unknown=True))
        if line.index not in moved:
            ordered.append(line)
    return ordered


def _without_doubles(lines: list[Line]) -> list[Line]:
    """A whole reply that comes again, under a question that it does not touch on, proves nothing there."""
    kept = list(lines)
    for before, at in pairwise([at for at, line in enumerate(lines) if line.person]):
        text, asked = lines[at].text, " ".join(line.text for line in lines[before:at] if line.agent)
        doubled = text == lines[before].text and len(content(text)) >= SHORTEST_DOUBLE
        if doubled and is_question(asked) and not content(text) & content(asked):
            kept[at] = replace(lines[at], unknown=True)
    return kept
