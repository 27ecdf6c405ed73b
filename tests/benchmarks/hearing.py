"""Measure the second hearing on synthetic speech: python -m tests.benchmarks.hearing [--set tuning]

docs/hearing.md has the method. Reading the failures of `held-out` would make it a tuning set too.
"""

import argparse
import io
import json
import re
import statistics
import time
import wave
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import datetime
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path

import numpy as np

from gate.hearing.applying import apply_hearing, deciding_turns
from gate.hearing.audio import FULL_SCALE, RATE, as_wav, decode
from gate.hearing.changes import words_of
from gate.hearing.listening import listen
from gate.hearing.model_files import LARGER_RECOGNISER, RECOGNISER
from gate.hearing.records import SecondHearing
from gate.hearing.whisper import AT_ONCE, Whisper, load_whisper
from gate.judge import judge_call, load_reader
from gate.judge.values.spoken import digitise
from gate.schema.parsing import parse_probes
from gate.schema.records import CallRecord, CallResult, Turn
from gate.schema.vocabulary import Reason
from rehearsal.agent.hearing import hear
from rehearsal.agent.line import WORDS_A_SECOND, Utterance
from rehearsal.brief import Question
from rehearsal.sound.line import LINES
from rehearsal.sound.recording import record
from rehearsal.sound.voices import CALLEES

SETS = Path(__file__).parents[1] / "gate" / "hearing"
CALLED_AT = datetime.fromisoformat("2027-03-08T10:00:00+00:00")
WEAKER = replace(RECOGNISER, name="openai/whisper-tiny", revision="169d4a4341b33bc18d8881c4b69c2e104e1cc0af")
KINDS = ("planted mishearing", "weaker recogniser's mishearing", "right, as spoken", "right, by the weaker")


@dataclass
class Trial:
    kind: str
    groups: tuple[str, ...]
    call: CallRecord
    result: CallResult
    hearing: SecondHearing
    by_the_smaller: SecondHearing


class Remembering:
    """A reply's transcripts mostly lead to the same sound, which need be heard only once."""

    def __init__(self, whisper):
        self.whisper, self.heard = whisper, {}

    def transcribe(self, samples):
        if (key := hash(samples.tobytes())) not in self.heard:
            self.heard[key] = self.whisper.transcribe(samples)
        return self.heard[key]


def spoken_call(answers):
    lines = [line for one in answers for line in (("bot", one["question"]), ("user", one["said"]))]
    spoken, clock = [], 0.4
    for speaker, text in [*lines, ("bot", "Thank you. Goodbye.")]:
        spoken.append(Utterance(speaker, text, clock))
        clock += 1 + len(text.split()) / WORDS_A_SECOND
    return spoken


def call_of(answers, spoken, replies, values):
    """Its times are whole seconds, as CALL-E's are."""
    probes = [
        {"name": f"q{n}"} | {key: one[key] for key in ("type", "question", "options", "unit") if one.get(key)}
        for n, one in enumerate(answers)
    ]
    texts = iter(replies)
    turns = [Turn(u.speaker, u.text if u.speaker == "bot" else next(texts), int(u.start)) for u in spoken]
    reported = {probe["name"]: value for probe, value in zip(probes, values, strict=True)}
    return CallRecord(parse_probes(probes), tuple(turns), reported, called_at=CALLED_AT)


def on_one_channel(recording):
    with wave.open(io.BytesIO(recording)) as file:
        both = np.frombuffer(file.readframes(file.getnframes()), "<i2").reshape(-1, 2)
        return as_wav(both.sum(axis=1) / FULL_SCALE, file.getframerate())


def other_values(answer, heard):
    """What an agent might report from the weaker recogniser's words."""
    if answer["type"] == "text":
        said, got = answer["said"].split(), heard.split()
        value = set(words_of(answer["value"]))
        changes = SequenceMatcher(None, *([" ".join(words_of(w)) for w in ws] for ws in (said, got)))
        words = [
            word
            for _, a, b, c, d in changes.get_opcodes()
            for n, word in enumerate(got[c:d])
            if value & set(words_of(said[a + n] if b - a == d - c else " ".join(said[a:b])))
        ]
        changed = "".join(words_of(" ".join(words))) != "".join(words_of(answer["value"]))
        return [" ".join(words).strip(".,")] if words and changed else []
    if answer["type"] == "number":
        found = [float(number) for number in re.findall(r"\d+(?:\.\d+)?", digitise(heard).text)]
    elif answer["type"] == "date":
        found = [hear(Question("", "date"), heard, CALLED_AT.date())]
    else:
        found = answer.get("options") or ["yes", "no"]
    return [value for value in dict.fromkeys(found) if value not in (None, answer["value"])]


