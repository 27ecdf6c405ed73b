"""Signs that what looks like a reply is not one, or could not be made out."""

from gate.judge.locating.evidence import Evidence
from gate.judge.locating.likeness import topic
from gate.judge.locating.passages import Passage
from gate.judge.transcript.polarity import NEGATION, agrees, opening
from gate.judge.transcript.words import STOP_WORDS, content, pattern, words
from gate.judge.values.spoken import digitise

SHORTEST_ECHO = 3
LONGEST_GARBLE = 4
_RIGHT = pattern("right|correct")
_CORRECTION_BEGUN = pattern(
    r"(?<=[,.] )(?:(?:no|sorry|actually|wait),? )*(?:make (?:it|that)|i meant|or rather|"
    r"(?:sorry|actually|wait),? it's)(?: on| the| an?)*[\s,.-]*$"
)
_OF_THEMSELVES = pattern("we|i|there")


def only_an_echo(passage: Passage) -> bool:
    """Every reply is a stretch of the agent's own words. That can name an option, but is no yes or no."""
    return all(
        len(heard := words(line.text)) >= SHORTEST_ECHO
        and f" {' '.join(heard)} " in f" {' '.join(words(exchange.said))} "
        for exchange in passage.thread
        for line in exchange.heard
    )


def in_another_script(passage: Passage) -> bool:
    """Recognisers write noise in other alphabets, and the reader would understand it."""
    return not any(character.isascii() and character.isalnum() for character in passage.heard)


def answers_only_a_line_check(passage: Passage) -> bool:
    """After "Are you there?", a yes is about the line unless it names what was asked."""
    replied_to = [exchange for exchange in passage.thread if exchange.heard]
    checks = all(exchange.about_the_call and exchange is not passage.anchor for exchange in replied_to)
    return checks and not topic(passage.heard) & (topic(passage.question) | topic(passage.anchor.said))


def denies_the_recap(passage: Passage) -> bool:
    """They say no to the last recap as a whole, and never say which part is wrong."""
    last = next((exchange for exchange in reversed(passage.later) if exchange.recap), None)
    if last is None or last.about_the_call or "anything" in last.said.lower():
        return False
    reply = " ".join(line.text for line in passage.afterwards if line.index >= last.heard[0].index)
    if opening(reply) != "no" or topic(reply) - topic("no nope wrong right correct quite sorry"):
        return False
    # "No, that's right" and "No, we don't" are how people agree that they have none.
    rest = " ".join(reply.split()[1:])
    confirms = agrees(rest) and _RIGHT.search(rest)
    repeats = opening(rest) == opening(passage.heard) == "no" and _OF_THEMSELVES.match(rest)
    return not (confirms or (repeats and NEGATION.search(last.said)))


def ends_in_mid_correction(passage: Passage) -> bool:
    """The line lost what they changed the answer to."""
    return bool(_CORRECTION_BEGUN.search(passage.heard))


def ends_in_a_garble(evidence: Evidence) -> bool:
    """The agent checked the answer, and their last reply cannot be made out. It may be a correction."""
    replied_to = [exchange for exchange in evidence.passage.thread if exchange.heard]
    if len(replied_to) < 2 or not (last := replied_to[-1]).questions:
        return False
    reply, before = (" ".join(line.text for line in one.heard) for one in (last, replied_to[-2]))
    if topic(last.said) - topic(f"{evidence.passage.question} {before} right correct confirm check"):
        return False  # It asked something new.
    known = content(f"{last.said} {evidence.value} {before}".replace("_", " "))
    recognised = (
        opening(reply)
        or agrees(reply)
        or STOP_WORDS.intersection(words(reply))
        or content(reply) & known
        or any(character.isdigit() for character in digitise(reply).text)
        or any(said.statement.line in last.heard for said in evidence.figures or ())
    )
    return not recognised and len(words(reply)) <= LONGEST_GARBLE
