"""What is left of a spelling without the parts that writers and recognisers most often vary."""

import re
import unicodedata
from collections.abc import Iterable

# Only these marks are optional: in other scripts, such as India's, marks are vowels.
_ACCENTS = re.compile("[\u0300-\u036f]")
_DOUBLED = re.compile(r"(.)(?=\1)")
_AFFIX, _LONG_WORD = 2, 6
_LEAST_WORDS = 50
_CLEARLY_FEWER = 0.9


def unaccented(text: str) -> str:
    """Without accents and tones."""
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def skeleton(text: str) -> str:
    """Without accents, tones and length: `láapiighá` becomes `lapigha`."""
    return _DOUBLED.sub("", unaccented(text))


def inflects_at_start(bare_words: Iterable[str]) -> bool:
    """Whether unaccented words differ mostly in their prefixes, as in Bantu languages.

    More of them then fall together without their first letters than without their last.
    """
    words = [word for word in bare_words if len(word) >= _LONG_WORD]
    ends, starts = {word[_AFFIX:] for word in words}, {word[:-_AFFIX] for word in words}
    return len(words) >= _LEAST_WORDS and len(ends) < _CLEARLY_FEWER * len(starts)
