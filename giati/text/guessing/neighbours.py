"""Known words near an unknown one, in a language of prefixes where tones and vowels change."""

from math import log, prod

from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from giati.text.guessing.lexicon import Lexicon
from giati.text.guessing.opposites import may_differ
from giati.text.skeletons import skeleton

_SHORTLIST = 16
_LEAST_LIKENESS = 0.55
_MOST_NEIGHBOURS = 16
# On the scale of a recogniser's scores, since they too say how sure the input is.
_LETTER_COST, _ACCENT_COST, _RARITY_COST, _STEM_BONUS = 0.15, 0.15, 0.05, 0.3
_COMMON_PAIR = 100  # the product of two words' counts


def run_together(word: str, lexicon: Lexicon) -> list[list[str]]:
    """Pairs of common words that spell this one, tones and all, commonest first."""
    cuts = ((word[:place], word[place:]) for place in range(1, len(word) - 1))
    products = {cut: prod(lexicon.counts.get(part, 0) for part in cut) for cut in cuts}
    common = [cut for cut, product in products.items() if product >= _COMMON_PAIR]
    return [list(cut) for cut in sorted(common, key=products.__getitem__, reverse=True)]


def nearest(word: str, lexicon: Lexicon) -> dict[str, float]:
    """The cost of each, cheapest first. The longest stretch in common is taken for the stem."""
    bones = skeleton(word)
    shortlist = process.extract(
        bones,
        lexicon.sharing_an_edge(bones),
        scorer=Indel.normalized_similarity,
        limit=_SHORTLIST,
        score_cutoff=_LEAST_LIKENESS,
    )
    costs = {}
    for other, _, _ in shortlist:
        cost = _LETTER_COST * Indel.distance(bones, other)
        cost -= _STEM_BONUS * _longest_shared(bones, other)
        for known in lexicon.by_skeleton[other]:
            accents = _ACCENT_COST * Levenshtein.distance(word, known)
            costs[known] = cost + accents - _RARITY_COST * log(lexicon.counts[known])
    safe = [known for known in sorted(costs, key=costs.__getitem__) if not may_differ(word, known)]
    return {known: costs[known] for known in safe[:_MOST_NEIGHBOURS]}


def _longest_shared(word: str, other: str) -> int:
    """The length of the longest common substring."""
    size = 0
    for end in range(1, len(word) + 1):
        size += word[end - size - 1 : end] in other
    return size
