"""Rates on labelled sets. None is held at zero, which would reward a rule for one line."""

import random
import re
from dataclasses import replace

import pytest

from tests.gate.redaction.score import Case, leaks, load, rules_alone, score

LEARNT_FROM = [case for name in "abcdefg" for case in load(f"turns-{name}.jsonl")] + load("examples.txt")
LEARNT_FROM += load("blind-1.jsonl") + load("blind-2.jsonl")
FIGURES = re.compile(
    r"\d|@|\b(?:dot|oh|two|three|four|five|six|seven|eight|nine|\w+teen|(?:twen|thir|for|fif|six)ty)\b"
)
# Whether an address is a home is the model's to say.
AN_ADDRESS = re.compile(
    r"\b(?:road|street|lane|close|drive|avenue|terrace|rise|grove|court|boulevard|crescent|bank|calle"
    r"|[a-z]{1,2}\d\d? \d[a-z]{2})\b",
    re.IGNORECASE,
)
NUMBERED = [
    replace(
        case, secret=[text for text in case.secret if FIGURES.search(text) and not AN_ADDRESS.search(text)]
    )
    for case in LEARNT_FROM
]
# The most lines that may leak, and that may lose an answer: today's figures, with a little slack.
UNTRAINED = {
    "turns-h.jsonl": (0.03, 0.04),
    # The faults of these two were read, and patterns written for their kinds.
    "blind-3.jsonl": (0.015, 0.025),
    "blind-4.jsonl": (0.015, 0.025),
}
SAMPLE = 165


@pytest.mark.parametrize("name", UNTRAINED)
def test_the_rates_hold_on_lines_that_the_model_was_not_trained_on(name):
    result = score(random.Random(3).sample(load(name), SAMPLE))
    most_leaked, most_lost = UNTRAINED[name]

    assert result.leak_rate <= most_leaked, result.leaked
    assert result.loss_rate <= most_lost, result.lost


def test_the_kinds_of_fault_stay_mended():
    """The tagger learns them from patterns, not from these lines, so it may miss one of a kind."""
    cases = load("faults.jsonl")
    results = {kind: score([case for case in cases if case.kind == kind]) for kind in {c.kind for c in cases}}
    faults = {kind: result.leaked + result.lost for kind, result in results.items()}

    assert all(len(faults[kind]) <= results[kind].cases // 5 for kind in faults), faults
    assert sum(map(len, faults.values())) <= 4, faults


@pytest.mark.parametrize("as_lines", [False, True])
def test_the_rates_hold_on_a_sample_of_the_lines_learnt_from_even_when_run_together(as_lines):
    result = score(random.Random(3).sample(LEARNT_FROM, 150), as_lines)

    assert result.leak_rate <= 0.02, result.leaked
    assert result.loss_rate <= 0.03, result.lost


def test_the_rules_alone_find_numbers_dates_and_email_addresses():
    with rules_alone():
        result = score(NUMBERED)

    assert result.with_secret > 1000
    assert result.leak_rate <= 0.005, result.leaked
    assert result.loss_rate <= 0.005, result.lost


def paused(case, pause, chance):
    secret = case.secret[0]
    words = secret.split(" ")
    at = chance.randrange(1, len(words))
    broken = " ".join(words[:at]).rstrip(",.") + pause + " ".join(words[at:])
    return Case([turn.replace(secret, broken) for turn in case.turns], [broken], [])


@pytest.mark.parametrize("pause", [". ", ", um, "])
def test_a_pause_anywhere_inside_an_identifier_seldom_saves_any_of_it(pause):
    chance = random.Random(3)
    cases = [paused(case, pause, chance) for case in NUMBERED if case.secret and " " in case.secret[0]]

    with rules_alone():
        result = score(cases)

    assert result.with_secret > 700
    assert result.leak_rate <= 0.025, result.leaked


@pytest.mark.parametrize(("after", "leaked"), [("[name] left", False), ("[name] Pike left", True)])
def test_the_score_counts_half_a_name_as_a_leak(after, leaked):
    assert leaks("Joan Pike", "Joan Pike left", after) is leaked
