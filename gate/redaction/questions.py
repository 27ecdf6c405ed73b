"""What a turn asks for, which sets the default for its answer: a patient's details go, and a place's stay."""

from dataclasses import dataclass
from enum import Enum, auto

from gate.redaction import number_cues
from gate.redaction.spans import Kind, Span
from gate.redaction.speech import MARKER, Speech, opening, phrase


class Asked(Enum):
    NAME = auto()
    """A patient's or a relative's, as is everything down to `IDENTITY`."""
    WHO = auto()
    SPELLING = auto()
    ADDRESS = auto()
    WHERE = auto()
    POSTCODE = auto()
    IDENTITY = auto()
    STAFF = auto()
    PREMISES = auto()
    """Where a business is, or where to write to it."""
    THING = auto()
    """An area, a plan, a firm or a product."""


_OF_A_BUSINESS = frozenset({Asked.STAFF, Asked.PREMISES, Asked.THING})
PERSON = (
    r"(?:patient|resident|client|member|service user|customer|baby|child|lady|gentleman|policy ?holder|"
    r"subscriber|insured|beneficiary|guarantor|next of kin|emergency contact|power of attorney|relative|"
    r"family|mother|father|mum|mom|dad|wife|husband|spouse|partner|son|daughter|brother|niece|nephew)s?"
)
PLACE = (
    r"(?:branch|office|shop|store|surgery|clinic|pharmacy|chemist|hospital|practice|facility|depot|warehouse|"
    r"company|agency|business|site|lab|hospice|centre|center|department|(?:care|nursing|sister) home|"
    r"claims?|appeals?|invoices?|remittance|clinicals)"
)
_JOB = (
    r"(?:manager|deputy|owner|director|administrator|matron|nurse|pharmacist|doctor|gp|physician|prescriber|"
    r"consultant|clinician|physio|\w+ist|co(?: - )?ordinator|supervisor|assessor|driver|lead|rep|"
    r"social worker|in charge|on duty|on call)s?"
)
_REACH = 30
_PREMISES_TURNS = 3
_PRIVATE = frozenset(f"[{kind}]" for kind in (Kind.NAME, Kind.ADDRESS, Kind.BIRTH, Kind.IDENTITY))
_REQUEST = opening(
    r"(?:(?:and|so|okay|ok|sorry|right|thanks|just|now|,) )*(?:who|whos|what|whats|which|where|wheres|how|"
    r"(?:can|could|may|would|do) (?:i|you)|please|spell|confirm|i (?:'ll |just )?need)"
)
_A_PERSON = phrase(PERSON)
_THEIRS = phrase(rf"her|his|she|he|him|{PERSON}")
_OURS = phrase(rf"your|yours|our|ours|home 's|of the home|{PLACE}|{_JOB}")
_OWNER = phrase(rf"(?:your|{PLACE}(?: 's)?|{_JOB}(?: 's)?) (?:(?!{PERSON} )\w+ )?(?:\w*name|address|\w*code)")
_SPELL = phrase(r"spell|spelt|spelled|spelling|with an? [a-z](?= \?| or)")
_NAME = phrase(r"(?:sur|fore)?names?|(?:she|he) called")
_PERSONAL_NAME = phrase(r"surname|forename|(?:first|last|full|family|given|middle|maiden) name|name on|under")
_NAME_OF_A_THING = phrase(
    r"drugs?|medicines?|medication|tablets?|brand|product|plan|insurer|insurance|ward|unit|street|road|town|"
    r"condition|diagnosis|home|e (?:- )?mail|email|web|website"
)
_POSTCODE = phrase(r"post ?code|postal code|zip|zipcode|eircode")
_ADDRESS = phrase(r"(?<!email )(?<!mail )(?<!web )(?<!we )(?<!i )address|(?:house|flat|apartment) number")
_WHERE = phrase(r"where|wheres|whereabouts|which (?:house|flat|street)")
_GOES_HOME = phrase(r"lives?|living|stay|staying|deliver\w*|house|flat")
_WRITING_TO = phrase(r"are you|(?:i|we) (?:send|mail|post|submit|return)")
_WHO = phrase(
    rf"(?:who|whos)(?: 's| is| has| holds)?(?: the| her| his)? {PERSON}(?! 's)|which {PERSON}|"
    r"(?:who|whos) (?:\S+ ){1,4}for(?= \?|$)(?<!ask for)"
)
_STAFF = phrase(
    rf"(?:who|whos|which|name of) (?:\S+ ){{0,4}}{_JOB}|{_JOB} 's name|your (?:\w+ )?(?:sur)?name|"
    rf"(?:is|speak to|speak with) (?:the|your) (?:\w+ )?{_JOB}|"
    r"who (?:\S+ ){1,5}(?:ask for|(?:speak|speaking|talk|talking) (?:to|with))|"
    r"who (?:does|handles|deals|runs|manages|signs|covers|will do)"
)
_THING = phrase(
    r"(?:which|what) (?:\w+ )?(?:(?:area|town|village|region|unit|ward|wing|floor|plan|insurer|supplier|"
    r"wholesaler|brand|make|model|language|drug|medication|product|hospital|home|network|lab|tool)s?|"
    r"count(?:y|ies)|cit(?:y|ies)|facilities|equipment|insurance)|who (?:owns|supplies|provides|makes)|"
    r"(?:you|we)(?: \S+){0,2} (?:cover|serve|stock)|"
    r"(?:who|whos) (?:\S+ ){1,6}(?:payer|carrier|insurer|supplier)|"
    r"(?:sister|other|another) (?:homes?|branch|branches|sites?|locations?)|catchment"
)
_WHICH_PLACE = phrase(rf"(?:which|what) (?:{PLACE}|branches|location)")


