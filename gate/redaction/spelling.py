"""Names spelt out, as in "S-M-I-T-H" or "sierra, mike, india", which the model sees only as letters."""

from collections.abc import Iterator

from gate.redaction import letters
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import Speech, phrase

_REACH = 9
_NAME_TALK = phrase(r"spelt|spelled|spell|spelling|surname|forename|names?")
_THEIR_OWN = phrase(
    r"(?:my|your|(?:manager|deputy|nurse|doctor|pharmacist) 's) (?:\w+ )?(?:name|surname)|"
    r"drug|medicine|medication|brand|street|road|town"
)
_ONE_LETTER = phrase(r"(?:, )?with an? [a-z]|, [b-hj-z](?=$| \.$| ,)")
_INITIALS = frozenset({"nhs", "dob", "mrn", "ssn", "nhi", "cvv", "cvc"})


def _spellings(speech: Speech) -> Iterator[tuple[int, int, str]]:
    for string in letters.strings(speech):
        pieces = letters.trimmed(speech, string)
        spelt = [piece for piece in pieces if piece.text.isalpha() or speech.word(piece.start) in ("oh", "o")]
        if len(spelt) > 2 and len(spelt) > len(pieces) - 3 and any(piece.plain for piece in spelt):
            yield spelt[0].start, spelt[-1].end, "".join(piece.text for piece in spelt).replace("0", "o")


def of_patients(
    speech: Speech, before: Speech, gone: set[int], staff: set[int], patients: set[str], colleagues: set[str]
) -> Iterator[Span]:
    """A spelling goes with the name that it follows. `gone` and `staff` are tokens of this turn's names."""
    gone = set(gone)
    for start, end, _ in speech.find(_ONE_LETTER):
        if start - 1 in gone:
            yield Span(end - 1, end, Kind.NAME)
    for start, end, text in _spellings(speech):
        nearest = next((at for at in range(start, start - _REACH, -1) if at in gone or at in staff), None)
        lead_in = before.before(before.size) if start < _REACH else ""
        talk = f"{lead_in} {speech.before(start)} {speech.after(end, 5)}"
        a_time = speech.between(end - 3, end) in ("a . m", "p . m") and speech.word(end - 4).isdigit()
        if a_time or text.removeprefix("a") in _INITIALS:  # "with a D O B of"
            continue
        if not gone.isdisjoint(range(start, end)):
            theirs = True
        elif nearest is not None:
            theirs = nearest in gone
        else:
            said = text in speech.words[max(start - _REACH, 0) : start] or text in colleagues
            asked = _NAME_TALK.search(talk) or (start < 3 and not patients.isdisjoint(before.words))
            theirs = (
                bool(asked)
                and not said
                and not _THEIR_OWN.search(talk)
                and colleagues.isdisjoint(before.words)
            )
        if theirs or (text in patients and nearest not in staff):
            gone.add(end - 1)
            yield Span(start, end, Kind.NAME)
