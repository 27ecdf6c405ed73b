"""Seeded properties of the rules. Those of the model are in test_model.py."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from gate.schema.parsing import BadInput, parse_call
from tests.gate.judge.calls import ADMISSION, BED, BEDS, CARE, FEE, MANAGER, Gullible, ask, judge

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
PROBES = (BED, BEDS, FEE, ADMISSION, MANAGER, CARE)
WORDS = """yes no not oh one two twenty thirty-first hundred thousand point half quarter a and of the to
    or past week month days next last Monday tomorrow February May 31st 99/99 0 2.5 1,200 9999 25:61 £ - , .
    ? pm dozen double ² ٣ İ ß ½ pounds until closed sorry if both""".split()  # noqa: SIM905
speech = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=30)
values = st.one_of(
    speech,
    st.floats(),
    st.integers(),
    st.booleans(),
    st.none(),
    st.dates().map(str),
    st.lists(st.none(), max_size=1),
)
documents = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(["bot", "text", "x"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["probes", "transcript", "name", "type", "question", "speaker"]), inner
        )
    ),
)


@seeded
@given(st.sampled_from(PROBES), values, st.lists(speech, max_size=3))
def test_any_speech_and_any_value_get_a_verdict_and_only_a_returned_field_has_a_value(probe, value, replies):
    field = ask(probe, value, *replies, reader=Gullible())

    assert (field.value is not None) == field.returned
    json.dumps([field.as_json(), field.claimed], allow_nan=False)


@seeded
@given(st.lists(speech, min_size=1, max_size=3))
def test_yes_and_no_never_both_verify(replies):
    assert not all(ask(BED, value, *replies, reader=Gullible()).returned for value in ("yes", "no"))


@seeded
@given(st.sampled_from(PROBES), values, speech)
def test_the_agents_words_alone_never_verify(probe, value, words):
    result = judge(
        [probe], {probe.name: value}, f"A: {probe.question}", f"A: {words} {value}", reader=Gullible()
    )

    assert not result.fields[probe.name].returned


@seeded
@given(st.integers(0, 99_999), st.integers(0, 99_999))
def test_a_figure_verifies_itself_and_no_other(said, claimed):
    assert ask(FEE, said, f"It's {said:,}.", reader=Gullible()).returned
    assert ask(FEE, claimed, f"It's {said:,}.", reader=Gullible()).returned == (said == claimed)


@seeded
@given(documents)
def test_any_json_is_a_call_or_a_named_refusal(document):
    try:
        assert parse_call(document).probes
    except BadInput as error:
        assert str(error).endswith(".")
