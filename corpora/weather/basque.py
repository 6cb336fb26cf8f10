"""Standard Basque morphology: the case endings of words and numerals."""

import re
from collections.abc import Sequence

from giati.text.spoken.basque_numbers import numeral

# `name` is a place name and `indef` the indefinite number, which follows numerals.
_NUMBERS = ("sg", "pl", "indef", "name")
# (e) appears after a consonant, and (r) after a vowel.
_ENDINGS = {
    "abs": ("a", "ak", "", ""),
    "erg": ("ak", "ek", "(e)k", "(e)k"),
    "dat": ("ari", "ei", "(r)i", "(r)i"),
    "gen": ("aren", "en", "(r)en", "(r)en"),
    "com": ("arekin", "ekin", "(r)ekin", "(r)ekin"),
    "ine": ("(e)an", "etan", "(e)tan", "(e)n"),
    "loc": ("(e)ko", "etako", "(e)tako", "ko"),
    "abl": ("(e)tik", "etatik", "(e)tatik", "tik"),
    "all": ("(e)ra", "etara", "(e)tara", "(e)ra"),
    "ter": ("(e)raino", "etaraino", "(e)taraino", "(e)raino"),
    "dir": ("(e)rantz", "etarantz", "(e)tarantz", "(e)rantz"),
}
_VOWELS = tuple("aeiou")
_SOFT_R_STEMS = ("ur", "hirur", "laur")


def inflect(word: str, features: Sequence[str]) -> str:
    """Decline a word or digits. The first number and case win; with no number it stays bare."""
    stem = numeral(int(word)) if word.isdigit() else word
    number = next((feature for feature in features if feature in _NUMBERS), None)
    case = next((feature for feature in features if feature in _ENDINGS), "abs")
    return _attach(stem, _ENDINGS[case][_NUMBERS.index(number)]) if number else stem


def _attach(stem: str, ending: str) -> str:
    if stem == "gau" and ending.startswith("(e)"):  # gauean, but gaua
        ending = ending.replace("(e)", "e")
    elif stem.endswith(_VOWELS):
        ending = ending.replace("(e)", "").replace("(r)", "r")
    else:
        ending = ending.replace("(e)", "e").replace("(r)", "")
    if ending.startswith(_VOWELS):
        if stem.endswith("a"):  # zaparrada: zaparradak, zaparradetan
            stem = stem[:-1]
        elif stem.endswith("r") and stem not in _SOFT_R_STEMS:  # elur: elurra
            stem += "r"
    elif ending in ("ko", "tik"):
        if stem.endswith(("n", "l")):  # Irun: Irungo, Irundik
            ending = "go" if ending == "ko" else "dik"
        stem = re.sub(r"t([zs])$", r"\1", stem)  # Zarautz: Zarauzko
    return stem + ending
