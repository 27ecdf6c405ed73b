"""A reader without a model, for load runs and tests. It knows only plain answers to verbatim questions."""

from gate.judge.checks import weakness
from gate.judge.locating.likeness import LIKELY, SAME_WORDS, topic
from gate.judge.locating.passages import Passage
from gate.judge.reader.reading import Reading
from gate.judge.transcript.cues import LATE_CORRECTION, SELF_CORRECTION
from gate.judge.transcript.polarity import ANY_NO, ANY_YES, agrees, opening
from gate.judge.transcript.words import words
from gate.judge.values.text import unsaid
from gate.schema.vocabulary import ProbeType


class QuickReader:
    name = "quick"

    def read(self, passage: Passage, answer: str) -> Reading:
        if passage.likeness < SAME_WORDS:
            return Reading(not_asked=1) if passage.likeness < LIKELY else Reading(unclear=0.4, not_asked=0.6)
        replies = [line.text for line in passage.replies]
        heard, afterwards = " ".join(replies), " ".join(line.text for line in passage.afterwards)
        if weakness(heard) or (
            LATE_CORRECTION.search(afterwards) and topic(afterwards) & topic(passage.probe.question)
        ):
            return Reading(unclear=1)
        if passage.probe.type is ProbeType.YES_NO or answer in ("yes", "no"):
            said = next(filter(None, map(opening, replies)), None)
            if said is None or (ANY_NO if said == "yes" else ANY_YES).search(heard):
                return Reading(unclear=1)
            return Reading(supported=1) if said == answer else Reading(contradicted=1)
        agreed = [e.said for e in passage.thread[1:] if e.heard and agrees(e.heard[0].text)]
        final = [part for part in SELF_CORRECTION.split(heard) if words(part)][-1:]
        if not unsaid(answer, [*final, *agreed], "") and {*words(answer)} - {"unknown"}:
            return Reading(supported=1)
        return Reading(unclear=1) if unsaid(answer, replies, "") else Reading(contradicted=1)
