"""Words of speech, made comparable."""

import re
import unicodedata
from functools import lru_cache

_PUNCTUATION = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "−": "-", "–": "-", "…": "..."}
)
_NOISE = re.compile(r"\[[^\[\]]{0,40}\]|<[^<>]{0,40}>")
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+(?:'[a-z]+)?")
_SENTENCE_END = re.compile(r"(?<!\b[DM]r)(?<!\bMrs)(?<!\b(?:Ms|St))(?<!\b[ap]\.m)(?<!\b[A-Z])[.?!]+\s+")
_FILLER = re.compile(r"(?<![\w-])(?:u+h+|u+m+|e+r+m+|er)(?![\w-]|,? (?:huh|hum|uh)\b),? ?")

NEGATIVE_VERB = "(?:do|does|did|have|has|had|are|is|was|were|could|would|should|ai|ca|wo)n'?t"

STOP_WORDS = frozenset(
    """a about all also am an and any anything are aren't as at be been being but by can can't could couldn't
    currently did didn't do does doesn't don't else for from get got had has have haven't he he's her here
    hers him his how i i'd i'll i'm i've if in into is isn't it it's its just kindly know let like many may
    me might much must my no not now of oh ok okay on one or our ours please right s shall she she's should
    so some someone somebody still tell thank thanks that that's the their them then there there's these
    they they're this those to too uh um up us very was wasn't we we'd we'll we're we've well were what
    what's when when's where where's whether which who who's whom why will with won't would yeah yes
    you you'd you'll you're you've your yours able great lovely perfect
    good sorry hello hi moment guys""".split()  # noqa: SIM905
)


def tidy(text: str) -> str:
    """Straight quotes, single spaces, and no transcriber's notes such as [music]."""
    text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).replace("—", ", ")
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return " ".join(_NOISE.sub(" ", visible).split())


def fold(text: str) -> str:
    """Lower case without accents, character for character."""
    return "".join(unicodedata.normalize("NFD", c)[0].lower()[0] for c in text)


def without_fillers(text: str) -> str:
    """Drop "uh" and "um" from lower-case text, but keep "uh-huh" and "uh-uh", which are answers."""
    guarded = re.sub(r"\b(uh|um|mm|huh|hm)[ ,]+(huh|hum|hmm?)\b", r"\1-\2", text)
    return _FILLER.sub("", guarded).strip()


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def stem(word: str) -> str:
    word = word.removesuffix("'s")
    if word[:1].isdigit():
        return word
    for ending in ("ations", "ation", "ings", "ing", "ies", "ied", "ery", "ed", "es", "ly", "s", "e", "y"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word[: -len(ending)]
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


@lru_cache(maxsize=4096)
def content(text: str) -> frozenset[str]:
    """The stems of the words that say what a text is about."""
    return frozenset(stem(word) for word in words(text) if word not in STOP_WORDS)


def sentences(text: str) -> list[str]:
    found, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        found.append(text[start : end.end()].strip())
        start = end.end()
    return [sentence for sentence in (*found, text[start:].strip()) if sentence]


def pattern(*alternatives: str) -> re.Pattern[str]:
    """Whole-word alternatives. Speech recognisers often drop apostrophes, so each one is optional."""
    body = "|".join(alternatives).replace("'?", "'").replace("'", "'?")
    return re.compile(rf"(?<![\w'])(?:{body})(?![\w'])", re.IGNORECASE)
