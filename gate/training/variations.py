"""Examples that need no whole call: a question in other words, and its near misses."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gate.judge.reader.premises import hypothesis
from gate.training.examples import CONTRADICTED, NOT_ASKED, SUPPORTED, UNCLEAR, Example

WORDINGS = Path(__file__).parent / "wordings.txt"
COUNT = 700

SLOTS = {
    "care": "nursing|residential|dementia|respite|rehab|bariatric|palliative",
    "funding": "council funding|CHC funding|Medicaid|Medicare|private pay|veterans' benefits",
    "drug": "apixaban|rivaroxaban|amoxicillin capsules|amoxicillin suspension|insulin glargine|"
    "insulin aspart|morphine tablets|morphine solution|hydroxyzine|hydralazine|fentanyl patches",
    "day": "Saturday|Sunday|Christmas Eve|Christmas Day|the bank holiday",
    "service": "cardiology|dermatology|podiatry|physiotherapy|audiology|neurology|urology|billing|dialysis",
    "plan": "Medicare|Medicaid|Aetna|Cigna|Bupa|Humana|Tricare",
    "area": "Upper Marley|Lower Marley|Eastwick|Westwick|Fenby|Carrow County",
    "visits": "two|three|four",
    "pastime": "jazz|folk music|gardening|cooking|baking|crime novels|poetry|tennis|football|"
    "spicy food|sushi",
    "outing": "swimming|to the theatre|to the museum|for a walk|out for lunch|dancing|camping",
    "person": "morning person|dog person|cat person|student|teacher|vegetarian|good cook|big reader",
    "belongings": "children|pets|brothers|hobbies|allergies|plans tonight",
    "city": "Leeds|Denver|Cork|Perth|Tucson|Halifax|Dunedin|Pune",
    "date": "Monday|Thursday|tomorrow|next Tuesday|the ninth|the 21st of May|Friday the third",
    "count": "two|three|four|six|twelve|5",
    "money": "nine fifty|twenty-six pounds|1,200|eighty dollars|three hundred",
    "time": "half five|nine|6 pm|eight thirty|quarter past seven",
    "name": "Marion Teague|Dr Osei|Priya|Mr Lindgren|Colm Hanley",
}
YES_NO_REPLIES = (
    (SUPPORTED, "Yes.|Yeah.|Yes, that's right.|Uh-huh.|Oh yes, definitely.|Yep, no problem.|Certainly."),
    (CONTRADICTED, "No.|No, sorry.|Afraid not.|No, not at all.|Nope."),
    (UNCLEAR, "I'm not sure.|Maybe.|It depends."),
)
FRAMES = ("{}", "{}.", "That'd be {}.", "It's {}.", "{}, I've just looked.", "Let me see, {}.")


@dataclass(frozen=True)
class Question:
    family: str
    reply: str
    wordings: tuple[str, ...]


def variations(seed: int = 0) -> Iterator[Example]:
    chance, questions = random.Random(seed), list(_questions())
    for _ in range(COUNT):
        question = chance.choice(questions)
        slots = {name: chance.choice(values.split("|")) for name, values in SLOTS.items()}
        probe, asked = chance.sample(question.wordings, 2)
        asked_slots, same = slots, chance.random() < 0.45
        if not same:
            near = [q for q in questions if (q.family, q.reply) == (question.family, question.reply)]
            slot = re.search(r"\{(\w+)\}", asked)
            if slot and (len(near) == 1 or chance.random() < 0.7):
                other = chance.choice([v for v in SLOTS[slot[1]].split("|") if v != slots[slot[1]]])
                asked, asked_slots = chance.choice((probe, asked)), slots | {slot[1]: other}
            elif len(near) > 1:
                asked = chance.choice(chance.choice([q for q in near if q is not question]).wordings)
            else:
                same = True
        if question.reply == "yes_no":
            label, replies = chance.choices(YES_NO_REPLIES, (6, 3, 1))[0]
            answer, reply = "yes", chance.choice(replies.split("|"))
        else:
            label, answer = SUPPORTED, slots[question.reply]
            reply = chance.choice(FRAMES).format(answer)
        yield Example(
            f"Agent: {asked.format(**asked_slots)} Staff: {reply}",
            hypothesis(probe.format(**slots), answer),
            label if same else NOT_ASKED,
        )


def _questions() -> Iterator[Question]:
    for section in WORDINGS.read_text(encoding="utf-8").split("\n== ")[1:]:
        family, _, body = section.partition("\n")
        for paragraph in body.strip().split("\n\n"):
            reply, *wordings = paragraph.splitlines()
            yield Question(family, reply, tuple(wordings))
