"""What the agent reported, as a value of the probe's type."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from gate.judge.transcript.words import NEGATIVE_VERB, pattern, tidy, words
from gate.schema.parsing import MAX_NUMBER, MAX_VALUE, storable
from gate.schema.records import Probe, Value
from gate.schema.vocabulary import ProbeType, Reason

_YES_NO = {"yes": "yes", "true": "yes", "y": "yes", "no": "no", "false": "no", "n": "no"}
_FIGURE = re.compile(r"([-+]?)[$£€₹]?((?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,9})?)")
_BLANK = re.compile(
    r"unknown|unclear|unsure|n ?a|null|nil|tbc|tbd|undetermined|unanswered|unavailable|unspecified|"
)
_NOTHING_LEARNED = pattern(
    rf"(?:not|never|{NEGATIVE_VERB}) (?:be |been |yet |clearly |explicitly )*(?:stated|provided?|given?|"
    r"said|say|known?|"
    r"determined?|discussed|mentioned|confirm(?:ed)?|specif(?:y|ied)|answer(?:ed)?|obtained|established|"
    r"asked|"
    r"disclosed?|addressed|sure|certain|clear|applicable|reached|captured|tell)",
    r"no (?:\w+ )?(?:answer|response|information|reply|confirmation|idea|details)|^not available",
    r"(?:unable|declined|refused) to|unknown|unclear|inconclusive|call (?:ended|dropped)|voicemail|"
    r"automated menu",
)


@dataclass(frozen=True)
class Claim:
    reported: Value | None  # For auditors: typed where it could be, else as it came.
    value: Value | None = None  # None when there is nothing that could be returned.
    problem: Reason | None = None


def read_claim(probe: Probe, raw: object) -> Claim:
    if raw is None or (isinstance(raw, str) and not raw.strip()):
        return Claim(None, problem=Reason.NOT_REPORTED)
    if isinstance(raw, bool):
        raw = "yes" if raw else "no"
    if isinstance(raw, int | float) and not (abs(raw) <= MAX_NUMBER and math.isfinite(raw)):
        return Claim(None, problem=Reason.WRONG_TYPE)
    if not isinstance(raw, str | int | float):
        return Claim(storable(str(raw))[:MAX_VALUE], problem=Reason.WRONG_TYPE)
    text = storable(str(raw)).strip()[:MAX_VALUE]
    value = _typed(probe, text)
    listed = probe.type is ProbeType.CHOICE and value is not None and _key(text) != "unknown"
    if not listed and (_BLANK.fullmatch(" ".join(words(text))) or _NOTHING_LEARNED.search(tidy(text))):
        return Claim(text, problem=Reason.NON_ANSWER)
    if value is None:
        return Claim(text, problem=Reason.WRONG_TYPE)
    return Claim(value, value)


def _typed(probe: Probe, text: str) -> Value | None:
    match probe.type:
        case ProbeType.YES_NO:
            return _YES_NO.get(_key(text))
        case ProbeType.CHOICE:
            near = [option for option in probe.options if _key(option) == _key(text)]
            return text if text in probe.options else near[0] if len(near) == 1 else None
        case ProbeType.NUMBER:
            figure = _FIGURE.fullmatch(text.removesuffix(probe.unit).strip())
            if figure is None:
                return None
            number = float(figure[1] + figure[2].replace(",", ""))
            return int(number) if number.is_integer() else number
        case ProbeType.DATE:
            with suppress(ValueError):
                if re.fullmatch(r"\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]+)?", text):
                    return date.fromisoformat(text[:10]).isoformat()
            return None
    return text


def _key(text: str) -> str:
    return " ".join(words(text))
