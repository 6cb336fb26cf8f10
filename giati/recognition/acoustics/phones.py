"""An acoustic model's phones: their variants by place in the word, and their HMMs by context."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array

UNSEEN = -1
PLACES = ["begin", "end", "internal", "singleton"]


class Variants(NamedTuple):
    """The phones of one sound. The first also stands for the sound itself."""

    begin: int
    end: int
    internal: int
    singleton: int


@dataclass(frozen=True, eq=False)
class Phones:
    hmms: Array  # [phone before or 0, phone] -> HMM, numbered as by `read_hmm_tuples`
    variants: Mapping[int, Variants]  # of each phone but silence
    silence: int
    lexicon: Mapping[str, list[tuple[int, ...]]]
    names: Mapping[int, str]  # of the sounds, if the model has a `phones.txt`

    def in_word(self, sounds: Sequence[int]) -> tuple[int, ...]:
        """The phones of a word that is made of these sounds."""
        first, *others = (self.variants[sound] for sound in sounds)
        if not others:
            return (first.singleton,)
        return (first.begin, *(sound.internal for sound in others[:-1]), others[-1].end)

    def sounds(self, phones: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.variants[phone].begin for phone in phones)

    @cached_property
    def contexts(self) -> Array:
        """For each phone, the first one that has the same effect on whatever follows."""
        _, firsts, kinds = np.unique(self.hmms, axis=0, return_index=True, return_inverse=True)
        return firsts[kinds]


def group_variants(phones: Sequence[int], places: Mapping[int, str]) -> dict[int, Variants]:
    """Kaldi numbers a sound's four variants in a row; other phones serve in every place."""
    variants = {phone: Variants(phone, phone, phone, phone) for phone in phones}
    for phone in phones:
        row = range(phone, phone + len(PLACES))
        if [places.get(variant) for variant in row] == PLACES:
            variants |= dict.fromkeys(row, Variants(*row))
    return variants


def fill_contexts(seen: Array, hmms: Array, variants: Mapping[int, Variants]) -> Array:
    """Give a context that no stock word has the HMM of the same sounds elsewhere in a word.

    Failing that, it gets the phone's commonest.
    """
    rows, table = hmms.tolist(), seen.tolist()
    hmm_of = {tuple(row): hmm for hmm, row in enumerate(rows)}
    any_hmm = {row[0]: hmm for hmm, row in enumerate(rows)}
    filled = seen.copy()
    for phone, fallback in any_hmm.items():
        counts = Counter(row[phone] for row in table if row[phone] != UNSEEN)
        commonest = max(counts, key=counts.__getitem__, default=fallback)
        for left in np.flatnonzero(seen[:, phone] == UNSEEN).tolist():
            alike = product((phone, *variants.get(phone, ())), variants.get(left, (left,)))
            known = (table[before][after] for after, before in alike)
            twins = (hmm_of.get((phone, *rows[hmm][1:])) for hmm in known if hmm != UNSEEN)
            filled[left, phone] = next((hmm for hmm in twins if hmm is not None), commonest)
    return filled