def recorded(answers):
    for number, answer in enumerate(answers):
        voice, line = CALLEES[number % len(CALLEES)], list(LINES)[number % len(LINES)]
        channels = 1 + number // (len(CALLEES) * len(LINES)) % 2
        recording = record(spoken_call([answer]), str(number), voice=voice, quality=LINES[line])
        yield answer, recording, channels, (answer["type"], f"{line} line", f"{channels} channels", voice)


def trials_of(answer, recording, channels, groups, *, reader, weaker, whisper, larger):
    """Only answers that the judge returns: the rest are never heard again."""
    spoken, whisper, larger = spoken_call([answer]), Remembering(whisper), Remembering(larger)
    theirs = decode(recording)[0, round((spoken[1].start - 0.3) * RATE) :]
    heard = weaker.transcribe(theirs / np.float32(FULL_SCALE)).texts[0]
    recording = recording if channels == 2 else on_one_channel(recording)
    versions = [
        [(KINDS[0], answer["misheard"], answer["misheard_value"])],
        [(KINDS[2], answer["said"], answer["value"])],
        [(KINDS[3], heard, answer["value"]), *((KINDS[1], heard, v) for v in other_values(answer, heard))],
    ]
    for reports in versions:
        for kind, text, value in reports:
            call = call_of([answer], spoken, [text], [value])
            if wanted := deciding_turns(result := judge_call(call, reader=reader, quoted=False)):
                hear_it = partial(listen, recording, call.transcript, wanted, whisper=whisper)
                yield Trial(kind, groups, call, result, hear_it(larger=larger), hear_it())
                break


def trials(answers, reader, whisper, larger):
    of = partial(trials_of, reader=reader, weaker=Whisper(WEAKER.folder()), whisper=whisper, larger=larger)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        for some in pool.map(lambda one: list(of(*one)), recorded(answers)):
            yield from some


def ending(trial, hearing, reader):
    field = apply_hearing(trial.call, trial.result, hearing, reader).fields["q0"]
    return "withheld" if field.reason is Reason.MISHEARD else f"heard {field.heard}"


def report(heard, reader):
    counts = defaultdict(Counter)
    for trial in heard:
        how = ending(trial, trial.hearing, reader)
        side = "all mishearings" if trial.kind in KINDS[:2] else "all right answers"
        for name in (side, f"{side}: {trial.kind}", *(f"{side}: {group}" for group in trial.groups)):
            counts[name][how] += 1
        alike = trial.hearing == trial.by_the_smaller
        counts[f"without the larger model: {side}"][
            how if alike else ending(trial, trial.by_the_smaller, reader)
        ] += 1
    for name, found in sorted(counts.items()):
        shares = (
            f"{how} {found[how] / found.total():.1%}" for how in ("withheld", "heard twice", "heard once")
        )
        print(f"{name:52} {found['withheld']:3} of {found.total():3}: {', '.join(shares)}")


def time_five(answers, reader, whisper, larger):
    times = []
    for start in range(0, 50, 5):
        five = answers[start :: len(answers) // 5][:5]
        spoken = spoken_call(five)
        call = call_of(five, spoken, [one["said"] for one in five], [one["value"] for one in five])
        recording, result = record(spoken, str(start)), judge_call(call, reader=reader)
        replies = [at for at, turn in enumerate(call.transcript) if turn.speaker == "user"]
        began = time.perf_counter()
        hearing = listen(recording, call.transcript, replies, whisper=whisper, larger=larger)
        apply_hearing(call, result, hearing, reader)
        times.append(time.perf_counter() - began)
    print(f"five answers: median {statistics.median(times):.1f} s, worst {max(times):.1f} s of {len(times)}")


def read(name):
    return [json.loads(line) for line in (SETS / f"{name}.jsonl").read_text("utf-8").splitlines()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=("held-out", "tuning"), default="held-out")
    answers, reader = read(parser.parse_args().set), load_reader()
    recognisers = load_whisper(), load_whisper(model=LARGER_RECOGNISER)
    print(f"{len(answers)} answers. The voices are synthetic, and no real recording has been tried.")
    time_five(answers, reader, *recognisers)
    report(trials(answers, reader, *recognisers), reader)


if __name__ == "__main__":
    main()
