"""What a guess must not change: negation, the affixes that reverse a meaning, and numbers."""

import re

from giati.text.negation import NEGATION_LANGUAGES, negation_of
from giati.text.skeletons import unaccented

# Of many languages at once, and without accents: to see one where there is none costs only a guess.
_NEGATIVE_PREFIX = re.compile(
    "un|in|im(?=[bmp])|il(?=l)|ir(?=r)|des?|dis|no[nt]|nie|anti|contra|counter|mis|mal|sin|ez|ex"
    "|ent|ont|не|бе[зс]"
    "|ha|si(?=[^aeiou])"  # Swahili's, as in `hatuna` and `sijui`
)
_NEGATIVE_SUFFIX = re.compile(r"(?<=..)(?:less|free|gabe|ezin|gaitz|loo?s(?=e|$)|frei|s[iıu]z)")
# Number words that are a slip or an ending away from another.
_NUMERAL = re.compile(
    "(?:thir|fou?r|fif|six|seven|eigh|nin)(?:e?t(?:een|y|ie)|e?t?h|t?e?$)|[mb]illi?on"
    "|(?:se[st]e|cuare|cincue|oche|nove)nta|dieci|veinti|.*cient[oa]s$|hama[bhlsz]|.*[hr]ogei"
)


def negates(word: str, lang: str | None) -> bool:
    """Without a language, in any that we know."""
    return any(negation_of(word, each) for each in NEGATION_LANGUAGES if lang in (each, None))


def may_differ(word: str, other: str) -> bool:
    """Whether two spellings may be opposites, or different numbers."""
    word, other = unaccented(word), unaccented(other)
    if word == other:
        return False
    return _affixes(word) != _affixes(other) or any(map(_NUMERAL.match, (word, other)))


def has_negative_suffix(word: str) -> bool:
    return _NEGATIVE_SUFFIX.search(word) is not None


def _affixes(word: str) -> tuple[str, bool]:
    prefix = _NEGATIVE_PREFIX.match(word)
    return prefix[0] if prefix else "", has_negative_suffix(word)
