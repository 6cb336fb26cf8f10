"""Discriminative weights: a linear SVM for each concept, over n-grams of words and characters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from giati.base.kernel import Array, inner, kernel
from giati.base.ragged import Ragged
from giati.concepts.language_models import words_of

_WORD_WEIGHT = 1.3  # a word has many character n-grams, which would drown it
_WORD = "_ "  # what begins the name of a word's feature, and of no other
_BIAS = -1.0  # the same for all, so that a text of no known n-gram is outside every concept
_EPOCHS = 10
_SOFTNESS = 0.5


@dataclass(frozen=True)
class Linear:
    """`weights` have a row for each feature. `rarity` has one more entry, for any unseen one."""

    features: list[str]
    rarity: Array
    weights: Array

    @classmethod
    def train(cls, texts: Sequence[str], concepts: Array, count: int) -> "Linear":
        """Concept `count` is that of texts outside them all."""
        seen = Counter(feature for text in texts for feature in _features(text))
        rarity = 1 + np.log((1 + len(texts)) / (1 + np.array([*seen.values(), 0], np.float32)))
        vectors = cls(list(seen), rarity, np.zeros(0)).vectors(texts)
        order = np.random.default_rng(0).permuted(
            np.tile(np.arange(len(texts)), (_EPOCHS, 1)), axis=1
        )
        weights = np.zeros((len(seen), count), np.float32)
        _descend(
            Ragged(vectors.indices, vectors.indptr), vectors.data, concepts, order.ravel(), weights
        )
        return cls(list(seen), rarity, weights)

    @property
    def text_count(self) -> float:
        """How many texts it was trained on, as the rarity of an unseen feature tells."""
        return float(np.expm1(self.rarity[-1] - 1))

    def scores(self, texts: Sequence[str]) -> Array:
        margins: Array = self.vectors(texts) @ self.weights + _BIAS
        return margins

    def vectors(self, texts: Sequence[str]) -> csr_array:
        """TF-IDF of unit length. Unseen n-grams take their share, so a strange text scores low."""
        found, unseen, places = list(map(_features, texts)), len(self.features), self._places
        columns = Ragged.of([[places.get(name, unseen) for name in each] for each in found])
        values = np.array([value for each in found for value in each.values()], np.float32)
        values *= self.rarity[columns.values]
        values /= np.sqrt(np.bincount(columns.row_ids, values**2))[columns.row_ids]
        known = columns.where(columns.values < unseen)
        parts = values[columns.values < unseen], known.values, known.offsets.astype(np.int32)
        return csr_array(parts, (len(texts), unseen))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {feature: place for place, feature in enumerate(self.features)}


@kernel
def _descend(columns: Ragged, values: Array, concepts: Array, order: Array, weights: Array) -> None:
    """Dual coordinate descent (Hsieh and others, 2008), for all concepts at once."""
    count = weights.shape[1]
    duals, steps = np.zeros((len(concepts), count), np.float32), np.empty(count, np.float32)
    for text in order:
        places = range(columns.offsets[text], columns.offsets[text + 1])
        steps[:] = _BIAS
        for place in places:
            _add(steps, weights[columns.values[place]], values[place])
        for concept in range(count):
            sign, dual = 1 if concepts[text] == concept else -1, duals[text, concept]
            slope = sign * steps[concept] - 1 + _SOFTNESS * dual
            duals[text, concept] = max(dual - slope / (1 + _SOFTNESS), 0)
            steps[concept] = sign * (duals[text, concept] - dual)
        for place in places:
            _add(weights[columns.values[place]], steps, values[place])


@inner
def _add(totals: Array, more: Array, scale: float) -> None:
    for index in range(len(totals)):
        totals[index] += scale * more[index]


def _features(text: str) -> dict[str, float]:
    words = words_of(text)
    grams = [*words, *map(" ".join, pairwise(words))]
    features = dict.fromkeys((gram for word in words for gram in _character_grams(word)), 1.0)
    return features | {_WORD + gram: _WORD_WEIGHT for gram in grams}


@lru_cache(1 << 16)
def _character_grams(word: str) -> list[str]:
    word = f"<{word}>"
    return [word[at : at + size] for size in range(2, 6) for at in range(len(word) - size + 1)]
