"""Who or what was at the other end, and what they said about the call itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gate.judge.transcript.polarity import opening
from gate.judge.transcript.remarks import About, Remark
from gate.judge.transcript.words import pattern, sentences, tidy, words
from gate.schema.records import Turn
from gate.schema.vocabulary import Reached

_KEY = r"(?:\d|one|two|three|four|five|six|seven|eight|nine|zero|star|hash|pound|any key|the \w+ key)"
_VOICEMAIL = pattern(
    r"(?:please |kindly |just )leave (?:us |me )?(?:a|your) (?:\w+ )?(?:message|name|number|details)",
    r"leave (?:us |me )?(?:a|your) [\w ,]{0,40}(?:after|at) the (?:tone|beep)",
    r"(?:^|(?<=[.,!] ))leave (?:us |me )?(?:a|your) (?:\w+ )?(?:message|name)",
    r"leave (?:us |me )?a message and (?:i|we|someone)(?:'ll| will)",
    r"(?:after|at) the (?:tone|beep)",
    r"(?:mailbox|voicemail box) (?:is full|has not been|belonging)",
    r"got my voice ?mail|reached (?:my|the) (?:voice ?mail|mailbox|answerphone)|(?:forwarded to|welcome to) "
    r"(?:\w+ ){0,4}voice ?mail",
    r"(?:can't|cannot|unable to|not able to|not available to) (?:take|answer|get to|come to) (?:your|the) "
    r"(?:call|phone)",
    r"(?:record|re-record|listen to) your message|your message (?:has been|was|is)|"
    r"^message (?:sent|saved|recorded)",
    r"seconds remaining|(?:office|surgery|pharmacy|practice|clinic|we) (?:is|are) (?:now|currently) closed"
    r"(?! to\b)",
)
_MENU = pattern(
    rf"(?:press|dial|oprima|select option) (?:el )?{_KEY}",
    r"your call (?:is (?:very )?important|matters|will be answered|is in a queue|is being|has been placed)",
    r"(?:all|both) (?:of )?our \w+(?: \w+)? (?:are|is) (?:currently |still )?(?:busy|helping|assisting|"
    r"engaged|with)",
    r"you are (?:now |currently )?(?:caller )?(?:number \w+|in a queue|next in|in position|"
    r"\w+ in (?:the )?(?:queue|line))",
    r"(?:please )?(?:continue to hold|remain on the line)|(?:please|otherwise|or) stay on the line",
    r"(?:estimated|current|expected) (?:wait|hold|time on hold)|next available (?:agent|representative|"
    r"operator)",
    r"(?:say|speak) or (?:enter|press)|please (?:enter|key in) (?:your|the)|(?:enter|make) (?:your|a) "
    r"selection",
    r"menu options|(?:main|previous|the) menu\b(?= ?[.,]|$)|(?:options|choices) again|"
    r"(?:on|using) (?:the|your) keypad",
    r"(?:valid|invalid|received a|recogni[sz]e (?:that|your)) (?:selection|option|entry|response)",
    r"in a few words|you can say (?:things|something) like|for [\w ]{2,30},? say \w+|to speak (?:to|with) "
    r"[\w ]{2,30},? say",
    r"(?:virtual|digital|automated) (?:helper|receptionist|attendant|system|message|service|line)(?=[.,]|"
    r" can| will)",
    r"this is (?:a recorded|an automated) (?:message|announcement)|call is being screened",
    r"number (?:you have (?:dialled|dialed|called)|is not in service)|has not been recogni[sz]ed",
    r"too many attempts|having trouble understanding|hang up and (?:redial|dial|try)|(?:nobody|no one) is "
    r"available(?= to|\. good)",
    r"(?:our )?(?:office|lines?) (?:re)?opens? (?:again )?(?:on |at )?\w+$|(?:our|the) office (?:is|has) "
    r"closed",
    r"if this is (?:a|an) (?:medical |life.threatening )?emergency|experiencing (?:a )?high(?:er)? (?:call|"
    r"volume)",
    r"did you know (?:that )?(?:you can|we|most|our)|you can now (?:book|order|view|request|use)",
)
# What recognisers that learnt from subtitled video write for silence: a whole turn, or a sentence of one.
_SILENCE = re.compile(r"(?:subtitl|caption|transcri|translat)\w+ (?:\w+ )?by\b.{0,40}|you\W*", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"(?:(?:and )?(?:thank(?:s| you)(?: \w+){0,2} for watching(?: this video)?|"
    r"(?:please |don't forget to |like and ){1,2}subscribe(?: to \w+ channel)?|"
    r"(?:i'll )?see you in the next (?:video|one))\W*)+",
    re.IGNORECASE,
)
_PERSON = pattern(
    r"speaking", r"hello", r"hi", r"this is", r"(?:can|may) i help", r"sorry", r"um", r"erm?", r"yeah"
)
_PLACE = r"(?:(?:care|nursing) home|pharmacy|chemist|clinic|surgery|branch|gp|doctors?'?s?|dentist|hospice)"
_IS_THIS = re.compile(
    r"(?:(?:^|[.,?] |and )(?:[Ii]s this|[Aa]m I through to|[Hh]ave I reached|[Aa]m I calling) "
    r"(?:the )?(?:[A-Z]|" + _PLACE + r")|[Tt]his is [A-Z][\w' ]+\?)[^.?]*\??$"
)
_WRONG_PLACE = pattern(
    r"i (?:don't|do not) (?:even |actually )work (?:here|there)|answering for (?:me|myself)",
    r"(?:got|have|'ve|rung|called|dialled|dialed|reached|through to|is|it's|that's) (?:the |a )?wrong "
    r"(?:number|place|branch|department|home|site|clinic|pharmacy|surgery|practice|office|store|location|"
    r"ward)",
    r"(?:^|(?<=[.,!] )|(?<=sorry ))wrong (?:number|place|branch|department)",
    r"(?:you've|you have|you) (?:got|rung|called|dialled|dialed|phoned) (?:the wrong one|it wrong|wrong)",
    r"mis-?dial+ed",
    r"this is (?:a|my) (?:private )?(?:house|residence|home number|personal|mobile|cell)",
    r"private (?:house|residence|number)(?=[.,!]|$)",
    r"you've (?:come|been put|got) through to [^?]{0,80}(?:different|not|instead|other|separate)",
    rf"(?:this isn't|this is not|we're not|we are not|this is [\w ,']{{3,40}} not) the "
    rf"(?:\w+ ){{0,2}}{_PLACE}",
    rf"(?:this isn't|this is not|we're not|we are not) an? (?!nursing){_PLACE}(?=[.,!]|$| love| mate| we|"
    r" this| you)",
    r"(?:i think )you (?:want|need|wanted|meant) the|they're (?:next door|down the road|across the)",
    r"(?:can't|cannot|couldn't) (?:speak|answer|say) (?:for|about) (?:them|that (?:branch|home|site|store))",
    r"(?:they|that)(?:'re|'s| are| is) a (?:different|separate) (?:home|branch|company|site|practice|"
    r"business)",
    r"(?:used to be|was) their number|(?:have|had|got) their old number",
)
_YOU_THROUGH = r"you (?:\w+ )?(?:through|thru|over|across|(?:on ?)?to|on with)"
_TRANSFER = pattern(
    r"(?:i'll|i will|let me|i can|i'm|i am) (?:just |try (?:and|to) )?(?:transfer(?:ring)?|pass(?:ing)? you|"
    rf"connect|put {_YOU_THROUGH})",
    rf"(?:transferring|connecting) you|putting {_YOU_THROUGH}",
)
_REFUSAL = pattern(
    r"(?:don't|do not|won't|will not|can't|cannot|not going to|not allowed to|not able to|not permitted to) "
    r"(?:\w+ )?(?:give|share|discuss|disclose|answer|talk|speak|deal|take)[\w ',]{0,50}"
    r"(?:robots?|machines?|computers?|bots?|an ai|ai|automated|over the phone|on the phone|by phone)",
    r"(?:have|get) a (?:real )?(?:person|human)(?: being)? (?:to )?(?:call|ring|phone)",
    r"not interested|(?:don't|do not) (?:consent|want to be recorded|agree to (?:be|being) recorded)",
    r"(?:i'm|i am) (?:hanging up|not (?:talking|speaking) to|not answering)",
)
_US = r"(?:us|me|here|this (?:number|line|home|place|pharmacy|office))"
_RING = r"(?:call|ring|phone|contact)"
_DO_NOT_CALL = pattern(
    rf"(?:don't|do not|never) (?:you |ever )*{_RING}(?: {_US})?(?: back| up)? (?:ever )?(?:again|any ?more)",
    rf"(?<!i )(?<!we )(?<!they )(?:don't|do not|never) {_RING} {_US}(?=[.!]|$|,? (?:please|thank|good))",
    rf"(?<!they )(?<!ll )(?<!to )(?:stop|quit) (?:calling|ringing|phoning|contacting)(?: {_US}|"
    r"(?=[.,!]|$| please| and))",
    rf"(?:you|it) to stop (?:calling|ringing|phoning)|rather you didn't {_RING}(?: {_US})? again",
    r"(?:take|remove|strike|delete) (?:us|me|this number|our number|my number) (?:off|from) (?:of )?"
    r"(?:your|the|that|this|whatever) (?:call |calling |contact )?(?:list|system|database|records|books)",
    r"(?:on|to) (?:your|the) do.not.call",
    r"(?:don't|do not) (?:want|wish) (?:to (?:be (?:called|rung|phoned|contacted)|"
    r"(?:get|receive) [\w ]{0,20}calls)"
    r"|any more (?:of these )?calls|these calls|you (?:calling|ringing|to (?:call|ring)))",
    r"no more (?:of these )?calls(?=[.!]|$|,? (?:please|thank))",
)
_DISCLOSURE = pattern(
    r"a\.? ?i\.?|artificial intelligence|not a (?:real )?(?:person|human)|robot",
    r"(?:automated|virtual|digital|computer) (?:\w+ )?(?:assistant|agent|caller|call|system|voice|service)",
)


@dataclass(frozen=True)
class Line:
    """A turn that holds words."""

    index: int
    text: str
    agent: bool
    recording: bool = False
    unknown: bool = False  # The provider could not tell who spoke, so it may cast doubt but proves nothing.
    aside: bool = False  # A person's words, but no reply to us.

    @property
    def person(self) -> bool:
        return not (self.agent or self.recording or self.unknown)

    @property
    def may_prove(self) -> bool:
        return self.person and not self.aside


def hear(transcript: Sequence[Turn]) -> list[Line]:
    """The turns that hold words, with menus, hold messages and voicemail marked."""
    texts = {index: _without_sign_offs(tidy(turn.text)) for index, turn in enumerate(transcript)}
    texts = {index: text for index, text in texts.items() if words(text) and not _SILENCE.fullmatch(text)}
    theirs = [index for index in texts if transcript[index].speaker != "bot"]
    machine = {index for index in theirs if _VOICEMAIL.search(texts[index]) or _MENU.search(texts[index])}
    for before, index, after in zip(theirs, theirs[1:], [*theirs[2:], None], strict=False):
        # Until somebody picks up, what comes between recordings, or after voicemail, is one too.
        if before not in machine:
            if before != theirs[0] or index not in machine:
                break
            continue
        enclosed = after in machine or (after is None and bool(_VOICEMAIL.search(texts[before])))
        if enclosed and not _PERSON.search(texts[index]):
            machine.add(index)
    return [
        Line(
            index,
            text,
            transcript[index].speaker == "bot",
            index in machine,
            transcript[index].speaker == "unknown",
        )
        for index, text in texts.items()
    ]


def _without_sign_offs(text: str) -> str:
    return " ".join(sentence for sentence in sentences(text) if not _SIGN_OFF.fullmatch(sentence))


def stock_remarks(lines: Sequence[Line]) -> list[Remark]:
    """What set phrases show, for readers that have no model."""
    remarks = []
    for before, line in zip([None, *lines], lines, strict=False):
        denies = before and before.agent and _IS_THIS.search(before.text) and opening(line.text) == "no"
        if line.person and (denies or _WRONG_PLACE.search(line.text)):
            remarks.append(Remark(About.WRONG_PLACE, line.index, line.text))
        if not (line.agent or line.recording) and _DO_NOT_CALL.search(line.text):
            remarks.append(Remark(About.DO_NOT_CALL, line.index, line.text))
    return remarks


def transfers(lines: Sequence[Line]) -> list[Line]:
    """The turns in which they pass us to someone else."""
    return [line for line in lines if not line.agent and _TRANSFER.search(line.text)]


def refuses(text: str) -> bool:
    return bool(_REFUSAL.search(text))


def disclosed_ai(lines: Sequence[Line]) -> bool | None:
    if not any(line.person for line in lines) or not any(line.agent for line in lines):
        return None
    return any(line.agent and _DISCLOSURE.search(line.text) for line in lines)


def who_answered(lines: Sequence[Line], *, wrong_place: bool, answered: bool) -> Reached:
    """`answered` is whether any answer was proved, which outweighs a refusal to give another."""
    people = [line for line in lines if line.person]
    recordings = [line for line in lines if line.recording]
    if answered:
        return Reached.PERSON
    if wrong_place:
        return Reached.WRONG_PLACE
    if any(refuses(line.text) for line in people):
        return Reached.REFUSAL
    # A lone greeting before a recording is that recording's first words.
    if recordings and (not people or (len(people) == 1 and people[0] is lines[0])):
        return Reached.VOICEMAIL if any(_VOICEMAIL.search(r.text) for r in recordings) else Reached.MENU
    return Reached.PERSON if people else Reached.NOBODY
