"""What the other end says about the call itself, as a reader hears it."""

from dataclasses import dataclass
from enum import StrEnum


class About(StrEnum):
    """The values are the tags of `gate/training/remarks/`, in the order of the model's outputs."""

    DO_NOT_CALL = "stop"
    WRONG_PLACE = "wrong"
    CALL_BACK = "back"
    ASSISTANT = "ai"
    RECORDING = "rec"
    ASIDE = "aside"  # Said to someone else, or by someone who never heard the question.


@dataclass(frozen=True)
class Remark:
    about: About
    turn: int
    words: str
    chance: float = 1.0
