import re

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from gate.redaction import find_identifier, redact, redact_turns
from gate.redaction.streams import redact_bytes
from holdline_lib.decoding import NotText
from tests.gate.redaction.score import MARKERS, load, rules_alone

SAID = ["oh", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
TURNS = [turn for example in load("examples.txt") for turn in example.turns]
VOCABULARY = sorted({word for turn in TURNS for word in turn.split()} | {"[name]", "[phone number]"})

babble = st.lists(st.sampled_from(VOCABULARY), max_size=14).map(" ".join)
speech = st.one_of(st.text(max_size=60), babble, st.lists(st.sampled_from(TURNS), max_size=3).map(" ".join))


def seeded(test, examples=150):
    return seed(3)(settings(max_examples=examples, deadline=None, database=None)(test))


def without_the_model(test):
    """For what the rules must take out by themselves."""
    return rules_alone()(seeded(test))


def with_the_model(test):
    return seeded(test, examples=40)


@st.composite
def phone_groups(draw):
    """A London number from the range kept for fiction, in three groups, written or said."""
    groups = ["020", "7946", "0" + draw(st.text("0123456789", min_size=3, max_size=3))]
    if draw(st.booleans()):
        return groups
    said = [" ".join(SAID[int(digit)] for digit in group) for group in groups]
    return [re.sub(r"\b(\w+) \1\b", r"double \1", group) for group in said] if draw(st.booleans()) else said


def has_digits(text):
    return bool(re.search(rf"\d|\b(?:{'|'.join(SAID)})\b", text))


@without_the_model
@given(
    phone_groups(),
    st.sampled_from([" ", ", ", "-", " um ", "... ", ". ", ", um, "]),
    st.sampled_from(["", "it's ", "Ring "]),
)
def test_no_digit_of_a_phone_number_survives(groups, gap, lead):
    assert not has_digits(redact(f"{lead}{gap.join(groups)}, thanks"))


@without_the_model
@given(phone_groups(), st.sampled_from([[], ["Yes."], ["mm-hm"], ["Okay, go on"]]))
def test_no_digit_survives_when_the_number_is_split_over_turns(groups, acknowledgement):
    turns = [("user", text) for group in groups for text in (group, *acknowledgement)]

    assert not has_digits(" ".join(redact_turns(turns)))


@without_the_model
@given(
    st.dates(), st.sampled_from(["{0.day}/{0.month}/{0.year}", "{0.day} {0:%B} {0.year}", "{0:%b} {0.day}"])
)
def test_a_date_of_birth_goes_in_any_layout(born, layout):
    assert redact(f"Her date of birth is {layout.format(born)}.") == "Her date of birth is [date of birth]."


@with_the_model
@given(st.integers(1, 99_999), st.integers(1, 40), st.integers(1, 28), st.integers(1, 10**10))
def test_fees_counts_dates_and_order_references_survive(fee, beds, day, order):
    text = f"It's £{fee:,} a week, {beds} beds from {day} March 2027, order number {order}."

    assert redact(text) == text


@with_the_model
@given(speech)
def test_redacting_twice_changes_nothing_more(text):
    once = redact(text)

    assert redact(once) == once


@with_the_model
@given(st.lists(speech, max_size=5))
def test_a_call_keeps_its_turns_and_is_redacted_once_and_for_all(texts):
    once = redact_turns([("user", text) for text in texts])

    assert len(once) == len(texts)
    assert redact_turns([("user", text) for text in once]) == once


@with_the_model
@given(speech)
def test_only_markers_are_ever_added(text):
    remaining = text
    for piece in MARKERS.split(redact(text)):
        assert piece in remaining
        remaining = remaining[remaining.index(piece) + len(piece) :]


@with_the_model
@given(st.uuids(), st.integers(5, 32), st.integers(1_700_000_000, 2_000_000_000))
def test_a_machine_made_reference_is_never_refused(uuid, size, seconds):
    for reference in (f"case-{uuid}", f"search {uuid.hex[:size]}f", f"run-{seconds}"):
        assert find_identifier(reference) is None


@without_the_model
@given(st.lists(st.binary(max_size=30).map(lambda line: b"." + re.sub(rb"[\r\n\0]", b"", line)), max_size=6))
def test_any_bytes_come_out_as_the_same_number_of_lines_unless_they_are_not_text(lines):
    try:
        assert redact_bytes(b"\n".join(lines)).decode().count("\n") == len(lines)
    except NotText:
        with pytest.raises(UnicodeDecodeError):
            b"\n".join(lines).decode()
