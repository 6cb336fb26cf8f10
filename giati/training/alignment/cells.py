"""Every meeting of a source word with a target word, numbered by the pair that meets."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, kernel
from giati.base.ragged import Ragged, offsets_of, row


class Cells(NamedTuple):
    """A row of `pairs` is one sentence's grid, target word by target word."""

    pairs: Ragged
    source: Array
    target: Array

    @classmethod
    def of(cls, source: Ragged, target: Ragged) -> "Cells":
        offsets = offsets_of(source.lengths * target.lengths)
        pairs = Ragged(np.empty(offsets[-1], np.int32), offsets)
        by_word = np.argsort(target.values, kind="stable")
        return cls(pairs, *_number_pairs(source, target, target.row_ids, by_word, pairs))


@kernel
def _number_pairs(
    source: Ragged, target: Ragged, sentences: Array, by_word: Array, pairs: Ragged
) -> tuple[Array, Array]:
    """Taking one target word at a time, a plain array can stand in for a hash table."""
    sources, targets = np.empty_like(pairs.values), np.empty_like(pairs.values)
    latest = np.full(source.values.max() + 1, -1, np.int32)
    count = 0
    for place in by_word:
        sentence, word = sentences[place], target.values[place]
        others = row(source, sentence)
        cell = pairs.offsets[sentence] + (place - target.offsets[sentence]) * len(others)
        for i, other in enumerate(others):
            if latest[other] < 0 or targets[latest[other]] != word:
                sources[count], targets[count], latest[other] = other, word, count
                count += 1
            pairs.values[cell + i] = latest[other]
    return sources[:count].copy(), targets[:count].copy()
