"""Statistical segments: the n-grams that a corpus repeats most."""

import numpy as np

from giati.base.kernel import Array, kernel
from giati.base.numbering import number
from giati.base.ragged import Ragged

LONGEST, LEAST = 4, 5


def frequent_starts(sentences: Ragged, longest: int = LONGEST, least: int = LEAST) -> Array:
    """Which tokens start a segment, if n-grams that occur `least` times are segments.

    Where two overlap, the longer wins, then the commoner, then the earlier.
    """
    words = sentences.values
    room = sentences.lengths[sentences.row_ids] - sentences.positions
    places, ngrams = np.arange(len(words)), words
    frequent = []
    for length in range(2, longest + 1):
        fits = room[places] >= length
        places = places[fits]
        ngrams, _ = number(ngrams[fits], words[places + length - 1])
        counts = np.bincount(ngrams)[ngrams]
        often = counts >= least
        places, ngrams = places[often], ngrams[often]
        frequent.append((length, places[np.argsort(-counts[often], kind="stable")]))
    starts, taken = np.ones(len(words), bool), np.zeros(len(words), bool)
    for length, places in reversed(frequent):
        _claim(places, length, starts, taken)
    return starts


@kernel
def _claim(places: Array, length: int, starts: Array, taken: Array) -> None:
    for place in places:
        if not taken[place : place + length].any():
            taken[place : place + length] = True
            starts[place + 1 : place + length] = False
