"""A call's exchanges set against its probes: which may be whose, and what else bears on each answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gate.judge.locating.likeness import (
    LIKELY,
    SAME_WORDS,
    asks_for_confirmation,
    likeness,
    shaped_like,
    topic,
)
from gate.judge.locating.passages import Passage
from gate.judge.transcript.cues import CORRECTION, LATE_CORRECTION, NONE_LEFT
from gate.judge.transcript.exchanges import Exchange, is_about_the_call, opens_a_question
from gate.judge.transcript.polarity import agrees, opening
from gate.judge.transcript.words import NEGATIVE_VERB, pattern, sentences, words
from gate.judge.values.spoken import digitise
from gate.schema.records import Probe
from gate.schema.vocabulary import ProbeType

LATER_WORDS = 80  # What the reader has room for, of later turns and of the thread itself.
THREAD_WORDS = 600

_CLARIFYING = pattern(
    r"spell|repeat|again|pardon|did you say|was that|you mean|you said|(?:that|this) (?:right|correct)|"
    r"correct",
    r"confirm|read (?:that|it) back|to check|recap|summar\w+|sure|certain|definite(?:ly)?|exact(?:ly)?|firm",
    r"is that (?:a )?(?:yes|no)|so that's|hear me|still there|hold|wait|take your time",
)
_RECAP = pattern(
    r"recap|summar\w+|confirm\w*|read (?:that|it|those) back|so that's|so i have|make sure|verify|review|"
    r"details"
)
_TURNED_DOWN = pattern(
    NEGATIVE_VERB, r"not|no|unable|unavailable|afraid|closed|gone|full|off|away|instead|booked"
)
_FIGURE = re.compile(r"\d|day\b|tomorrow")
_REFERS_BACK = pattern(
    r"it|that|those|them|they|their|he|she|his|her|him|one|there|then|^\W*\w+(?: \w+){0,2}\W*$"
)
_LEGIBLE = re.compile(r"[A-Za-z0-9]")
_OFFERS_A_FIGURE = re.compile(r"\b(?:is|was|would) (?:that|it) (?:still |be )?[\d$£€]")


@dataclass(frozen=True)
class _Signs:
    """What an exchange shows whichever probe is in question, worked out once."""

    follows_up: (
        bool  # The agent is still on the last question: waiting, reading back or asking to hear it again.
    )
    recap: bool
    said: frozenset[str]
    heard: frozenset[str]
    fresh: frozenset[str]  # What the other end brought up themselves, their own questions aside.
    figure: bool
    length: int
    agrees: bool
    corrects: bool
    goes_back: bool
    none_left: bool


class Outline:
    def __init__(self, probes: Sequence[Probe], exchanges: Sequence[Exchange]) -> None:
        self.exchanges = exchanges
        self.likeness = {probe.name: [likeness(probe, e) for e in exchanges] for probe in probes}
        for probe in filter(asks_for_confirmation, probes):
            # Each read-back replaces the one before.
            scores = self.likeness[probe.name]
            for position in [at for at, score in enumerate(scores) if score >= LIKELY][:-1]:
                scores[position] = 0.0
        self._signs = [_signs(e, before) for before, e in zip([None, *exchanges], exchanges, strict=False)]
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

    def follows_up(self, exchange: Exchange) -> bool:
        return self._signs[exchange.position].follows_up

    def candidates(self, probe: Probe) -> list[tuple[float, Exchange]]:
        """The exchanges in which the probe may have been asked, with a rough score, likeliest first."""
        ranked = []
        for exchange, score in zip(self.exchanges, self.likeness[probe.name], strict=True):
            if not exchange.said or (not exchange.questions and score < 0.25 and not _put_to_them(exchange)):
                continue
            beside_the_point = exchange.about_the_call and not is_about_the_call(probe.question)
            if score < LIKELY and (beside_the_point or self._taken(exchange, probe)):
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
        bearing: list[tuple[int, Exchange]] = []
        subject = topic(probe.question) | topic(anchor.said)
        answer: set[str] = set()
        following, size = False, 0
        for exchange in self.exchanges:
            signs = self._signs[exchange.position]
            if exchange is anchor or (probe.name in self._owners[exchange.position] and exchange.questions):
                following = True
            elif following:
                following = self._continues(probe, exchange)
            if following:
                size += signs.length + 2
                if size <= THREAD_WORDS or exchange is anchor:
                    thread.append(exchange)
                    answer |= signs.heard
            elif thread and (weight := self._bearing(probe, exchange, subject, answer)):
                bearing.append((weight, exchange))
        score, first = self.likeness[probe.name][anchor.position], thread[0]
        elliptic = score < 0.3 and len(topic(first.said)) <= 2 and _REFERS_BACK.search(first.said)
        before = self.exchanges[first.position - 1] if first.position else None
        lead_in = before if elliptic and before and before.said else None
        later, crowded = self._most_telling(bearing)
        return Passage(probe, anchor, score, tuple(thread), later, lead_in, crowded or size > THREAD_WORDS)

    def _taken(self, exchange: Exchange, probe: Probe) -> bool:
        """Whether the exchange is wholly another probe's question, leaving nothing over for this one."""
        others = self._owners[exchange.position] - {probe.name}
        exact = sum(self.likeness[name][exchange.position] >= SAME_WORDS for name in others)
        parts = len(exchange.questions) + " ".join(exchange.questions)[4:].count(" and ")
        return exact >= max(parts, 1)

    def _continues(self, probe: Probe, exchange: Exchange) -> bool:
        if self._chief[exchange.position]:
            return False
        if self.follows_up(exchange):
            return True
        return not self._owners[exchange.position] and self.likeness[probe.name][exchange.position] >= 0.3

    def _bearing(self, probe: Probe, exchange: Exchange, subject: frozenset[str], answer: set[str]) -> int:
        """From 0 to 4, how likely it is that a later exchange goes back to this subject or its answer."""
        signs = self._signs[exchange.position]
        if not signs.length:
            return 0
        if signs.goes_back:
            return 4 if signs.heard & subject or signs.heard & answer else 3
        if signs.recap and (signs.said & subject or signs.said & answer):
            return 3 if not signs.agrees else 2 * (signs.corrects or not signs.said & answer)
        if signs.said & answer and not self._chief[exchange.position] and _TURNED_DOWN.search(exchange.said):
            return 2
        # A yes can be undone by a bare remark ("the room was let this morning"). A name or a figure is
        # undone by a correction, or by another figure.
        figure = probe.type in (ProbeType.NUMBER, ProbeType.DATE) and signs.figure
        if probe.type is not ProbeType.YES_NO and not (signs.corrects or (figure and signs.fresh & subject)):
            return int(
                not exchange.questions and signs.length >= 7 and bool(signs.fresh & (subject | answer))
            )
        if signs.none_left and signs.heard & subject and signs.length >= 5:
            return 2
        if signs.fresh & subject and signs.length >= 5:
            return 2 + signs.corrects
        if signs.corrects and signs.length >= 6 and signs.fresh & answer:
            return 2
        if signs.follows_up and signs.corrects and signs.length >= 3 and signs.said & answer:
            return 2
        unprompted = not exchange.questions or len(exchange.heard) > 1
        return int(signs.length >= (7 if unprompted else 12 if signs.corrects else 20))

    def _most_telling(self, bearing: list[tuple[int, Exchange]]) -> tuple[tuple[Exchange, ...], bool]:
        """As many later exchanges as there is room for, and whether a likely correction was left out."""
        kept, room, crowded = [], LATER_WORDS, False
        for weight, exchange in sorted(bearing, key=lambda item: (-item[0], -item[1].position)):
            size = self._signs[exchange.position].length + 8
            if size <= room or (weight >= 3 and room > 0 and size <= THREAD_WORDS):
                kept.append(exchange)
                room -= size
            else:
                crowded |= weight == 4
        return tuple(sorted(kept, key=lambda exchange: exchange.position)), crowded


