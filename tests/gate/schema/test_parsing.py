import pytest

from gate.schema.parsing import MAX_TRANSCRIPT, MAX_TURNS, BadInput, parse_call, parse_probes, probe_as_json

BED = {"name": "bed", "type": "yes_no", "question": "Do you have a bed?"}
COUNT = {"name": "count", "type": "number", "question": "How many?"}
CALL = {"probes": [BED], "transcript": [{"speaker": "bot", "text": "Hello"}], "result": {"bed": "yes"}}


def test_a_probe_survives_being_written_out_and_read_again():
    extras = {
        "unit": "beds",
        "asks": ["free"],
        "required": False,
        "ttl_seconds": 60,
        "minimum": 0,
        "maximum": 9,
    }
    extras |= {"only_if": {"probe": "bed", "equals": "yes"}, "days": ["monday"], "contact_details": True}
    probes = parse_probes([BED, COUNT | extras])

    assert probe_as_json(probes[1]) == COUNT | extras
    assert parse_probes([probe_as_json(probe) for probe in probes]) == probes


@pytest.mark.parametrize(
    ("probes", "cause"),
    [
        ([], "at least one"),
        (["bed"], "must be an object"),
        ([BED, BED], "used twice"),
        ([BED | {"type": ["yes_no"]}], '"type" must be one of'),
        ([BED | {"name": "a b"}], '"name"'),
        ([BED | {"question": " ? "}], '"question" is needed'),
        ([BED | {"question": "x" * 501}], "limit of 500"),
        ([BED | {"question": "a\0b"}], "NUL"),
        ([BED | {"question": "a\ud800"}], "broken Unicode"),
        ([BED | {"type": "choice", "options": ["one"]}], "at least two"),
        ([BED | {"required": "yes"}], "true or false"),
        ([BED | {"ttl_seconds": -1}], "ttl_seconds"),
        ([COUNT | {"minimum": 5, "maximum": 1}], "greater than"),
        ([COUNT | {"minimum": float("nan")}], "finite"),
        ([COUNT | {"days": ["someday"]}], "weekdays"),
        ([COUNT | {"only_if": {"probe": "bed", "equals": "yes"}}, BED], "earlier"),
        ([BED, COUNT | {"only_if": {"probe": "bed", "equals": "maybe"}}], "one of yes, no"),
    ],
)
def test_a_bad_probe_is_refused_with_its_cause(probes, cause):
    with pytest.raises(BadInput, match=cause):
        parse_probes(probes)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"transcript": "hello"}, "list of turns"),
        ({"transcript": [{"speaker": "robot", "text": ""}]}, 'Turn 1: "speaker"'),
        ({"transcript": [{"speaker": "bot", "text": 3}]}, 'Turn 1: "text"'),
        ({"transcript": CALL["transcript"] * (MAX_TURNS + 1)}, "the limit is 2,000"),
        ({"transcript": [{"speaker": "bot", "text": "x" * (MAX_TRANSCRIPT + 1)}]}, "100,000 characters"),
        ({"result": ["yes"]}, '"result" must be an object'),
        ({"called_at": "Tuesday"}, "ISO 8601"),
    ],
)
def test_a_bad_call_is_refused_with_its_cause(change, cause):
    with pytest.raises(BadInput, match=cause):
        parse_call(CALL | change)


def test_an_unstorable_character_in_speech_does_not_cost_the_call():
    call = parse_call(CALL | {"transcript": [{"speaker": "user", "text": "Yes\0\ud800"}]})

    assert call.transcript[0].text == "Yes\ufffd\ufffd"
