"""Write a call out for the reading model. Training and judging share these words exactly."""

import re
from collections.abc import Sequence

from gate.judge.locating.passages import Passage
from gate.judge.transcript.exchanges import Exchange
from gate.judge.transcript.speakers import Line

_HESITATION = re.compile(r"(?<![\w-])(?:u+h+|u+m+|e+r+m+)(?![\w-]|,? (?:huh|hum|uh)\b),? ?", re.IGNORECASE)
_STUTTER = re.compile(r"\b([a-z']+(?: [a-z']+)?)(?:,? \1\b(?!'))+", re.IGNORECASE)
_KEEP_REPEATS = re.compile(
    r"\w|oh|zero|one|two|three|four|five|six|seven|eight|nine|\w+ty|\w+teen|ten|uh|mm", re.I
)
AGENT_WORDS = 45
"""From the question on, only the agent's turns are shortened: they prove nothing."""
AGENT_WORDS_ELSEWHERE = 18
OPENING_WORDS = 50


def premise(passage: Passage) -> str:
    """How they opened the call, the question, and all that they said from then on."""
    thread = {exchange.position for exchange in passage.thread}
    opening = [word for line in passage.opening for word in fluent(line.text).split()]
    del opening[OPENING_WORDS // 2 : -OPENING_WORDS // 2]
    parts = [_turn("Staff", " ".join(opening))]
    exchanges = passage.exchanges
    while exchanges[-1] is not passage.anchor and not exchanges[-1].heard:
        exchanges.pop()
    for exchange in (*filter(None, [passage.lead_in]), *exchanges):
        parts += _exchange(exchange, in_full=exchange.position in thread or exchange.recap)
    return " ".join(filter(None, parts))


def hypothesis(question: str, answer: str) -> str:
    return f'The answer to "{fluent(question)}" is {answer.rstrip(".")}.'


def script(lines: Sequence[Line]) -> list[tuple[str, int | None]]:
    """The whole call word by word, each with its turn if the other end spoke it."""
    written: list[tuple[str, int | None]] = []
    for line in lines:
        if line.agent:
            written += [(word, None) for word in _turn("Agent", line.text, AGENT_WORDS_ELSEWHERE).split()]
        else:
            written += [("Staff:", None), *((word, line.index) for word in line.text.split())]
    return written


def fluent(text: str) -> str:
    """Speech without hesitations and stutters. Repeated letters and figures stay, as they may be meant."""

    def once(match: re.Match[str]) -> str:
        return (
            match[0] if any(_KEEP_REPEATS.fullmatch(w) and w != "I" for w in match[1].split()) else match[1]
        )

    return _STUTTER.sub(once, _HESITATION.sub("", text)).strip() or text


def _exchange(exchange: Exchange, *, in_full: bool) -> list[str]:
    agent = _turn("Agent", fluent(exchange.said), AGENT_WORDS if in_full else AGENT_WORDS_ELSEWHERE)
    return [agent, _turn("Staff", " ".join(fluent(line.text) for line in exchange.heard))]


def _turn(speaker: str, text: str, last_words: int = 0) -> str:
    return " ".join([f"{speaker}:", *text.split()[-last_words:]]) if text else ""
