import io
import json
import random
import sys

import pytest
from django.core.management import CommandError, call_command

from gate.saved.files import read_entries
from holdline_lib.decoding import NotText, decode
from ledger.importing.reading.files import read_table
from rehearsal.files import Unusable, read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
SAID = "Muñoz House, St Mary’s Road: £950 a week"
JUNK = random.Random(1).randbytes(4096)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_reader_takes_every_encoding(encoding, tmp_path):
    path, line = tmp_path / "saved", json.dumps({"said": SAID}, ensure_ascii=False)
    path.write_bytes(f"\n{line}\n{line}\n".encode(encoding))

    assert read_text(path) == f"\n{line}\n{line}\n"
    assert [entry.data for entry in read_entries(str(path))] == [{"said": SAID}] * 2
    assert read_table(f"{SAID}\t0161 496 0001".encode(encoding)).rows[0].cells == [SAID, "0161 496 0001"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("last", ["é", "£9"])
def test_one_accent_at_the_end_of_a_large_file_is_read(encoding, last):
    text = "Oak House,1 Mock Street,0161 496 0001\n" * 300_000 + last

    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "No.\n", "a@b.co", "José\r\n", "Zoë Li", "£950", "½ mile", "A¬B¬¬¬£9¬“C”"]
)
def test_a_very_short_file_or_one_full_of_symbols_is_read(text, encoding):
    assert decode(text.encode(encoding)).text == text


def test_a_named_encoding_holds_unless_a_mark_says_otherwise():
    assert decode("Łąka".encode("cp1250"), "cp1250").text == "Łąka"
    assert decode(SAID.encode("utf-16"), "cp1250").text == SAID
    with pytest.raises(NotText):
        decode(SAID.encode("cp1252"), "utf-8")


def test_binary_junk_is_named_as_such(tmp_path, monkeypatch):
    (tmp_path / "junk").write_bytes(JUNK)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(JUNK)))

    with pytest.raises(ValueError, match="not text"):
        read_table(JUNK)
    with pytest.raises(Unusable, match="not a text file"):
        read_text(tmp_path / "junk")
    with pytest.raises(CommandError, match="not text"):
        call_command("redact")


def test_each_line_of_calls_is_read_by_itself_and_as_it_arrives(monkeypatch):
    line = json.dumps({"said": SAID}, ensure_ascii=False) + "\n"
    lines = [line.encode(), line.encode("cp1252"), b"\x81\xd8\xd8\x81\n", line.encode()]
    stream = io.BufferedReader(io.BytesIO(b"".join(lines)))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    entries = read_entries("-")

    assert (next(entries).data, stream.tell()) == ({"said": SAID}, len(lines[0]))
    second, bad, last = entries
    assert second.data == last.data == {"said": SAID}
    assert (bad.where, bad.problem) == ("standard input, line 3", str(NotText()))
