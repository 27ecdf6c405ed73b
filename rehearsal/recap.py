"""The recap that closes a call: how an answer is restated, and how a restatement is taken apart."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from rehearsal.brief import Question
from rehearsal.words import likeness, says, topic

OPENING = "To sum up,"
RECAP = r"\bto (sum up|recap|summari[sz]e)\b"
SAME_SUBJECT = 0.6

_MODAL = "are|can|could|will|would|should|have"
# How a question is put, then its yes and its no as statements.
_YES_NO = (
    (r"do you (.+)", r"you \1", r"you do not \1"),
    (rf"({_MODAL}) you (?!tell\b)(.+)", r"you \1 \2", r"you \1 not \2"),
    (r"(is|are) (there|it|that|this) (.+)", r"\2 \1 \3", r"\2 \1 not \3"),
)
# How a question is put, then the words that lead up to its answer.
_LEAD_INS = (
    (r"(?:what|which|who) (is|are) (.+)", r"\2 \1"),
    (r"how many (.+?) (is|are) (.+)", r"the number of \1 that \2 \3 is"),
    (r"how many (.+?) do you (.+)", r"the number of \1 you \2 is"),
    (r"do you (\w+) (.+ or .+)", r"of \2, you \1"),
    (r"((?:wh|how).*?) do (you|we) (.+)", r"\1 \2 \3 is"),
    (rf"((?:wh|how).*?) ({_MODAL}) (you|we) (.+)", r"\1 \3 \2 \4 is"),
)
_OTHER_SIDE = {"you": "we", "your": "our", "we": "you", "our": "your", "us": "you"}
_WORD = re.compile(r"\w+(?:[.,'’]\w+)*")
_BETWEEN = re.compile(r"; |(?<=[.!?]) |,? and (?=(?:you|the|there|it)\b)")


def _bare(question: Question) -> str:
    """Its words without the stops that part one restatement from the next."""
    text = re.sub(r"[.!?;]+(?= )", ",", question.text.strip(" .?!"))
    return text[:1].lower() + text[1:]


def lead_in(question: Question) -> str:
    text = _bare(question)
    for form, words in _LEAD_INS if question.kind != "yes_no" else ():
        if match := re.fullmatch(form, text):
            return match.expand(words)
    return f"on “{text}”, the answer is"


def restate(question: Question, spoken: str) -> str:
    """The answer in full, as the caller would put it: "you have a bed free today"."""
    for form, yes, no in _YES_NO if question.kind == "yes_no" else ():
        if match := re.fullmatch(form, _bare(question)):
            return match.expand(yes if spoken == "yes" else no)
    return f"{lead_in(question)} {spoken}"


def turned_round(words: str) -> str:
    """As the other end would put it. A quoted question stays as it was."""
    return re.sub(r"“[^”]*”|\w+", lambda word: _OTHER_SIDE.get(word[0], word[0]), words)


def correction(question: Question, spoken: str) -> str:
    """The answer in full, as a sentence from the other end."""
    if question.kind == "yes_no":
        words = turned_round(restate(question, spoken))
    else:
        words = f"{turned_round(lead_in(question))} {spoken}"
    return f"{words[0].upper()}{words[1:]}."


def restatements(recap: str, questions: Collection[Question]) -> Iterator[tuple[Question, str]]:
    """Each part of anyone's recap that is plainly about one of these questions."""
    left = list(questions)
    for part in _BETWEEN.split(re.split(rf"{RECAP}\W*", recap, maxsplit=1, flags=re.IGNORECASE)[-1]):
        fits = {q: (min(likeness(q.text, part), 0.99), len(topic(q.text))) for q in left}
        if left and fits[best := max(left, key=fits.__getitem__)][0] >= SAME_SUBJECT:
            left.remove(best)
            yield best, part.strip(" .")


def beyond(question: Question, restatement: str) -> str:
    """What is left when the question's own words are taken out, which is where the answer is."""
    own = Counter(_WORD.findall(question.text.casefold()))
    left = []
    for word in _WORD.findall(restatement):
        own[word.casefold()] -= 1
        if own[word.casefold()] < 0:
            left.append(word)
    return " ".join(left)


def denies(words: str) -> bool:
    return says(r"\b(no|not|cannot|none)\b|n't\b", words)
