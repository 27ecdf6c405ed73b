import pytest

from gate.redaction import ModelMissing, load_model, model_is_installed, redact, redact_turns, redacted_answer
from gate.redaction.model.tagger import load_tagger


def heard(*texts, ours=()):
    return redact_turns([("user", text) for text in texts], ours=ours)


@pytest.mark.parametrize("written", [str, str.lower, str.upper])
def test_a_name_goes_whatever_is_said_of_it_and_in_any_case(written):
    assert redact(written("Doris tripped on Tuesday")) == f"[name] {written('tripped on Tuesday')}"


def test_a_name_that_nothing_explains_goes_unless_staff_were_asked_about():
    assert heard("Do you have a bed?", "Karen Mills.")[1] == "[name]."
    assert heard("Who should we ask for?", "Hang on.", "Karen Mills.")[2] == "Karen Mills."


def test_a_colleagues_name_may_be_read_back_but_shields_no_patient():
    turns = heard(
        "This is Joan, the manager.", "Thank you, Joan.", "Joan fell last night and is in hospital."
    )

    assert (turns[0], turns[2]) == (
        "This is Joan, the manager.",
        "[name] fell last night and is in hospital.",
    )
    assert heard("This is Joan, the manager.", "Thank you, Joan.")[1] == "Thank you, Joan."


def test_a_spelling_goes_or_stays_with_its_name():
    assert heard("The patient is Mrs Eze, E-Z-E.") == ["The patient is [name], [name]."]
    assert heard("Ask for Ifeoma Eze, E-Z-E.") == ["Ask for Ifeoma Eze, E-Z-E."]


def test_a_spelling_that_ends_like_a_time_still_goes():
    assert "A M" not in redact("Mrs Lam is in room 4 L A M, that is.")
    assert "9 a.m." in redact("We see Mrs Oddie already, so a 9 a.m. call is easy.")


def test_our_own_words_stay_however_they_are_written():
    said = "hester blakemore rang about her mum"

    assert redact(said) == "[name] rang about her mum"
    assert redact(said, ours=["Hester Blakemore"]) == said
    assert redact(said, ours=["Do you accept Hester Blakemore funding?"]) == said


def test_our_own_words_stay_only_as_whole_phrases():
    turns = heard("Rose House, good morning.", "Rose had a fall.", ours=["Rose House"])

    assert turns == ["Rose House, good morning.", "[name] had a fall."]
    assert redact("Mrs Florence Adeyemi had a fall.", ours=["Florence"]) == "[name] had a fall."
    assert redact("Ring 020 7946 0123.", ours=["020"]) == "Ring [phone number]."


def test_an_answer_keeps_a_name_only_if_its_call_did():
    def answer(*said):
        return redacted_answer("Susan", question="Who should we ask for?", said=said, left=heard(*said))

    assert answer("Who should we ask for?", "Susan, in the office.") == "Susan"
    assert answer("Who should we ask for?", "Her daughter Susan.") == "[name]"


def test_a_name_is_found_at_any_depth_in_a_long_turn():
    filler = "We have two beds free and the fee is the same as last year. "

    assert redact(f"{filler * 25}Doris tripped on Tuesday. {filler}") == (
        f"{filler * 25}[name] tripped on Tuesday. {filler}"
    )


def test_the_model_is_loaded_once():
    assert load_tagger() is load_tagger()


def test_without_the_model_speech_is_not_given_back(no_names_model):
    with pytest.raises(ModelMissing, match="dslim/bert-base-NER-uncased at revision"):
        redact("Doris tripped on Tuesday")

    assert not model_is_installed()


def test_damaged_files_are_named_as_such(no_names_model, tmp_path):
    (tmp_path / "vocab.txt").write_text("word\n")
    (tmp_path / "model.safetensors").write_bytes(b"half a download")

    with pytest.raises(ModelMissing, match="damaged"):
        load_model()
