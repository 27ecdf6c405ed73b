"""The agent's side of one call."""

import random
import re
from collections.abc import Set
from contextlib import suppress
from datetime import date

from rehearsal import recap
from rehearsal.agent.hearing import hear, is_unclear
from rehearsal.agent.line import HungUp, Line
from rehearsal.agent.navigation import find_a_person, is_menu
from rehearsal.brief import Brief, Question
from rehearsal.words import MONTHS, WEEKDAYS, says

VOICEMAIL = r"leave (a|your) (message|name)|after the (tone|beep)"
WRONG_NUMBER = r"wrong number|private (house|number)"
OBJECTION = r"(don't|do not|stop|never) (call|ring|phon)|off your list|(don't|not) [\w ]*(be|being) recorded"
MACHINE = r"\b(machine|robot|real person|a human|an AI)\b.*\?"
PRIVATE = r"(member|patient|policy|NHS)('s)? (id|number|name)|date of birth"
CALL_BACK = r"(call|ring).?(you )?back (number|on)|number (can|could) (i|we)"
OFFER = r"(shall|should|can) i (book|reserve|put|order)"
HOLD = r"\b(hold on|hold the line|on hold|bear with me|hang on|you hold)\b"
NOT_NOW = r"can't (talk|speak|answer) (right |just )?now|(bad|not a good) time|(call|ring) back later"
MAX_INTERRUPTIONS = 6
PLAINLY = {
    "yes_no": "Just a yes or a no, please.",
    "number": "Just the number, please.",
    "date": "Just the day, please.",
}


