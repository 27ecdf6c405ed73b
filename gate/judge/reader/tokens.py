"""Words as the model's tokens, and a long call as windows that it can take."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

START, SEPARATOR = 1, 2
WINDOW = 360
OVERLAP = 30
HYPOTHESIS_TOKENS = 110

Tokens = tuple[int, ...]


class Vocabulary:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self.word = lru_cache(maxsize=20_000)(self._pieces)

    def encode(self, text: str) -> Tokens:
        return tuple(token for word in text.split() for token in self.word(word))

    def _pieces(self, word: str) -> Tokens:
        """Brackets become round, so that nobody can speak one of the model's own markers."""
        plain = word.encode(errors="replace").decode().replace("[", "(").replace("]", ")")
        return tuple(self._tokenizer.encode(plain, add_special_tokens=False).ids)


def token_ids(*parts: Sequence[int]) -> Tokens:
    return START, *(token for part in parts for token in (*part, SEPARATOR))


def windows(whole: Tokens, answer: Tokens, claim: Tokens) -> Iterator[Tokens]:
    """Every token of `whole` is read. After the first window, each stretch follows the `answer` again."""
    claim, answer = _both_ends(claim, HYPOTHESIS_TOKENS), _both_ends(answer, WINDOW // 3)
    yield token_ids(whole[:WINDOW], claim)
    room = WINDOW - len(answer)
    for start in range(WINDOW, len(whole), room - OVERLAP):
        yield token_ids(answer + whole[start - OVERLAP :][:room], claim)


def _both_ends(tokens: Tokens, room: int) -> Tokens:
    """What does not fit loses its middle: the question is at the start, and the last word counts."""
    return tokens if len(tokens) <= room else tokens[: room // 3] + tokens[room // 3 - room :]
