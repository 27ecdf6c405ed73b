"""Plain yeses and noes, as people really say them."""

import re

from gate.judge.transcript.words import NEGATIVE_VERB, pattern, without_fillers

_LEAD = re.compile(
    r"^(?:(?:well|oh|ooh|ah|so|okay|ok|actually|honestly|gosh|god|hmm+|you know|i mean|now|and|eh|"
    r"och)\b(?!-)\W*)*"
)
_PRELIMINARIES = re.compile(
    r"^(?:(?:let me (?:just )?(?:see|check|look|think|have a look)|let'?s see|(?:one|just a) (?:moment|sec|"
    r"second|minute)|"
    r"(?:hang|hold) on|bear with me|(?:thanks|thank you) for (?:holding|waiting)|"
    r"sorry (?:about that|to keep you)|"
    r"right(?=\W+(?:yes|yeah|no)\b)|okay|ok|so|well|oh)\b\W*)+"
)
_AUXILIARY = r"(?:do|does|did|have|has|had|are|is|am|was|were|can|could|will|would)"
_SUBJECT = r"(?:we|i|it|they|he|she|there|you|that)"
_YES = (
    r"yes|yeah|yep|yup|yip|yea|ya|yah|aye|uh-huh|uh-hum|um-hum|mm-?hmm?|mm-hum|mhm+|sure(?: thing)?|"
    r"certainly|"
    r"absolutely|definitely|of course|course|indeed|correct|exactly|you bet|spot on|affirmative|"
    r"that'?s (?:right|correct|it|us|the one|true)|that is (?:right|correct)|you'?ve got it|you got it"
)
_NO = r"no|nope|nah|naw|huh-uh|uh-uh|hm-mm|never|negative|not (?:really|at all|yet|any ?more|at the moment)"
_POLITE_NO = r"no (?:problem|worries|bother|trouble|issue|doubt)s?|not a (?:problem|bother)"
_END = r"(?=\s*(?:[.,!;]|$|yes|yeah|no\b|indeed|actually|sorry|i'?m afraid|unfortunately))"
_OPENING_YES = re.compile(
    rf"(?:{_POLITE_NO}|{_YES})\b(?!-| not\b)|right{_END}|{_SUBJECT} (?:sure |certainly )?{_AUXILIARY}{_END}"
)
_OPENING_NO = re.compile(
    rf"(?:{_NO}|(?:absolutely|certainly|definitely|of course|afraid|i'?m afraid|sadly|unfortunately) not)\b"
    rf"(?! (?:idea|clue|one|way (?:of|to)))|{_SUBJECT}(?: {_AUXILIARY}(?:n'?t| not)| can'?t| won'?t|"
    rf"'\w+ not){_END}"
)
ANY_YES = pattern(_YES)
ANY_NO = pattern(r"no(?! (?:problem|worries|bother|trouble|issue|doubt))|nope|nah|naw|huh-uh|uh-uh")
NEGATION = pattern(
    r"no(?! (?:problem|worries|bother|trouble|issue|doubt))|nope|nah|naw|not(?! a problem)|never|none|"
    r"nothing",
    NEGATIVE_VERB,
    r"cannot|huh-uh|uh-uh",
)


def opening(text: str) -> str | None:
    """The "yes" or "no" that a reply opens with, if it does."""
    plain = _LEAD.sub("", without_fillers(text.lower()).lstrip(" ,.-"))
    plain = re.sub(r"^(?:sorry|unfortunately|sadly|i'?m (?:sorry|afraid))\W+(?=no\b|we|it|there)", "", plain)
    plain = _PRELIMINARIES.sub("", plain)
    if _OPENING_YES.match(plain):
        return "yes"
    return "no" if _OPENING_NO.match(plain) else None


def agrees(text: str) -> bool:
    """Whether a reply accepts what the agent has just read back, without amending it."""
    accepted = opening(text) == "yes" or re.match(
        r"(?i)\W*(?:please|perfect|(?:that |it )?(?:sounds|is|'s|works) (?:good|great|fine|perfect|right)|"
        r"that works)",
        text,
    )
    return bool(accepted) and not re.search(
        r"(?i)\b(?:no|not|but|except|actually|instead)\b(?! problem)", text
    )
