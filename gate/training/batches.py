"""Every example as tokens, in batches that each take about as long as the next."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gate.judge.reader.tokens import WINDOW, Tokens, Vocabulary, token_ids
from gate.judge.transcript.remarks import About
from gate.training.contrasts import contrasts
from gate.training.examples import Example, all_examples, examples_of, labelled_calls
from gate.training.plain_answers import plain_answers
from gate.training.tagged import UNKNOWN, Tagged, tagged_examples
from gate.training.twins import twins
from gate.training.variations import variations

BATCH_TOKENS = 560
LEAST_REVISED_FOR = 1500  # A short lesson has as much revision as one of this many examples.
TWINS = "twins"  # In a lesson, in place of a file's name.


@dataclass(frozen=True)
class Item:
    tokens: Tokens
    label: int | None = None
    tags: tuple[tuple[int, ...], ...] = ()  # For each token, where there is no label.


@dataclass(frozen=True)
class Batch:
    answers: list[Item]
    remarks: list[Item]


def batches(vocabulary: Vocabulary, seed: int, leave_out: Collection[str]) -> list[Batch]:
    chance = random.Random(seed)
    examples = (*all_examples(chance, leave_out), *variations(seed), *contrasts("[a-e]*.txt"))
    made = _shuffled(examples, vocabulary, chance)
    # Remarks are read twice, as their head starts from nothing.
    remarks = [words for _ in range(2) for words in tagged_examples(chance, leave_out)]
    return _with_remarks(made, remarks, vocabulary, chance)


def finishing_batches(vocabulary: Vocabulary, seed: int, leave_out: Collection[str]) -> list[Batch]:
    """A short second pass, in which firm answers have their true share. The first leaves the reader timid."""
    chance = random.Random(seed + 1)
    examples = (
        *plain_answers(chance, leave_out),
        *contrasts("f.txt"),
        *chance.sample(list(all_examples(chance, leave_out)), 750),
        *chance.sample(list(contrasts("[a-e]*.txt")), 350),
        *chance.sample(list(variations(seed + 1)), 200),
    )
    return [Batch(answers, []) for answers in _shuffled(examples, vocabulary, chance)]


def lesson_batches(
    vocabulary: Vocabulary, seed: int, leave_out: Collection[str], files: Collection[str]
) -> list[Batch]:
    """All of these files, among enough of the others that nothing is forgotten."""
    chance = random.Random(f"{seed} {sorted(files)}")
    new: list[Example] = []
    for name in files:
        new += twins(leave_out) if name == TWINS else contrasts(f"{name}.txt")
        new += (
            one
            for data in labelled_calls(f"{name}.jsonl", leave_out)
            for one in examples_of(data, data["truth"])
        )
    known, revised = set(new), []
    for others, share in (
        (all_examples(chance, leave_out), 0.16),
        (contrasts("[a-f]*.txt"), 0.16),
        (contrasts("[g-z]*.txt"), 0.06),
        (plain_answers(chance, leave_out), 0.06),
        (variations(seed + len(new)), 0.03),
    ):
        old = [one for one in others if one not in known]
        revised += chance.sample(old, min(len(old), round(share * max(len(new), LEAST_REVISED_FOR))))
    remarks = list(tagged_examples(chance, leave_out))
    remarks = chance.sample(remarks, min(len(remarks), len(new) // 5))
    return _with_remarks(_shuffled((*new, *revised), vocabulary, chance), remarks, vocabulary, chance)


def _with_remarks(
    answers: Sequence[list[Item]], tagged: Iterable[Tagged], vocabulary: Vocabulary, chance: random.Random
) -> list[Batch]:
    remarks = [tagged_item(words, vocabulary) for words in tagged]
    remarks.sort(key=lambda item: (len(item.tokens), chance.random()))
    edges = [len(remarks) * at // len(answers) for at in range(len(answers) + 1)]
    shares = [remarks[start:end] for start, end in pairwise(edges)]
    chance.shuffle(shares)
    return list(map(Batch, answers, shares))


def _shuffled(examples: Iterable[Example], vocabulary: Vocabulary, chance: random.Random) -> list[list[Item]]:
    answers = [
        Item(token_ids(vocabulary.encode(one.premise), vocabulary.encode(one.hypothesis)), one.label)
        for one in examples
    ]
    made = list(_of_like_length(answers, chance))
    chance.shuffle(made)
    return made


def tagged_item(words: Tagged, vocabulary: Vocabulary) -> Item:
    pieces = [(token, tags) for word, tags in words for token in vocabulary.word(word)]
    edge = (UNKNOWN,) * len(About)
    return Item(token_ids([token for token, _ in pieces]), tags=(edge, *(tags for _, tags in pieces), edge))


def _of_like_length(items: Sequence[Item], chance: random.Random) -> Iterator[list[Item]]:
    fitting = [item for item in dict.fromkeys(items) if len(item.tokens) <= WINDOW + 40]
    batch: list[Item] = []
    for item in sorted(fitting, key=lambda item: (len(item.tokens), chance.random())):
        if (len(batch) + 0.5) * len(item.tokens) > BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(item)
    yield batch
