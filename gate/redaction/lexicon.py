"""Which words are ordinary English, and which may be names."""

import gzip
import re
from functools import cache
from importlib import resources

from gate.redaction.speech import FILLERS, words

MONTHS = words(
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
WEEKDAYS = words(
    "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri "
    "mondays tuesdays wednesdays thursdays fridays saturdays sundays christmas easter"
)
GRAMMAR = FILLERS | words(
    "a about actually after again ago all already also always am an and another any anyone anything are "
    "as at back be because been before being both but by can cannot could did do does either else even "
    "ever every for from get gets got had has have he hello her here hers hey hi him his how i if in into "
    "is isn it its just last let like many me might more most much must my never next no nobody none nor "
    "not nothing now of off oh ok okay on once one only or other our ours out over please really right "
    "she should since so some someone sorry still such sure than thank thanks that the their theirs them "
    "then there these they this those though through till to today tomorrow tonight too under until up us "
    "very was we well were what when where whether which while who whose why with without would yeah yep "
    "yes yesterday yet you your yours nope nah aye ooh aw och yup mhm huh lah lor ya yah ja ji na bye "
    "im ive id ill hes shes thats whats theres theyre weve dont doesnt didnt cant wont isnt wasnt hasnt "
    "havent gonna wanna alright love dear pet hun hon mate sir madam maam innit etc"
)
ACRONYMS = words(
    "nhs mrn dob ssn nino ni chi hcn ihi nhi nric fin pps ppsn sin ohip phn ramq msp pan abha uhid mbi "
    "hicn urn ur cvv cvc csc pin id gp ai ref ext tel fax num nbr exp rx po ip op dva ird tfn acct pt "
    "mr mrs ms mx dr chc icu itu ed er ot pt mri ct ecg copd uti mar dnr dnacpr tto cqc npi ods ndc hmo ppo"
)
TITLES = words(
    "mr mrs ms miss mx mister missus missis misses mdm madam shri smt shrimati mevrou meneer madame mme "
    "monsieur senor senora encik puan"
)
_CLINICAL = re.compile(
    r".{2,}(?:cillin|mycin|micin|cycline|oxacin|azole|statin|opril|sartan|olol|dipine|semide|xaban|aparin|"
    r"formin|gliptin|flozin|glutide|azepam|codone|xetine|opram|traline|pentin|gabalin|acetam|solone|umab|"
    r"imab|tinib|roxine|pezil|ectomy|oscopy)"
)
GIVEN_OR_WORD = words(
    "abbey amber amir angel april art autumn barb basil bill blossom bob brook bud carol charity cherry "
    "chuck cliff clay crystal daisy dawn dean destiny dimple dolly don dot drew duke earl eddy eve faith "
    "fern flora frank gene ginger glen grace grant guy harry hazel heath heather herb holly hope hunter "
    "iris ivy jack jade jay jewel joy june ken kit kitty lance laurel lee lily maria marina mark martin "
    "mason matt max may melody mercy mike miles misty nick olive opal pat patience patty pearl penny peter "
    "poppy precious prudence ray rob robin rod roman rose rosemary ruby sally sandy sherry sue summer "
    "sunny victor viola violet wade warren will willow paddy jock dick bunny queenie blessing comfort "
    "aurora belle bonnie brandy buddy candy chase chip christian colt coral cricket dale destiny ebony "
    "fanny felicity forest gale gay genie harmony harper heaven homer honey jasmine jasper jenny jerry "
    "jimmy john johnny josh journey liberty lucky mace marguerite mat merry miracle myrtle norm "
    "oak ollie pansy patsy peg piper promise raven rex rich river "
    "rocky rusty sage savannah scarlet scout serenity sierra skip sky sonny stormy tawny ted teddy terry "
    "tiger toby tom tommy trinity tucker velvet wally woody wren gift goodness innocent"
)
FAMILY_OR_WORD = words(
    "archer baker ball banks barber bass bean beard bell berry birch bird bishop black bond booth bray "
    "bridges bright brooks brown browning buck bull burns burrows bush butcher butler cannon carpenter "
    "chambers chase church clay colon cook cooper cox crane cross curry day dean drew duke farmer field "
    "fields finch fisher flowers ford foster fox frank french frost fry fuller gates gill glass gore grant "
    "graves gray green grey grimes hale hall hardy hart heath hicks hill ho hood hope hunt hunter king "
    "knight lamb lane leach lee levy little long lord lynch madden manning marks marsh martin mason may "
    "meadows miles miller mills moody moon moore moss newton noble page park parks parsons peacock peters "
    "pierce pike pope porter potter power powers price prince ram ray reed rice rivers roach rose savage "
    "sharp shepherd shields short small smart smith snow sparks stark stokes stone summers swift tan tanner "
    "turner wade walker wall ward warren waters watt watts weaver wells west white winter winters wise "
    "wolf wood woods wright young"
)


@cache
def listed(name: str) -> frozenset[str]:
    """One of the lists in `words/`, a word or phrase a line."""
    packed = (resources.files("gate.redaction") / "words" / f"{name}.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().splitlines())


def is_ordinary(word: str) -> bool:
    """A word with an everyday meaning, though it may be a name too."""
    lists = (listed("ordinary"), GRAMMAR, ACRONYMS, WEEKDAYS, MONTHS)
    return any(word in words for words in lists) or word.endswith("'t")


def is_clinical(word: str) -> bool:
    """A medicine or an operation, by an ending that no name has."""
    return bool(_CLINICAL.fullmatch(word))


def is_given(word: str) -> bool:
    return word in GIVEN_OR_WORD or (word in listed("given") and not is_ordinary(word))


def is_family(word: str) -> bool:
    return word in FAMILY_OR_WORD or (word in listed("family") and not is_ordinary(word))


def may_be_name(word: str) -> bool:
    return is_given(word) or is_family(word)
