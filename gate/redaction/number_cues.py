"""The words that say what a number is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.redaction.spans import Kind
from gate.redaction.speech import MARKER, Speech, ending, opening, phrase

_NO = r"(?:numbers?|no|nos|num|nbr|#|id|i \. d|i d|identifier|code|ref|reference)"
_WHOSE = r"(?:his|her|their|my|patient 's|patients|resident 's|mum 's|mom 's|dad 's)"
_PART = (
    r"(?:last|final|first) (?:two|three|four|five|six|[2-6]) (?:digits|numbers|characters)|(?:last|"
    r"final) (?:three|3|five|5|six|6)(?= ,| are| is| of (?:her|his))|(?:last|final) (?:four|4)(?! (?:days|"
    r"weeks|months|years|hours|beds|packs|boxes|rooms|residents|patients|people|admissions|orders|"
    r"deliveries|nights|times|visits))|x{3,4}(?: (?:- )?x{2,4}){0,2}|(?:\* ){2}\*|"
    r"last (?:few )?digits|ending(?: in| with)?"
)
_NOT_IDENTITY = (
    r"(?:phone|telephone|mobile|cell|home|work|contact|direct|fax|office|new|old|room|bed|ward|flat|house|"
    r"order|reference|extension|card|claim|authori[sz]ation|booking|the|a|our|my|your|on|daughters?|sons?) "
)
_IDENTITY = (
    r"nhs(?= [:#\d]| is| 's| ends| ending)|mrn|m r n|ssn|s s n|nino|nric|ppsn|ohip|ramq|phn|uhid|mbi|hicn|"
    r"crn|c r n|hicno|itin|nin|cnic|nic|hkid|mykad|philhealth|nhif|nhis|trn|brp|emr|ehr|csn|hrn|umrn|cin|"
    r"(?:ndis|aged care|acc|emirates|nhi|ohip|hse|gms|cpf|cpr) (?:id|number|no)|(?:her|"
    r"his) insurance(?= is| 's)|centrelink|green card|(?:state|photo|government|national|military|tribal|"
    r"voter|health|hospital|"
    r"insurance) id|wrist ?band|(?:id|name) (?:band|bracelet)|"
    r"ihi|nhi|n h i|hcn|urn|chi|abha|aadhaa?r|adhaa?r|tfn|pps|passport|social security|social insurance|"
    rf"national insurance|{_WHOSE} (?:record|chart|social|sin|pan|ni|ic|fin|id|ur|nhs|medicare|medicaid|"
    r"passport)|(?:sin|pan|ni|ic|fin|ur|medicare|medicaid|passport|id|chart|social|policy|membership)"
    r"(?= [:#] | is | 's | end\w+ | \d| [a-z]{1,5}\d)|"
    r"(?:health|medicare|medical|insurance|care|services|pan|id|identity|"
    r"pension|concession|dva|gold) card|(?:medical|patient|hospital|resident|client) record|"
    r"medical aid|driver (?:'s )?licen[cs]e|"
    r"drivers licen[cs]e|driving licen[cs]e|(?:nhs|n h s|n \. h \. s \.|hospital|hosp|patient|resident|"
    r"client|record|chart|case notes?|file|folder|unit|health|h & c|h and c|health and care|healthcare|"
    r"community health index|national health|health index|medicare|medicaid|beneficiary|member|membership|"
    r"subscriber|policy|group|insurance|insurer|plan|scheme|fund|identity|identification|id|i d|national|"
    r"passport|ni|n i|sin|pan|ic|fin|ur|u r|ip|op|ipd|opd|dva|ird|tax file|voter|pension|veteran|va|tricare|"
    r"bupa|vhi|aetna|cigna|humana|ayushman|esi|cghs|msp|enrollee|encounter|episode|ehic|ghic|alien|"
    rf"recipient|social) (?:'s )?{_NO}|{_WHOSE} (?:\w+ )?(?:id|identifier)|(?:his|"
    rf"her) (?!{_NOT_IDENTITY})\w+ (?:(?!{_NOT_IDENTITY})\w+ )?number|{_WHOSE} (?:account|prescription|rx|"
    r"registration|admission|case) (?:number|no|#)"
)
_CARD = (
    r"(?:credit|debit|bank|payment) card|card|visa|mastercard|master card|amex|american express|long number|"
    r"cvv2?|cvc|cv2|csc|c v [vc]|security (?:code|number|digits)|on the back|signature strip|"
    r"verification (?:code|value)|"
    rf"sort code|routing {_NO}|bsb|iban|bank account"
)
_PHONE = (
    r"phone|telephone|tel|mobile|mob|cell|cellphone|handphone|landline|fax|whatsapp|pager|call ?back|"
    r"(?:direct|main|provider|member|\w+s) line|helpline|hotline|switchboard|area code|dial|ring|"
    r"call|reach|text|"
    rf"(?:{_WHOSE}|our|your|contact|direct|best|home|work|office|hours|'s) number"
)
_KEPT = (
    r"orders?|references?|ref|invoice|po|p o|batch|lot|tracking|consignment|waybill|docket|shipment|"
    r"confirmation|booking|ticket|quote|quotation|job|request|requisition|authori[sz]ation|auth|approval|"
    r"claim|case|referral|delivery|serial|model|(?<!last )(?<!first )(?<!next )(?<!that )(?<!second )part|"
    r"product|item|catalog(?:ue)?|sku|barcode|ndc|pip|din|"
    r"npi|ods|cqc|ccn|(?:location|site|facility|store|branch)(?= id| code)|"
    r"(?:payer|payor|submitter|taxonomy|procedure|diagnosis|billing)(?= id| code)|"
    r"bin|pcn|ptan|ein|cpt|hcpcs|icd|"
    r"provider|vendor|supplier|permit|licen[cs]e|registration|charity|company|vat|abn|gst|"
    r"contract|receipt|transaction|rma|prescription|script|rx|sample|specimen|accession|lab|kit|tax id"
)
_AMOUNT = (
    r"extension|ext|bleep|option|press|rooms?|beds?|slots|wards?|suite|floor|bay|flat|fees?|rates?|costs?|price|"
    r"charges?|total|deposit|copay|deductible|balance|doses?|strengths?|sizes?|quantity|aged?|zip|"
    r"zip code|postcode|post code|pin code|open|opens|close|closes"
)
_CUE = phrase(
    rf"(?P<part>{_PART})|(?P<identity>(?:{_IDENTITY})(?:(?: ,)? {_NO})?)|(?P<card>(?:{_CARD})(?: {_NO})?)|"
    rf"(?P<phone>(?:{_PHONE})(?: number| no)?)|"
    rf"(?P<kept>(?:{_KEPT})(?: note| location| site)?(?: {_NO}){{0,2}})|"
    rf"(?P<amount>{_AMOUNT})|(?P<vague>(?:the|that|a) number)"
)
_KINDS = {"identity": Kind.IDENTITY, "part": Kind.IDENTITY, "card": Kind.CARD, "phone": Kind.PHONE}
NAMED_AFTERWARDS = opening(
    rf"(?:, |\. )?(?:is|are|that 's|thats|that is|was) (?:{_WHOSE} |the )?(?:(?P<card>{_CARD})|{_IDENTITY}|"
    rf"{_PART})|(?P<back>on the back)"
)
CARD_TALK = phrase(
    r"(?<!health )(?<!medicare )(?<!medical )card|visa|mastercard|amex|cvv2?|cvc|cv2|security code|"
    r"long number|the (?:three|3) digits|(?:three|3) (?:- )?digit (?:code|number)"
)
_PRESCRIPTION = re.compile(rf"(?:prescription|script|rx) {_NO}")
_PART_OF = ending(r"(?:end|rest|start|beginning|bit|part|half|digits|four) of(?: \S+)?")
CARD_CODE = phrase(
    r"(?<!door )(?<!post )(?<!zip )(?<!area )(?<!gate )(?<!diagnosis )(?<!billing )(?<!product )code|digits|"
    r"three numbers|the back|pin"
)


class Cue(NamedTuple):
    start: int
    end: int
    role: str
    words: str

    @property
    def kind(self) -> Kind | None:
        """What the cue announces; None for a number that must survive."""
        return Kind.PHONE if self.role == "vague" else _KINDS.get(self.role)


def cues(speech: Speech) -> Iterator[Cue]:
    last: Cue | None = None
    for start, end, match in speech.find(_CUE):
        cue = Cue(start, end, match.lastgroup or "", match[0])
        if _PRESCRIPTION.fullmatch(cue.words) and MARKER in speech.before(start, 8):
            cue = cue._replace(role="identity")  # It is the number of somebody who has just been named.
        if cue.kind and _PART_OF.search(speech.before(start, 6)):
            cue = cue._replace(words=f"end of {cue.words}")
        if last and start - last.end < 7:
            gap = speech.between(last.end, start)
            # "The order ending in 4471", "her NHS number on the referral": the first noun rules.
            inherits = cue.role == "part" and last.role != "amount" and len(gap) < 12 and "." not in gap
            qualifies = re.fullmatch(
                r"(?:\w+ )?(?:of|on|for|from|in) (?:the|her|his|that|this|your|our)", gap
            ) and not cue.words.endswith(("band", "bracelet"))
            if inherits and last.role in ("phone", "vague"):
                cue = cue._replace(role="phone", words=f"{last.words[-40:]} {cue.words}")
            elif inherits or (
                qualifies
                and last.role in ("identity", "kept")
                and (cue.role != "phone" or cue.words == "call")
            ):
                cue = cue._replace(role=last.role, words=f"{last.words[-40:]} {cue.words}")
        yield (last := cue)
