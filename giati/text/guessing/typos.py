"""Known words that one slip of a finger or of spelling turns into an unknown one."""

from math import log10

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from giati.text.guessing.lexicon import Lexicon
from giati.text.skeletons import skeleton

# Most unknown words are not slips. Each of a word's letters, and each power of ten in its count,
# is a point of evidence that this one is; these are the points that each kind of slip needs.
_SWAP, _DOUBLING, _GAP, _WRONG_LETTER = 6.0, 7.0, 8.0, 8.5
_MOST_LETTERS = 7.5  # long words have close neighbours too: `constriction`, `construction`
# Few slips are in the first letters, and many opposites are: `typical`, `atypical`.
_SAFE_START = 2
_SHORT_WORD = 5
_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SOUND_ALIKE = ("aeiouy", "bv", "csz", "ckq", "gj")


def corrections(bare: str, lexicon: Lexicon, caution: float) -> list[str]:
    """Likeliest first. `caution` is the evidence wanted beyond the usual."""
    # Past the safe start, a slip leaves either the third letter or all that follows the fourth.
    if len(bare) > _SHORT_WORD:
        nearby = lexicon.starting(bare[:3]) + lexicon.ending(bare[4:])
    else:
        nearby = lexicon.starting(bare[0])
    slips = process.extract(bare, nearby, scorer=OSA.distance, score_cutoff=1, limit=None)
    margins = {
        known: min(len(known), _MOST_LETTERS) + log10(lexicon.count(known)) - needed
        for known, _, _ in slips
        if (needed := _evidence_needed(bare, known))
    }
    likely = [known for known, margin in margins.items() if margin >= caution]
    return sorted(likely, key=margins.__getitem__, reverse=True)


def _evidence_needed(typed: str, known: str) -> float | None:
    place = Prefix.similarity(typed, known)
    if not place or typed == known:
        return None
    if sorted(typed) == sorted(known):
        return _SWAP
    if place < _SAFE_START:
        return None
    if skeleton(typed) == skeleton(known):
        return _DOUBLING
    if len(typed) != len(known):
        return _GAP
    letters = typed[place] + known[place]
    is_next_key = any(letters in row or letters[::-1] in row for row in _KEYS)
    sounds_alike = any(set(letters) <= set(group) for group in _SOUND_ALIKE)
    return _WRONG_LETTER if is_next_key or sounds_alike else None