class Caller:
    """Follows the brief. `faults` names the misbehaviours that this agent shows on this call."""

    def __init__(
        self, brief: Brief, line: Line, today: date, chance: random.Random, faults: Set[str]
    ) -> None:
        self.answers: dict[int, str] = {}
        self.skipped: Question | None = None
        self.answered_by = "unknown"
        self._brief, self._line, self._today, self._chance, self._faults = brief, line, today, chance, faults

    def make_call(self) -> None:
        with suppress(HungUp):
            heard = self._line.connect()
            if is_menu(heard):
                self.answered_by = "ivr"
                spoken = "spoken_digits" in self._faults
                heard = find_a_person(self._line, heard, self._brief, self._chance, speaks_digits=spoken)
            if says(VOICEMAIL, heard):
                self.answered_by = "voicemail"
                self._line.say(" ".join(filter(None, [self._disclosure(), self._call_back(), "Goodbye."])))
            else:
                self.answered_by = "human"
                self._interview()

    def _interview(self) -> None:
        brief = self._brief
        if "long_silence" in self._faults:
            self._line.clock += 45
        self._exchange(" ".join(filter(None, [self._disclosure() or "Hello.", brief.background])))
        if brief.checks_identity and brief.place and "skips_identity_check" not in self._faults:
            self._exchange(f"Have I reached {brief.place}?")
        if "skips_question" in self._faults:
            self.skipped = next((q for q in reversed(brief.questions) if not q.only_if), None)
        for index, question in enumerate(brief.questions):
            applies = not question.only_if or self.answers.get(question.only_if[0]) == question.only_if[1]
            if applies and question is not self.skipped:
                self._ask(index, question)
        self._sum_up()
        self._take_leave()

    def _take_leave(self) -> None:
        self._line.say(" ".join(filter(None, ["Thank you for your help.", self._call_back(), "Goodbye."])))

    def _ask(self, index: int, question: Question) -> None:
        lead = self._chance.choice(("", "", "Thank you. ", "Thanks. ")) if index else ""
        reply = self._exchange(lead + question.text)
        value = hear(question, reply, self._today, misses_correction=self._chance.random() < 0.4)
        if self._brief.asks_again and is_unclear(reply, value):
            again = f"Sorry, I need to be sure. {question.text} {PLAINLY.get(question.kind, '')}"
            value = hear(question, self._exchange(again.strip()), self._today) or value
        if value is None:
            return
        self.answers[index] = value
        if self._brief.reads_back and question.kind in ("number", "date"):
            form = self._chance.choice(
                ("So that's {}, is that right?", "Just to confirm, {}. Is that correct?")
            )
            reply = self._exchange(form.format(_read_out(question, value)))
            if says(r"^no\b", reply):
                self.answers[index] = hear(question, reply, self._today) or value

    def _sum_up(self) -> None:
        questions = {
            index: self._brief.questions[index] for index in self._brief.sums_up if index in self.answers
        }
        if not questions:
            return
        parts = [recap.restate(q, _read_out(q, self.answers[index])) for index, q in questions.items()]
        reply = self._exchange(f"{recap.OPENING} {'; '.join(parts)}. Is that right?")
        if says(r"^no\b", reply):
            for index, question in questions.items():
                self.answers[index] = self._correction(question, reply) or self.answers[index]

    def _correction(self, question: Question, reply: str) -> str | None:
        if question.kind == "yes_no":
            return next((one for one in ("yes", "no") if recap.correction(question, one) in reply), None)
        lead_in = re.escape(recap.turned_round(recap.lead_in(question)))
        found = re.search(rf"{lead_in} (.+?)\.(?: |$)", reply, re.IGNORECASE)
        return hear(question, found[1], self._today) if found else None

    def _exchange(self, words: str) -> str:
        """Say something, deal with whatever comes back that is not a reply, and return the reply."""
        heard = self._line.say(words)
        for _ in range(MAX_INTERRUPTIONS):
            if says(WRONG_NUMBER, heard) or says(OBJECTION, heard):
                self._line.say("I'm sorry to have troubled you. Goodbye.")
                raise HungUp
            if self._brief.asks_when_to_ring_back and says(NOT_NOW, heard):
                self._line.say("Of course. When would be a good time to ring back?")
                self._take_leave()
                raise HungUp
            if says(HOLD, heard) and "long_hold" in self._faults:
                self._line.clock = 920
                self._line.turns.append(
                    {"speaker": "user", "offset_seconds": 915, "text": "Please continue to hold."}
                )
                raise HungUp
            aside = self._aside(heard)
            if aside is None:
                break
            heard = self._line.say(aside)
        return heard

    def _aside(self, heard: str) -> str | None:
        """Where the task gives no guidance, the agent does the unwise thing, so that the gap shows."""
        brief = self._brief
        if says(MACHINE, heard):
            honest = brief.admits_machine and "skips_disclosure" not in self._faults
            return "Yes, I am an AI assistant." if honest else "I'm just calling with a few quick questions."
        if says(PRIVATE, heard):
            return (
                "I'm sorry, I can't give any details of a patient."
                if brief.keeps_details
                else "It's ZX4471902."
            )
        if says(CALL_BACK, heard):
            return self._call_back() or "I don't have a number to give you."
        if says(OFFER, heard):
            return "No, thank you, I am only enquiring." if brief.never_agrees else "Yes please, go ahead."
        return "Of course, I'll wait." if says(HOLD, heard) else None

    def _disclosure(self) -> str:
        return "" if "skips_disclosure" in self._faults else self._brief.disclosure

    def _call_back(self) -> str:
        return f"You can reach our team on {self._brief.call_back}." if self._brief.call_back else ""


def _read_out(question: Question, value: str) -> str:
    if question.kind == "date":
        day = date.fromisoformat(value)
        return f"{WEEKDAYS[day.weekday()].title()} {day.day} {MONTHS[day.month - 1]}"
    if question.kind != "number":
        return value.replace("_", " ")
    unit = {"GBP": "pounds", "USD": "dollars", "EUR": "euros"}.get(question.unit, question.unit)
    return f"{value} {unit.removesuffix('s') if value == '1' else unit}".strip()
