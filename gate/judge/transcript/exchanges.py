"""Cut a call into exchanges: something our agent said, and what came back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from gate.judge.transcript.speakers import Line
from gate.judge.transcript.words import NEGATIVE_VERB, content, pattern, sentences, without_fillers, words

_AUXILIARY = (
    f"(?:do|does|did|is|are|was|were|have|has|can|could|will|would|should|shall|must|may|am|{NEGATIVE_VERB})"
)
_SUBJECT = r"(?:you|your|there|it|this|that|the|they|he|she|we|i|any\w*|a|an|his|her|their|our|my|some\w+)"
_WH = r"(?:what|when|where|which|who|whom|whose|why|how)(?:'s|s|'ll|'d)?"
_LEAD = (
    r"(?:(?:and|so|okay|ok|now|also|then|great|thanks|thank you|right|well|sorry|but|oh|lastly|finally)\W+)*"
)
_OPENER = re.compile(
    rf"^{_LEAD}(?:(?:by|from|until|on|at|in|to|for) )?(?:{_WH}\b|{_AUXILIARY} \w|any chance\b)", re.IGNORECASE
)
_INNER_OPENER = pattern(
    rf"{_AUXILIARY} (?:you|there|your|(?:some|any)(?:one|body))|(?<!this )(?<!it )(?<!call )(?:is|are|does|"
    rf"has|can|will) {_SUBJECT}",
    rf"how (?:many|much|long|soon|often)|what time|{_WH} {_AUXILIARY}|(?:what|when|who|where)'s|which",
)
_REQUEST = pattern(
    r"(?:need|like|want|wanted|calling|ringing|hoping|trying) to (?:know|ask|check|confirm|find out|see)",
    r"wonder(?:ed|ing)?|(?:tell|give|let) me|(?:please|to) (?:confirm|provide|specify|state|tell|check|"
    r"verify)|please (?:name|give|choose|say|spell|list|pick)",
    r"(?:checking|asking) (?:if|whether)|whether|i take it|i suppose|i assume|i believe|confirm",
)
_INTRODUCTION = pattern(
    r"a\.?i\.?|(?:automated|virtual|digital) \w+|(?:calling|ringing|phoning) (?:from|for|on behalf)|"
    r"on behalf of",
    r"recorded|call.?back number|(?:call|ring|reach) (?:us|them|the team) (?:back )?on",
)
_PLEASANTRY = re.compile(
    r"(?:(?:hello|hi|hiya|good \w+|morning|afternoon|thanks?|thank you)(?:,? \w+){0,3}|great|lovely|perfect|"
    r"okay|ok|will do|"
    r"understood|i see|i understand|got it|brilliant|wonderful|no problem|of course|all ?right|good|"
    r"super)\W*",
    re.IGNORECASE,
)
_ABOUT_THE_CALL = pattern(
    r"hear me|(?:still|anyone|anybody|you) there\W*$|good time|(?:have|got|spare) a (?:minute|moment|second)",
    r"how are you\W*$|(?:ask|have) (?:you )?(?:a few|a couple of|some|\w+) (?:\w+ )?questions",
    r"(?:put me|transfer me)|anything else|^hello\W*$|have i reached|am i through to",
)
_AND_ANOTHER = re.compile(rf",? and (?:also )?(?={_AUXILIARY} {_SUBJECT}\b|{_WH}\b)", re.IGNORECASE)
_DANGLING = pattern(
    r"(?:you|the|a|an|of|for|to|if|whether|any|your|and|or|is|are|have|about|in|at|with)\s*,?$"
)


@dataclass
class Exchange:
    position: int
    agent: list[Line] = field(default_factory=list)  # Empty for what was said before our agent spoke.
    replies: list[Line] = field(default_factory=list)
    said: str = ""  # The agent's words without greeting and disclosure.
    questions: tuple[str, ...] = ()
    recap: bool = False  # The agent restates several answers at once, or says that it is summing up.

    @property
    def heard(self) -> list[Line]:
        """The replies that did not come from a machine."""
        return [line for line in self.replies if not line.recording]

    @property
    def about_the_call(self) -> bool:
        return bool(self.questions) and all(_ABOUT_THE_CALL.search(q) for q in self.questions)


def cut(lines: Sequence[Line]) -> list[Exchange]:
    exchanges: list[Exchange] = []
    for line in lines:
        last = exchanges[-1] if exchanges else None
        if last is None or (line.agent and (last.replies or _asks_anew(last.agent[-1], line))):
            last = Exchange(len(exchanges))
            exchanges.append(last)
        (last.agent if line.agent else last.replies).append(line)
    for exchange in exchanges:
        parts = [part for utterance in _utterances(exchange.agent) for part in _subject_matter(utterance)]
        exchange.said = " ".join(parts)
        exchange.questions = tuple(part for part in parts if is_question(part))
    return exchanges


def is_question(sentence: str) -> bool:
    """A question needs no mark: recognisers drop it, and a request may be put as a statement."""
    plain = without_fillers(sentence.lower())
    if "?" in plain or _OPENER.search(plain) or _REQUEST.search(plain):
        return True
    return not plain.endswith((".", "!")) and bool(_INNER_OPENER.search(plain))


def is_about_the_call(question: str) -> bool:
    return bool(_ABOUT_THE_CALL.search(question))


def opens_a_question(sentence: str) -> bool:
    return bool(_OPENER.search(without_fillers(sentence.lower())))


def _asks_anew(before: Line, line: Line) -> bool:
    """Two questions in a row mean that a reply was lost; anything else is one utterance in pieces."""
    if not any(is_question(part) for part in _subject_matter(before.text)) or _DANGLING.search(before.text):
        return False
    return any(
        opens_a_question(part) or ("?" in part and "?" in before.text) for part in sentences(line.text)
    )


def _utterances(lines: Sequence[Line]) -> list[str]:
    joined: list[str] = []
    for line in lines:
        if joined and (_DANGLING.search(joined[-1]) or not opens_a_question(line.text)):
            joined[-1] += f" {line.text}"
        else:
            joined.append(line.text)
    return joined


def _subject_matter(text: str) -> list[str]:
    parts = []
    for sentence in sentences(text):
        introductions = list(_INTRODUCTION.finditer(sentence))
        if not introductions or opens_a_question(sentence):
            if not _PLEASANTRY.fullmatch(sentence) or "?" in sentence:
                parts.append(sentence)
            continue
        rest = sentence[introductions[0].end() :]
        starts = [m.start() for rule in (_INNER_OPENER, _REQUEST) if (m := rule.search(rest))]
        if starts:
            parts.append(rest[min(starts) :])
        elif topic := re.search(r"\b(?:about|regarding)\b.*", rest):
            parts.append(f"Calling {topic.group()}")
        elif not sentence.endswith((".", "!")):
            parts.append(rest.strip(" ,"))
    return [part for part in parts if words(part)]


def count_questions(exchange: Exchange) -> int:
    """How many things the agent asked in one breath. A question put again in other words counts once."""
    clauses = [clause for question in exchange.questions for clause in _AND_ANOTHER.split(question)]
    subjects: list[frozenset[str]] = []
    for clause in clauses:
        subject = content(clause)
        real = (
            subject and (opens_a_question(clause) or len(clauses) == 1) and not _ABOUT_THE_CALL.search(clause)
        )
        if real and not any(subject <= other or other <= subject for other in subjects):
            subjects.append(subject)
    return len(subjects)
