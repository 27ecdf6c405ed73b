"""`holdline judge --recording`, with the real recogniser and synthetic voices."""

import io
import json
import wave

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from gate import hearing
from tests.gate.hearing.sound import FEE, recording, spoken, transcript

SAID = spoken(FEE["question"], "It is fifty pounds a day.", "Fifteen pounds. Thank you, goodbye.")


@pytest.fixture
def judge(tmp_path):
    def judge(content, value=15, turns=None, calls=1):
        turns = turns or transcript(SAID, fifty="fifteen")
        call = json.dumps({"probes": [FEE], "transcript": turns, "result": {"fee": value}})
        (tmp_path / "call.json").write_text("\n".join([call] * calls))
        if content is not None:
            (tmp_path / "sound").write_bytes(content)
        out = io.StringIO()
        call_command("judge", tmp_path / "call.json", "--recording", tmp_path / "sound", stdout=out)
        return json.loads(out.getvalue())

    return judge


def saved_as(container, codec, rate, layout, *, swapped=False):
    import av

    out = io.BytesIO()
    with av.open(io.BytesIO(recording(SAID))) as source, av.open(out, "w", container) as saved:
        stream = saved.add_stream(codec, rate=rate, layout=layout)
        for frame in source.decode(audio=0):
            if swapped:
                pairs = frame.to_ndarray().reshape(-1, 2)[:, ::-1].reshape(1, -1)
                frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(pairs), "s16", "stereo")
                frame.rate = 8000
            saved.mux(stream.encode(frame))
        saved.mux(stream.encode())
    return out.getvalue()


def silence(seconds):
    out = io.BytesIO()
    with wave.open(out, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16_000 * seconds))
    return out.getvalue()


@pytest.mark.hearing
@pytest.mark.parametrize(
    ("kind", "swapped"),
    [
        (("wav", "pcm_s16le", 8000, "stereo"), True),
        (("wav", "pcm_mulaw", 8000, "mono"), False),
        (("mp3", "mp3", 44100, "mono"), False),
        (("ogg", "libopus", 48000, "stereo"), False),
        (("mp4", "aac", 16000, "stereo"), False),
    ],
)
def test_a_mishearing_is_withheld_though_our_agent_repeats_it(judge, kind, swapped):
    field = judge(saved_as(*kind, swapped=swapped))["fields"]["fee"]

    assert (field["value"], field["reason"]) == (None, "misheard")


@pytest.mark.hearing
def test_a_rightly_heard_answer_is_heard_twice(judge):
    said = spoken(FEE["question"], "It is fifty pounds a day.", "Thank you, goodbye.")
    field = judge(recording(said), 50, transcript(said))["fields"]["fee"]

    assert (field["value"], field["heard"], field["hearing_note"]) == (50, "twice", None)


@pytest.mark.hearing
@pytest.mark.parametrize(
    ("make", "note"),
    [
        (lambda: b"", "damaged"),
        (lambda: b"<html>Sign in</html>", "damaged"),
        (lambda: b"#EXTM3U\n#EXTINF:9,\nother.wav\n", "damaged"),
        (lambda: recording(SAID)[:30], "damaged"),
        (lambda: recording(SAID)[:20] + b"\x34\x12" + recording(SAID)[22:], "damaged"),
        (lambda: recording(SAID)[:40_000], "ends before"),
        (lambda: silence(20), "silent"),
        (lambda: silence(31 * 60), "longer than the limit of 30 minutes"),
    ],
)
def test_a_recording_that_cannot_be_heard_gets_a_note_and_loses_nothing(judge, make, note):
    judged = judge(make())

    field = judged["fields"]["fee"]
    assert (field["value"], field["heard"]) == (15, "once")
    assert note in field["hearing_note"] and judged["warnings"] == [field["hearing_note"]]


@pytest.mark.hearing
def test_a_transcript_without_times_says_so(judge):
    turns = [turn | {"offset_seconds": None} for turn in transcript(SAID, fifty="fifteen")]

    assert "when they spoke" in judge(recording(SAID), turns=turns)["fields"]["fee"]["hearing_note"]


@pytest.mark.hearing
def test_times_before_the_recording_began_lose_nothing(judge):
    turns = [
        turn | {"offset_seconds": turn["offset_seconds"] - 30} for turn in transcript(SAID, fifty="fifteen")
    ]

    assert judge(recording(SAID), turns=turns)["fields"]["fee"]["heard"] == "once"


@pytest.mark.hearing
def test_the_larger_model_hears_only_what_the_smaller_heard_otherwise(judge, settings, monkeypatch):
    from gate.hearing.whisper import Whisper

    settings.HOLDLINE_HEARING_LARGER_MODEL = True
    said, heard_by, transcribe = (
        spoken(FEE["question"], "It is fifty pounds a day.", "Goodbye."),
        [],
        Whisper.transcribe,
    )
    monkeypatch.setattr(Whisper, "transcribe", lambda *given: heard_by.append(given[0]) or transcribe(*given))

    right = judge(recording(said), 50, transcript(said))["fields"]["fee"]
    misheard = judge(recording(said), 15, transcript(said, fifty="fifteen"))["fields"]["fee"]

    assert (right["heard"], misheard["reason"]) == ("twice", "misheard")
    assert [model is heard_by[0] for model in heard_by] == [True, True, False]


@pytest.mark.hearing
def test_the_smaller_model_listens_alone_if_the_larger_is_missing(judge, settings, tmp_path, caplog):
    settings.HOLDLINE_HEARING_LARGER_MODEL, settings.HOLDLINE_HEARING_LARGER_MODEL_DIR = True, str(tmp_path)

    assert judge(recording(SAID))["fields"]["fee"]["reason"] == "misheard"
    assert "HOLDLINE_HEARING_LARGER_MODEL_DIR" in caplog.text


@pytest.mark.hearing
def test_our_agents_words_alone_are_not_their_answer():
    from gate.hearing.listening import without_neighbours
    from gate.hearing.stretches import Stretch

    stretch = Stretch((1,), np.zeros(1), FEE["question"], "Fifteen, thank you. Goodbye.")

    assert without_neighbours("15, thank you.", stretch) == ""
    assert without_neighbours("Fifty. Fifteen, thank you.", stretch) == "Fifty."


def test_it_takes_one_call_a_file_that_exists_and_the_extra(judge, monkeypatch):
    monkeypatch.setattr(hearing, "installed", lambda: False)

    with pytest.raises(CommandError, match=r"Cannot read .*sound: No such file"):
        judge(None)
    with pytest.raises(CommandError, match="of one call, but there are several"):
        judge(b"RIFF", calls=2)
    with pytest.raises(CommandError, match=r"pip install '\.\[hearing\]'"):
        judge(b"RIFF")
