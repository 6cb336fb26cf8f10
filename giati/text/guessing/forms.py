"""Known forms of an unknown word: with another ending or prefix, or as a compound's parts.

Words come and go without their accents, and the likeliest come first.
"""

from collections.abc import Iterator
from math import log

from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein, Prefix

from giati.text.guessing.lexicon import Lexicon
from giati.text.skeletons import skeleton

_LONGEST_ENDING = 6
_LEAST_STEMS = 4
_SHORTEST_PART = 4
_LINKS = ("", "s")
# They say `again` or `by itself`, so the rest keeps most of the meaning.
_LIGHT_PREFIXES = ("re", "ber", "bir", "auto", "wieder")
_SHORTEST_BASE = 7
_SHORTLIST = 8
_LEAST_LIKENESS = 0.7
_ACCENT_COST, _RARITY_COST = 0.5, 0.17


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


def nearest(word: str, lexicon: Lexicon) -> list[str]:
    """For a language of prefixes, where tones and vowels change too. These keep their accents."""
    bones = skeleton(word)
    nearby = lexicon.sharing_an_edge(bones)
    shortlist = process.extract(
        bones,
        nearby,
        scorer=Indel.normalized_similarity,
        limit=_SHORTLIST,
        score_cutoff=_LEAST_LIKENESS,
    )
    costs = {
        known: Indel.distance(bones, other)
        + _ACCENT_COST * Levenshtein.distance(word, known)
        - _RARITY_COST * log(lexicon.counts[known])
        for other, _, _ in shortlist
        for known in lexicon.by_skeleton[other]
    }
    return sorted(costs, key=costs.__getitem__)