def _signs(exchange: Exchange, before: Exchange | None) -> _Signs:
    heard = " ".join(line.text for line in exchange.heard)
    stated = " ".join(
        part for part in sentences(heard) if not (part.endswith("?") and opens_a_question(part))
    )
    return _Signs(
        follows_up=_follows_up(exchange, before),
        recap=bool(_RECAP.search(exchange.said)),
        said=topic(exchange.said),
        heard=topic(heard),
        fresh=topic(stated) - topic(exchange.said),
        figure=bool(_FIGURE.search(digitise(stated).text)),
        length=len(words(heard)),
        agrees=agrees(heard),
        corrects=bool(CORRECTION.search(heard)),
        none_left=bool(NONE_LEFT.search(heard)),
        goes_back=bool(LATE_CORRECTION.search(heard)),
    )


def _follows_up(exchange: Exchange, before: Exchange | None) -> bool:
    said = exchange.said
    if not exchange.questions or _CLARIFYING.search(said) or _OFFERS_A_FIGURE.search(digitise(said).text):
        return True
    # Nothing came back that could be made out, so the agent checks the line or asks again in short.
    unheard = before and before.questions and not any(_LEGIBLE.search(line.text) for line in before.heard)
    if before and unheard and (exchange.about_the_call or topic(said) <= topic(before.said)):
        return True
    echoed = bool(before and any(topic(line.text) & topic(said) for line in before.heard))
    if not any(opens_a_question(question) for question in exchange.questions):
        return echoed or len(words(said)) <= 7
    return echoed and bool(re.search(r"(?i)\b(?:is that|would that be|that's)\b", said))


def _put_to_them(exchange: Exchange) -> bool:
    """A statement that was taken as a question, such as "So you don't admit on Sundays"."""
    stated = re.search(r"(?i)(?:^|\. )(?:so|and|you)\b", exchange.said)
    return bool(stated and exchange.heard and opening(exchange.heard[0].text))
