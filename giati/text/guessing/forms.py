"""Known forms of an unknown word: with another ending or prefix, or as a compound's parts.

Words come and go without their accents, and the likeliest come first.
"""

from collections.abc import Iterator
from math import log

from rapidfuzz.distance import Prefix

from giati.text.guessing.lexicon import Lexicon

_LONGEST_ENDING = 6
_LEAST_STEMS = 4
_SHORTEST_PART = 4
_LINKS = ("", "s")
# They say `again` or `by itself`, so the rest keeps most of the meaning.
_LIGHT_PREFIXES = ("re", "ber", "bir", "auto", "wieder")
_SHORTEST_BASE = 7


def with_other_ending(bare: str, lexicon: Lexicon, shortest_stem: int) -> Iterator[str]:
    """Two endings are a word's forms if enough of the corpus's stems take both."""
    for size in range(len(bare), max(shortest_stem, len(bare) - _LONGEST_ENDING) - 1, -1):
        stem, ending = bare[:size], bare[size:]
        stems = {
            known: lexicon.shared_stems(ending, known[size:])
            for known in lexicon.starting(stem)
            if len(known) <= size + _LONGEST_ENDING and Prefix.similarity(known, bare) == size
        }
        forms = [known for known in stems if stems[known] >= _LEAST_STEMS]
        yield from sorted(forms, key=lambda known: -stems[known] * log(1 + lexicon.count(known)))


def without_light_prefix(bare: str) -> Iterator[str]:
    for prefix in _LIGHT_PREFIXES:
        if bare.startswith(prefix) and len(bare) - len(prefix) >= _SHORTEST_BASE:
            yield bare.removeprefix(prefix)


def compound_parts(bare: str, lexicon: Lexicon) -> list[tuple[str, str]]:
    """Ranked by the product of their counts, as Koehn and Knight (2003) do."""
    parts = [
        (first, bare[place:])
        for place in range(_SHORTEST_PART, len(bare) - _SHORTEST_PART + 1)
        if bare[place:] in lexicon.spellings
        for first in dict.fromkeys(bare[:place].removesuffix(link) for link in _LINKS)
        if first in lexicon.spellings and len(first) >= _SHORTEST_PART
    ]
    return sorted(parts, key=lambda pair: -lexicon.count(pair[0]) * lexicon.count(pair[1]))
