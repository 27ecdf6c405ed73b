"""Write a passage out for the reading model. Training and judging share these words exactly."""

import re

from gate.judge.locating.passages import Passage
from gate.judge.transcript.exchanges import Exchange

_HESITATION = re.compile(r"(?<![\w-])(?:u+h+|u+m+|e+r+m+)(?![\w-]|,? (?:huh|hum|uh)\b),? ?", re.IGNORECASE)
_STUTTER = re.compile(r"\b([a-z']+(?: [a-z']+)?)(?:,? \1\b(?!'))+", re.IGNORECASE)
_KEEP_REPEATS = re.compile(
    r"\w|oh|zero|one|two|three|four|five|six|seven|eight|nine|\w+ty|\w+teen|ten|uh|mm", re.I
)
AGENT_WORDS = 45


def premise(passage: Passage) -> str:
    exchanges = passage.exchanges
    while exchanges[-1] is not passage.anchor and not exchanges[-1].heard:
        exchanges.pop()
    if passage.lead_in:
        exchanges.insert(0, passage.lead_in)
    return " ".join(part for exchange in exchanges if (part := _exchange(exchange, passage)))


def hypothesis(question: str, answer: str) -> str:
    return f'The answer to "{fluent(question)}" is {answer.rstrip(".")}.'


def fluent(text: str) -> str:
    """Speech without hesitations and stutters. Repeated letters and figures stay, as they may be meant."""

    def once(match: re.Match[str]) -> str:
        return (
            match[0] if any(_KEEP_REPEATS.fullmatch(w) and w != "I" for w in match[1].split()) else match[1]
        )

    return _STUTTER.sub(once, _HESITATION.sub("", text)).strip() or text


def _exchange(exchange: Exchange, passage: Passage) -> str:
    said = exchange.said
    if any(exchange is other for other in passage.later) and exchange.questions and len(said.split()) > 25:
        said = exchange.said if "confirm" in said.lower() else exchange.questions[-1]
    said = " ".join(fluent(said).split()[-AGENT_WORDS:])
    heard = " ".join(fluent(line.text) for line in exchange.heard)
    return " ".join(f"{speaker}: {text}" for speaker, text in (("Agent", said), ("Staff", heard)) if text)
