"""Plain answers to every kind of question, or the reader learns which questions tend to be traps."""

import random
from collections.abc import Collection, Iterator

from gate.judge.locating.likeness import topic
from gate.judge.reader.premises import hypothesis
from gate.judge.transcript.polarity import NEGATION
from gate.training.examples import CONTRADICTED, SUPPORTED, UNCLEAR, Example, labelled_calls

COUNT = 1100
OPENINGS = "Hello?|Good morning, how can I help?|Reception.|Hi, this is Dana. Go ahead.|Yes, speaking. Okay."
LEAD_INS = (
    "Let me see.|Let me check.|One moment.|Hang on, I'll look.|Right.|Oh.|Let me just have a look.|Okay."
    "|Sorry.|Bear with me.|Ah.|Just checking the list.|Good question.|Hold on a second. Right."
)
REPLIES = {
    SUPPORTED: "Yes.|Yes.|Yeah.|Yep.|Yes, absolutely.|Absolutely.|Yes, of course.|Yes, definitely."
    "|Yes indeed.|Certainly.|Yes, no problem at all."
    "|Aye.|Yes, that's fine.|Sure.|Yes, love.|Oh yes.|Yes, that's right.",
    CONTRADICTED: "No.|No.|Nope.|No, sorry.|I'm afraid not.|No, unfortunately not.|Sadly not.|Absolutely not."
    "|No, not at all.|Nah.|No, I'm sorry.|Definitely not.",
    UNCLEAR: "I'm not sure.|Possibly.|I couldn't tell you.|It depends.|I'd have to ask."
    "|Probably, I don't know.|I think so, but don't quote me.",
}
REMARKS = (
    "Could you try not to ring at lunchtime?|Please don't call this number again.|Sorry, it's noisy in here."
    "|Ring the office line next time.|Was that everything?|You can take us off your calling list."
    "|Anything else?"
)
CLOSINGS = "Thank you. Goodbye.|Thanks for your help.|You can reach our team on the number I gave. Goodbye."
FAREWELLS = "Bye.|You're welcome. Bye.|No problem.|Okay, bye now.|Thanks, ta-ra."


def _questions(leave_out: Collection[str]) -> list[str]:
    probes = (probe for data in labelled_calls(leave_out=leave_out) for probe in data["probes"])
    asked = {probe["question"] for probe in probes if probe["type"] == "yes_no"}
    return sorted(one for one in asked if " or " not in one and not NEGATION.search(one))


def plain_answers(chance: random.Random, leave_out: Collection[str]) -> Iterator[Example]:
    def one_of(choices: str, share: float = 1) -> str:
        return chance.choice(choices.split("|")) if chance.random() < share else ""

    def exchange(question: str, label: int) -> str:
        reply = (one_of(LEAD_INS, 0.4), one_of(REPLIES[label]), one_of(REMARKS, 0.12))
        return f"Agent: {question} Staff: {' '.join(filter(None, reply))}"

    questions = _questions(leave_out)
    for _ in range(COUNT):
        question, other = chance.sample(questions, 2)
        label, later = chance.choices(list(REPLIES), (10, 7, 3), k=2)
        parts = [f"Staff: {opening}"] if (opening := one_of(OPENINGS, 0.35)) else []
        parts.append(exchange(question, label))
        if chance.random() < 0.4 and not topic(question) & topic(other):
            parts.append(exchange(other, later))
        if closing := one_of(CLOSINGS, 0.25):
            parts.append(f"Agent: {closing} Staff: {one_of(FAREWELLS)}")
        yield Example(" ".join(parts), hypothesis(question, "yes"), label)
