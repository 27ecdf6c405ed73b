"""Warn about a question whose answer a call is unlikely to prove. Advice only: nothing is refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gate.schema.vocabulary import ProbeType

LONGEST_IN_WORDS = 25

_AUXILIARY = r"(?:do|does|did|is|are|was|were|can|could|will|would|have|has|may|should)"
_OPEN = r"(?:what|when|where|which|who|why|how)"
_SUBJECT = r"(?:you|your|it|there|they|we|the|that|this|he|she)"
_SECOND_QUESTION = re.compile(
    rf"\?.*\?|\bif (?:so|not|yes)\b"
    rf"|(?:\b(?:and|also|plus)|;),? (?:also )?(?:{_OPEN}|{_AUXILIARY} {_SUBJECT})\b"
)
# A clause that is a whole question, and not "can you tell me" or a closing "do you?".
_QUESTION_CLAUSE = re.compile(
    rf"{_AUXILIARY} {_SUBJECT} (?!(?:tell me|say|confirm|know)$)\w"
    rf"|(?:when|where|why|(?:what|how)(?: \w+){{0,3}})(?:'s| {_AUXILIARY}\b)"
)
# An "and" within the thing asked for ("what is the price and expiry date"), not in what describes it.
_THING = rf"(?: (?!(?:{_AUXILIARY}|for|of|in|at|on|to|with|between)\b)[\w'-]+,?)+"
_TWO_THINGS = re.compile(
    rf"^(?:what is|what's|who is|when is|what|which|how many|how much){_THING} and\b"
    rf"|^{_OPEN}\b(?!.*\bbetween\b).* and (?:the|your|its)\b"
)
_LEADING = re.compile(
    rf"\b(?:{_AUXILIARY}n't|can't|won't) {_SUBJECT}\b|\b(?:surely|presumably|i (?:assume|take it|expect))\b"
    rf"|, (?:right|correct|yes|ok|okay|is that (?:right|correct)|{_AUXILIARY} {_SUBJECT})\W*$"
    r"|^(?:so )?you(?:'re|'ve|'ll)?\b"
)
_NEGATIVE = re.compile(rf"\b{_AUXILIARY} {_SUBJECT} (?:not|no|never|unable)\b")
_VAGUE = re.compile(
    r"\b(?:soon|shortly|quickly|usually|normally|generally|roughly|suitable|reasonable|enough|good|decent"
    r"|at some point|near(?:by)?|cheap|affordable|anything else|etc|and so on|tell (?:me|us) about)\b"
)
_LEANS_ON_ANOTHER = re.compile(r"^(?:and|what about|how about)\b|\b(?:it|them|those|that one)\W*$")
_COMMITS = re.compile(
    r"\b(?:book|reserve|order|hold|keep|save|put aside) (?:it|one|us|me|(?:a|the) \w+ for)\b"
)
_PERSONAL = re.compile(r"\b(?:mr|mrs|ms|miss)\b\.? \w|\b(?:date of birth|dob|nhs number)\b")
_ASKS_FOR = {
    ProbeType.NUMBER: (r"\bhow (?:many|much|long|far|old)\b|\b(?:what|number)\b", "“How many…?”"),
    ProbeType.DATE: (r"\b(?:when|day|date|how soon)\b", "“When…?” or “What day…?”"),
}


@dataclass(frozen=True)
class Advice:
    kind: str
    message: str


def advise(question: str, answer_type: str, options: Sequence[str] = ()) -> list[Advice]:
    # What a slot will hold is unknown, so its name must not set off a warning.
    text = re.sub(r"\{[^{}]*\}", "something", " ".join(question.casefold().replace("’", "'").split()))
    found = [*_about_wording(text, answer_type), *_about_fit(text, answer_type, options)]
    return [Advice(kind, message) for kind, message in found]


def _about_wording(text: str, answer_type: str) -> list[tuple[str, str]]:
    found = []
    clauses = re.split(r" ?[,.:;–—] ?| - ", text)
    questions = sum(bool(_QUESTION_CLAUSE.match(clause)) for clause in clauses)
    if questions > 1 or _SECOND_QUESTION.search(text) or _TWO_THINGS.search(text):
        found.append(
            ("two_in_one", "This asks two things, and one reply cannot prove both. Split it in two.")
        )
    elif answer_type == ProbeType.YES_NO and (
        joiner := re.search(r"\b(?:and|or)\b(?! (?:not|more)\b)", text)
    ):
        advice = (
            f"With “{joiner[0]}” in it, a yes or no may be about only one part. Ask about each separately."
        )
        found.append(("two_in_one", advice))
    if _LEADING.search(text):
        advice = "This suggests its own answer, and people agree to be polite. Ask it plainly: “Do you…?”"
        found.append(("leading", advice))
    elif _NEGATIVE.search(text):
        found.append(("negative", "A yes to a negative question can mean either. Ask it the positive way."))
    if vague := _VAGUE.search(text.replace("how soon", "when")):
        advice = f"“{vague[0].capitalize()}” is open to interpretation. Say exactly what you need."
        found.append(("vague", advice))
    elif len(text.split()) < 3 or _LEANS_ON_ANOTHER.search(text):
        found.append(("vague", "This may be asked on its own, so say in full what it is about."))
    if len(text.split()) > LONGEST_IN_WORDS:
        found.append(("long", f"This is hard to follow by ear. Keep to {LONGEST_IN_WORDS} words or fewer."))
    if _COMMITS.search(text):
        found.append(("commits", "Calls only ask. They never book, order or reserve anything."))
    if _PERSONAL.search(text):
        found.append(
            ("personal", "This seems to be about a person. Never put a patient's details in a question.")
        )
    return found


def _about_fit(text: str, answer_type: str, options: Sequence[str]) -> list[tuple[str, str]]:
    if answer_type == ProbeType.YES_NO and re.match(rf"{_OPEN}\b(?![^,]*, {_AUXILIARY}\b)", text):
        return [("wrong_type", "This cannot be answered with yes or no. Choose another kind of answer.")]
    for kind, (pattern, example) in _ASKS_FOR.items():
        if answer_type == kind and not re.search(pattern, text):
            return [("wrong_type", f"This does not ask for a {kind}. Try starting with {example}")]
    if answer_type == ProbeType.CHOICE and len(options) > 6:
        return [("many_options", "So many answers are hard to tell apart by ear. Keep to six or fewer.")]
    return []
