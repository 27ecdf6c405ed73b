import io
import sys

import pytest
from django.core.management import CommandError, call_command

from gate.redaction.streams import redact_lines

TEXT = "What's her date of birth?\n\n3 March 1941\nIt's £1,250, ask for Zoë on 0161 496 0123\n"
REDACTED = "What's her date of birth?\n\n[date of birth]\nIt's £1,250, ask for Zoë on [phone number]\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_gives_the_same_lines_however_it_was_saved(encoding, ending, monkeypatch, capsysbinary):
    saved = TEXT.replace("\n", ending).encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved)))

    call_command("redact")

    assert capsysbinary.readouterr().out.decode() == REDACTED


def test_a_colleague_is_remembered_for_a_few_lines_only():
    lines = ["Ask for Joan Pike.", "Joan Pike?", *["We have a bed."] * 4, "Joan Pike?"]

    result = redact_lines(lines)

    assert (result[1], result[-1]) == ("Joan Pike?", "[name]?")


def test_without_the_model_nothing_is_written(no_names_model, monkeypatch, capsysbinary):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Doris tripped on Tuesday\n")))

    with pytest.raises(CommandError, match=r"lacks vocab\.txt and model\.safetensors"):
        call_command("redact")

    assert capsysbinary.readouterr().out == b""
