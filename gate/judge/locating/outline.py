"""A call's exchanges set against its probes: which may be whose, and where each one's follow-ups end."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gate.judge.locating.likeness import (
    LIKELY,
    SAME_WORDS,
    asks_for_confirmation,
    likeness,
    shaped_like,
    topic,
)
from gate.judge.locating.passages import Passage
from gate.judge.locating.subjects import Subject
from gate.judge.transcript.cues import FAREWELL
from gate.judge.transcript.exchanges import Exchange, count_questions, is_about_the_call, opens_a_question
from gate.judge.transcript.polarity import agrees, opening
from gate.judge.transcript.words import pattern, words
from gate.judge.values.spoken import digitise
from gate.schema.records import Probe

THREAD_WORDS = 600

_CLARIFYING = pattern(
    r"spell|repeat|again|pardon|did you say|was that|you mean|you said|(?:that|this) (?:right|correct)|"
    r"correct",
    r"confirm|read (?:that|it) back|to check|recap|summar\w+|sure|certain|definite(?:ly)?|exact(?:ly)?|firm",
    r"is that (?:a )?(?:yes|no)|so that's|hear me|still there|hold|wait|take your time",
)
_SUMS_UP = pattern(r"(?:to|let me|i'll)(?: just| quickly)? (?:recap|summari[sz]e|sum up)|in summary")
_CONFIRMS = pattern(r"confirm(?:ing)?|read (?:that|it|those) back|so that's|so i have|all correct")
_ASSENT = frozenset(
    words("yes yeah yep aye oh okay that's that is it all right correct you got spot on thanks thank bye")
)
_REFERS_BACK = pattern(
    r"it|that|those|them|they|their|he|she|his|her|him|one|there|then|^\W*\w+(?: \w+){0,2}\W*$"
)
_LEGIBLE = re.compile(r"[A-Za-z0-9]")
_OFFERS_A_FIGURE = re.compile(r"\b(?:is|was|would) (?:that|it) (?:still |be )?[\d$£€]")


class Outline:
    def __init__(self, probes: Sequence[Probe], exchanges: Sequence[Exchange]) -> None:
        self.exchanges, self._probes = exchanges, probes
        self.likeness = {probe.name: [likeness(probe, e) for e in exchanges] for probe in probes}
        self.subjects = {probe.name: Subject(probe, probes) for probe in probes if probe.about}
        for name, subject in self.subjects.items():
            scored = zip(self.likeness[name], exchanges, strict=True)
            self.likeness[name] = [score if subject.is_asked_in(e) else 0.0 for score, e in scored]
        for probe in filter(asks_for_confirmation, probes):
            # Each read-back replaces the one before.
            scores = self.likeness[probe.name]
            for position in [at for at, score in enumerate(scores) if score >= LIKELY][:-1]:
                scores[position] = 0.0
        self._follows_up = [_follows_up(e, b) for b, e in zip([None, *exchanges], exchanges, strict=False)]
        self._lengths = [sum(len(words(line.text)) for line in e.heard) for e in exchanges]
        for exchange in exchanges:
            exchange.recap = self._is_recap(exchange, probes)
        self._telling = [not _says_nothing(exchange) for exchange in exchanges]
        # An exchange belongs to the probes that match it well, and no worse than any other probe does.
        self._owners: list[set[str]] = []
        self._chief: list[bool] = []  # Whether it is where one of its owners was chiefly asked.
        best = {name: max(scores, default=0) for name, scores in self.likeness.items()}
        with_a_subject = [probe.name for probe in probes if not asks_for_confirmation(probe)]
        for exchange in exchanges:
            here = {name: self.likeness[name][exchange.position] for name in with_a_subject}
            bar = min(SAME_WORDS, max([LIKELY, *here.values()]))
            owners = {name for name, score in here.items() if score >= bar}
            self._owners.append(owners)
            self._chief.append(bool(exchange.questions) and any(here[name] >= best[name] for name in owners))
        self._first_question = next((at for at, owners in enumerate(self._owners) if owners), len(exchanges))

    def _is_recap(self, exchange: Exchange, probes: Sequence[Probe]) -> bool:
        """A recap can withdraw an answer but never prove one, so it is no probe's exchange."""
        at, sums_up = exchange.position, exchange.recap or _SUMS_UP.search(exchange.said)
        if not (sums_up or _CONFIRMS.search(exchange.said)):
            return False
        if any(self.likeness[probe.name][at] == 1 for probe in probes):
            return False
        asked = [probe for probe in probes if max(self.likeness[probe.name][:at], default=0) >= LIKELY]
        subjects = [subject for probe in asked if (subject := topic(probe.question) & topic(exchange.said))]
        if not (sums_up or any(not one & other for one in subjects for other in subjects)):
            return False
        for probe in probes:
            if not asks_for_confirmation(probe):
                self.likeness[probe.name][at] = 0.0
        return True

    def follows_up(self, exchange: Exchange) -> bool:
        return self._follows_up[exchange.position]

    def candidates(self, probe: Probe) -> list[tuple[float, Exchange]]:
        """The exchanges in which the probe may have been asked, with a rough score, likeliest first."""
        ranked = []
        for exchange, score in zip(self.exchanges, self.likeness[probe.name], strict=True):
            if not exchange.said or (not exchange.questions and score < 0.25 and not _put_to_them(exchange)):
                continue
            if exchange.recap and not asks_for_confirmation(probe):
                continue
            if probe.about and not self.subjects[probe.name].is_asked_in(exchange):
                continue
            beside_the_point = exchange.about_the_call and not is_about_the_call(probe.question)
            if score < LIKELY and (beside_the_point or self._taken(exchange, probe)):
                continue
            if score < SAME_WORDS and self._only_stated(exchange, probe):
                continue
            rank = score + 0.2 * shaped_like(probe, exchange) + 0.1 * bool(exchange.heard)
            if score >= SAME_WORDS:
                rank += 1
            else:
                rank -= 0.3 * bool(self._owners[exchange.position] - {probe.name})
                rank -= 0.15 * self.follows_up(exchange)
            ranked.append((rank, exchange))
        return sorted(ranked, key=lambda item: (-item[0], item[1].position))

    def passage(self, probe: Probe, anchor: Exchange) -> Passage:
        thread: list[Exchange] = []
        later: list[Exchange] = []
        following, size = False, 0
        for exchange in self.exchanges:
            if exchange is anchor or (probe.name in self._owners[exchange.position] and exchange.questions):
                following = True
            elif following:
                following = self._continues(probe, exchange)
            if following and exchange is not anchor and exchange.about_the_call and _is_assent(exchange):
                continue  # The reader might take a yes to "Can you hear me?" for the answer.
            if following:
                size += self._lengths[exchange.position] + 2
                if size <= THREAD_WORDS or exchange is anchor:
                    thread.append(exchange)
            elif thread and self._telling[exchange.position] and not self._only_of_another(probe, exchange):
                later.append(exchange)
        score, first = self.likeness[probe.name][anchor.position], thread[0]
        elliptic = score < 0.3 and len(topic(first.said)) <= 2 and _REFERS_BACK.search(first.said)
        before = self.exchanges[first.position - 1] if first.position else None
        lead_in = before if elliptic and before and before.said else None
        start = min(self._first_question, (lead_in or first).position)
        opened = tuple(line for exchange in self.exchanges[:start] for line in exchange.heard)
        return Passage(
            probe, anchor, score, tuple(thread), tuple(later), lead_in, size > THREAD_WORDS, opened
        )

    def _only_of_another(self, probe: Probe, exchange: Exchange) -> bool:
        """The reader would take another doctor's plain "no" for second thoughts about this one."""
        if not probe.about or exchange.recap:
            return False
        before = self.exchanges[exchange.position - 1]
        if (
            self.follows_up(exchange)
            and _is_assent(exchange)
            and self.subjects[probe.name].is_left_in(before)
        ):
            return self._only_of_another(probe, before)  # A read-back of the other's answer.
        # So it would a no with nothing more to it, to another question about the same doctor.
        elsewhere = any(
            self.likeness[name][exchange.position] == 1 for name in self._owners[exchange.position]
        )
        bare = all(opening(line.text) and not topic(line.text) for line in exchange.heard)
        return (elsewhere and bare) or self.subjects[probe.name].is_untouched_by(exchange)

    def _taken(self, exchange: Exchange, probe: Probe) -> bool:
        """Whether the exchange is wholly another probe's question, leaving nothing over for this one."""
        others = self._owners[exchange.position] - {probe.name}
        exact = sum(self.likeness[name][exchange.position] >= SAME_WORDS for name in others)
        parts = len(exchange.questions) + " ".join(exchange.questions)[4:].count(" and ")
        return exact >= max(parts, 1)

    def _only_stated(self, exchange: Exchange, probe: Probe) -> bool:
        """The agent took the answer for granted, and asked another probe's question in the same breath."""
        if self.likeness[probe.name][exchange.position] < LIKELY or count_questions(exchange) != 1:
            return False
        question = replace(exchange, said=" ".join(exchange.questions))
        if question.said == exchange.said or likeness(probe, question) >= LIKELY:
            return False
        return any(likeness(other, question) >= LIKELY for other in self._probes)

    def _continues(self, probe: Probe, exchange: Exchange) -> bool:
        if self._chief[exchange.position] or exchange.recap:
            return False
        if probe.about and self.subjects[probe.name].is_left_in(exchange):
            return False
        if self.follows_up(exchange):
            return True
        return not self._owners[exchange.position] and self.likeness[probe.name][exchange.position] >= 0.3


