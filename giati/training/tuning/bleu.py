"""BLEU's counts for many candidate translations at once, without writing any of them out.

A word is known by a hash of its letters that can be continued, so a stem and an ending that are
written together count as the word that they spell.
"""

from collections.abc import Sequence

import numpy as np

from giati.base.kernel import Array, Records, kernel
from giati.base.ragged import Ragged, row
from giati.text.tokens import GLUE, fold, is_wordlike

ORDER = 4
_BASE, _MODULUS = 0x100000001B3, 1 << 64
PIECE = np.dtype(
    [("hash", np.uint64), ("shift", np.uint64), ("joins_left", np.bool_), ("joins_right", np.bool_)]
)


def pieces(tokens: Sequence[str]) -> Records:
    """As in sacrebleu's tokeniser, hyphens and apostrophes join words and other marks do not."""
    rows = []
    for token in tokens:
        letters, value = fold(token).strip(GLUE), 0
        for letter in letters:
            value = (value * _BASE + ord(letter)) % _MODULUS
        joins = is_wordlike(letters) or letters in "-'"
        shift = pow(_BASE, len(letters), _MODULUS)
        rows.append((value, shift, joins and token[0] == GLUE, joins and token[-1] == GLUE))
    return np.array(rows, PIECE)


@kernel
def spell(texts: Ragged) -> Ragged:
    """Rows of pieces as rows of words."""
    words, offsets = np.empty(len(texts.values), np.uint64), np.zeros(len(texts.offsets), np.int64)
    count = 0
    for text in range(len(offsets) - 1):
        is_open = False
        for piece in row(texts, text):
            if is_open or (piece.joins_left and count > offsets[text]):
                words[count - 1] = words[count - 1] * piece.shift + piece.hash
            else:
                words[count] = piece.hash
                count += 1
            is_open = piece.joins_right
        offsets[text + 1] = count
    return Ragged(words[:count], offsets)


@kernel
def count_matches(candidates: Ragged, sentences: Array, references: Ragged) -> Array:
    """For each candidate of a sentence: matched n-grams of each order, then all its n-grams."""
    counts = np.zeros((len(sentences), 2 * ORDER), np.float32)
    for candidate, sentence in enumerate(sentences):
        words, reference = row(candidates, candidate), row(references, sentence)
        used = np.zeros((len(reference), ORDER), np.bool_)
        for start in range(len(words)):
            longest, found = min(ORDER, len(words) - start), 0
            counts[candidate, ORDER : ORDER + longest] += 1
            for place in range(len(reference)):
                for size in range(min(longest, len(reference) - place)):
                    if words[start + size] != reference[place + size]:
                        break
                    if not (used[place, size] or found >> size & 1):
                        used[place, size], found = True, found | 1 << size
                        counts[candidate, size] += 1
    return counts