def _question(speech: Speech) -> str:
    """The last sentence that asks something, though "Take your time." may follow it."""
    end = next(
        (at + 1 for at in range(speech.size, speech.size - 8, -1) if speech.word(at) == "?"), speech.size
    )
    floor = max(end - _REACH, 0)
    start = next((at + 1 for at in range(end - 2, floor, -1) if speech.closes_sentence(at)), floor)
    said = speech.between(start, end)
    return said if said.endswith("?") or _REQUEST.match(said) else ""


def _place(said: str, theirs: bool, ours: bool) -> Asked | None:
    if _POSTCODE.search(said):
        return Asked.PREMISES if ours else Asked.POSTCODE if theirs else None
    homely = theirs or bool(_GOES_HOME.search(said))
    if _ADDRESS.search(said):
        return Asked.PREMISES if ours else Asked.ADDRESS if homely else None
    if _WHERE.search(said) and not theirs and (ours or _WRITING_TO.search(said)):
        return Asked.PREMISES
    if _WHERE.search(said) and _GOES_HOME.search(said):
        return Asked.WHERE
    return Asked.PREMISES if _WHICH_PLACE.search(said) else None


def asks(speech: Speech, of_a_patient: bool | None = None) -> Asked | None:
    """`of_a_patient` says whom the talk was last about, if that is known, for "And the postcode?"."""
    said = _question(speech)
    if not said:
        return None
    named = bool(_THEIRS.search(said))
    ours = bool(_OWNER.search(said) or (_OURS.search(said) and not named))
    theirs = not ours and (named or bool(of_a_patient))
    a_thing = _NAME_OF_A_THING.search(said)
    if _SPELL.search(said):
        # Just after a colleague is named, "her surname" is that colleague's.
        likely = of_a_patient is not False and (theirs or _NAME.search(said))
        return Asked.SPELLING if (likely or _A_PERSON.search(said)) and not (ours or a_thing) else None
    if place := _place(said, theirs, ours):
        return place
    if _WHO.search(said):
        return Asked.WHO
    if _STAFF.search(said):
        return Asked.STAFF
    if _NAME.search(said) and not ours and not a_thing:
        personal = _PERSONAL_NAME.search(said) and of_a_patient is not False
        return Asked.NAME if named or personal else None
    cues = list(number_cues.cues(Speech(said)))
    if cues and cues[-1].role == "identity" and not ours:
        return Asked.IDENTITY
    return Asked.THING if _THING.search(said) else None


@dataclass
class Topic:
    """Follows a call, so that a question stays open while its answer comes in pieces."""

    wanted: Asked | None = None
    fresh: bool = True
    """None of the answer has been given yet."""
    of_a_patient: bool | None = None
    premises_for: int = 0
    """For how many more turns an address is that of the place which was asked about."""

    def hear(self, speech: Speech, gone: list[Span], *, names_staff: bool, waits: bool) -> None:
        """`gone` is what this turn loses, and `waits` says that it is only small talk."""
        self.premises_for -= 1
        if asked := asks(speech, self.of_a_patient):
            self.wanted, self.fresh, self.of_a_patient = asked, True, asked not in _OF_A_BUSINESS
            self.premises_for = _PREMISES_TURNS if asked is Asked.PREMISES else 0
        elif not waits:
            private = not _PRIVATE.isdisjoint([*speech.written, *(f"[{span.kind}]" for span in gone)])
            business = names_staff or self.wanted in _OF_A_BUSINESS
            self.of_a_patient = True if private else False if business else None
            breaks_off = MARKER in speech.words[-2:] or any(speech.size - span.end < 3 for span in gone)
            if "?" in speech.words or not (private and breaks_off):
                self.wanted = None
            self.fresh = False