def _says_nothing(exchange: Exchange) -> bool:
    """Silence, a goodbye, or a bare yes to a recap."""
    heard = " ".join(line.text for line in exchange.heard)
    return not heard or bool(FAREWELL.fullmatch(heard) or (exchange.recap and _is_assent(exchange)))


def _is_assent(exchange: Exchange) -> bool:
    heard = " ".join(line.text for line in exchange.heard)
    return agrees(heard) and _ASSENT.issuperset(words(heard))


def _follows_up(exchange: Exchange, before: Exchange | None) -> bool:
    said = exchange.said
    if not exchange.questions or _CLARIFYING.search(said) or _OFFERS_A_FIGURE.search(digitise(said).text):
        return True
    # Nothing came back that could be made out, so the agent checks the line or asks again in short.
    unheard = before and before.questions and not any(_LEGIBLE.search(line.text) for line in before.heard)
    if before and unheard and (exchange.about_the_call or topic(said) <= topic(before.said)):
        return True
    if before and said.lower().startswith("sorry") and set(words(said)[1:]) <= set(words(before.said)):
        return True  # "Sorry, how many?"
    echoed = bool(before and any(topic(line.text) & topic(said) for line in before.heard))
    if not any(opens_a_question(question) for question in exchange.questions):
        return echoed or len(words(said)) <= 7
    return echoed and bool(re.search(r"(?i)\b(?:is that|would that be|that's)\b", said))


def _put_to_them(exchange: Exchange) -> bool:
    """A statement that was taken as a question, such as "So you don't admit on Sundays"."""
    stated = re.search(r"(?i)(?:^|\. )(?:so|and|you)\b", exchange.said)
    return bool(stated and exchange.heard and opening(exchange.heard[0].text))
