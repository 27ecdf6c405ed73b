"""Every example as tokens, in batches that each take about as long as the next."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gate.judge.reader.tokens import WINDOW, Tokens, Vocabulary, token_ids
from gate.judge.transcript.remarks import About
from gate.training.contrasts import contrasts
from gate.training.examples import Example, all_examples
from gate.training.plain_answers import plain_answers
from gate.training.tagged import UNKNOWN, Tagged, tagged_examples
from gate.training.variations import variations

BATCH_TOKENS = 560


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
    # Remarks are read twice, and a few with every batch: their head starts from nothing.
    remarks = [
        tagged_item(words, vocabulary) for _ in range(2) for words in tagged_examples(chance, leave_out)
    ]
    remarks.sort(key=lambda item: (len(item.tokens), chance.random()))
    edges = [len(remarks) * at // len(made) for at in range(len(made) + 1)]
    shares = [remarks[start:end] for start, end in pairwise(edges)]
    chance.shuffle(shares)
    return list(map(Batch, made, shares))


def finishing_batches(vocabulary: Vocabulary, seed: int, leave_out: Collection[str]) -> list[Batch]:
    """A short last pass, in which firm answers have their true share. The first leaves the reader timid."""
    chance = random.Random(seed + 1)
    examples = (
        *plain_answers(chance, leave_out),
        *contrasts("[f-z]*.txt"),
        *chance.sample(list(all_examples(chance, leave_out)), 750),
        *chance.sample(list(contrasts("[a-e]*.txt")), 350),
        *chance.sample(list(variations(seed + 1)), 200),
    )
    return [Batch(answers, []) for answers in _shuffled(examples, vocabulary, chance)]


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
