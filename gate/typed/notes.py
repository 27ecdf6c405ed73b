"""Notes and answers that staff type are kept redacted, like speech."""

from collections.abc import Iterable

from gate import redaction
from organisations.errors import Refused

NO_MODEL = (
    "Words cannot be saved yet, because the model that takes patients' names out of them is not installed. "
    "Ask whoever runs Holdline to run `holdline fetch_model`."
)


def redacted(text: str, *, field: str, question: str = "", ours: Iterable[str] = ()) -> str:
    """Give the `question` that the text answers, if it answers one."""
    if not text.strip():
        return text
    if not redaction.model_is_installed():
        raise Refused(NO_MODEL, field=field)
    return redaction.redacted_answer(text, question=question, ours=ours)
