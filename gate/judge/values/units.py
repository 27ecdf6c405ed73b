"""Units and periods: what a figure measures, and whether two figures measure the same thing."""

import re

from gate.judge.transcript.words import fold, pattern

_DAY = 24 * 60
_TABLE: tuple[tuple[str, float, str], ...] = (
    ("time", 1 / 60, "second seconds"),
    ("time", 1, "minute minutes min mins"),
    ("time", 60, "hour hours hr hrs"),
    ("time", _DAY, "day days night nights"),
    ("time", 7 * _DAY, "week weeks"),
    ("time", 14 * _DAY, "fortnight fortnights"),
    ("time", 30.4375 * _DAY, "month months"),
    ("time", 365.25 * _DAY, "year years"),
    ("mass", 1e-6, "mcg microgram micrograms mics"),
    ("mass", 1e-3, "mg milligram milligrams"),
    ("mass", 1, "g gram grams"),
    ("mass", 1e3, "kg kilo kilos kilogram kilograms kgs"),
    ("mass", 453.59237, "lb lbs"),
    ("mass", 14 * 453.59237, "stone"),
    ("volume", 1, "ml mil mils millilitre millilitres milliliter milliliters cc"),
    ("volume", 1e3, "l litre litres liter liters"),
    ("length", 0.1, "mm millimetre millimetres millimeter millimeters"),
    ("length", 1, "cm centimetre centimetres centimeter centimeters"),
    ("length", 100, "metre metres meter meters"),
    ("length", 1e5, "km kilometre kilometres kilometer kilometers"),
    ("length", 2.54, "inch inches"),
    ("length", 30.48, "ft foot feet"),
    ("length", 160934.4, "mile miles"),
    ("pounds", 1, "gbp £ pound pounds quid"),
    ("pounds", 0.01, "pence p"),
    ("dollars", 1, "usd cad aud nzd sgd $ dollar dollars bucks"),
    ("euros", 1, "eur € euro euros"),
    ("rupees", 1, "inr ₹ rupee rupees rs"),
    ("cents", 0.01, "cent cents"),
    ("percent", 1, "% percent percentage"),
    ("celsius", 1, "c celsius centigrade"),
    ("fahrenheit", 1, "f fahrenheit"),
    ("container", 1, "pack packs packet packets box boxes bottle bottles carton cartons tub tubs"),
    (
        "item",
        1,
        "tablet tablets capsule capsules pill pills pen pens ampoule ampoules sachet sachets patches",
    ),
)
UNITS = {name: (measure, size) for measure, size, names in _TABLE for name in names.split()}
MONEY = frozenset({"pounds", "dollars", "euros", "rupees", "cents"})

_PERIODS = {
    "hour": pattern("hourly", "(?:an|per|each|every|by the) hour"),
    "day": pattern("daily", "nightly", "(?:a|per|each|every|by the) (?:day|night)", "per diem"),
    "week": pattern("(?<!four.)(?<!4.)weekly", "(?:a|per|each|every|by the|for the) week"),
    "fortnight": pattern("fortnightly", "(?:a|per|each|every) fortnight", "every (?:2|two) weeks"),
    "four weeks": pattern("(?:four|4).weekly", "(?:every|per|for) (?:four|4) weeks"),
    "month": pattern("monthly", "(?:a|per|each|every|by the|for the) (?:calendar )?month", "pcm"),
    "year": pattern("yearly", "annual(?:ly)?", "(?:a|per|each|every|for the) (?:year|annum)"),
}


def wanted_unit(unit: str, question: str) -> tuple[str, float] | None:
    """The probe's unit, from its `unit` or else from "how many days" or "in minutes" in its question."""
    named = re.findall(r"[a-z]+|[%$£€₹]", fold(unit).split(" per ")[0])
    if not named:
        named = re.findall(r"\b(?:how many|in|number of) (?:working |business )?([a-z]+)", fold(question))
    return next((UNITS[name] for name in named if name in UNITS), None)


def periods(text: str) -> set[str]:
    return {name for name, said in _PERIODS.items() if said.search(text)}


def convert(value: float, said: tuple[str, float], wanted: tuple[str, float]) -> set[float]:
    """The value in the wanted unit; nothing if the two measure different things."""
    if said[0] == "pounds" and wanted[0] == "mass":
        said = UNITS["lb"]
    if said[0] == "cents" and wanted[0] in MONEY:
        said = wanted[0], said[1]
    if said[0] != wanted[0]:
        return set()
    exact = value * said[1] / wanted[1]
    if wanted[0] in ("mass", "length") and exact >= 10:
        return {round(exact, 6), round(exact, 1), round(exact)}
    return {round(exact, 6)}
