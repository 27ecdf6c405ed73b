"""Take patients' identifiers out of speech, and leave the answers in.

Whatever redacts raises `ModelMissing` if the name-finding model is absent: nothing comes back half done.
"""

from collections.abc import Iterable, Sequence

from gate.hub import ModelMissing
from gate.redaction.conversation import redacted, redacted_answer
from gate.redaction.masking import mask_phone
from gate.redaction.typed import Identifier, find_identifier, identifiers

__all__ = [
    "Identifier",
    "ModelMissing",
    "find_identifier",
    "identifiers",
    "load_model",
    "mask_phone",
    "model_is_installed",
    "redact",
    "redact_turns",
    "redacted_answer",
]


def redact(text: str, *, ours: Iterable[str] = ()) -> str:
    """Replace each identifier with a marker such as "[phone number]". The phrases in `ours` stay."""
    return redacted([text], ours=ours)[0]


def redact_turns(turns: Sequence[tuple[str, str]], *, ours: Iterable[str] = ()) -> list[str]:
    """Redact one call's (speaker, text) turns, each in the light of the others.

    Speakers are treated alike: our agent reads back what it hears, and the labels are not always right.
    `ours` are the words that we put in the call, which stay wherever they are said whole.
    """
    return redacted([text for _, text in turns], ours=ours)


def load_model() -> None:
    """Load the model now, downloading it if need be, or raise `ModelMissing`."""
    from gate.redaction.model.tagger import load_tagger

    load_tagger()


def model_is_installed() -> bool:
    """Load the model if it is on this machine. This never downloads it."""
    from gate.redaction.model.tagger import installed_tagger

    return installed_tagger() is not None
