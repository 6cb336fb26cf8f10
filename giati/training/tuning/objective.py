"""The BLEU to be expected if each sentence's candidates were drawn by their scores.

Unlike BLEU itself this is smooth in the weights (Rosti and others, 2011), so a gradient finds its
peak, and a pull towards the default weights keeps a small dev set from misleading it.
"""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, inner, kernel
from giati.training.tuning.bleu import ORDER

_KNEE = 200  # how sharply the brevity penalty sets in


class Candidates(NamedTuple):
    """Those of sentence `s` are the rows from `offsets[s]` to `offsets[s + 1]`."""

    features: Array
    counts: Array
    offsets: Array


def log_bleu(counts: Array, reference_length: int) -> tuple[float, Array]:
    """The log of BLEU from a corpus's counts, and its gradient."""
    matched, total = counts[:ORDER] + 1, counts[ORDER:] + 1
    shortfall = _KNEE * (reference_length / total[0] - 1)
    value = np.log(matched / total).mean() - np.logaddexp(0, shortfall) / _KNEE
    gradient = np.concatenate([1 / matched, -1 / total]) / ORDER
    gradient[ORDER] += (1 + np.tanh(shortfall / 2)) / 2 * reference_length / total[0] ** 2
    return float(value), gradient


def expected_log_bleu(
    candidates: Candidates, reference_length: int, weights: Array
) -> tuple[float, Array]:
    chances, counts = _expect(candidates, weights.astype(np.float32))
    value, by_counts = log_bleu(counts, reference_length)
    return value, _by_weights(candidates, chances, by_counts.astype(np.float32))


@kernel
def _expect(candidates: Candidates, weights: Array) -> tuple[Array, Array]:
    """Each candidate's probability, and the expected counts."""
    features, offsets = candidates.features, candidates.offsets
    chances, counts = np.empty(len(features), np.float32), np.zeros(2 * ORDER)
    for sentence in range(len(offsets) - 1):
        first, last = offsets[sentence], offsets[sentence + 1]
        best, total = np.float32(-np.inf), np.float32(0)
        for index in range(first, last):
            chances[index] = _dot(features[index], weights)
            best = max(best, chances[index])
        for index in range(first, last):
            chances[index] = np.exp(chances[index] - best) if chances[index] > best - 12 else 0
            total += chances[index]
        for index in range(first, last):
            if chances[index]:
                chances[index] /= total
                for count in range(2 * ORDER):
                    counts[count] += chances[index] * candidates.counts[index, count]
    return chances, counts


@kernel
def _by_weights(candidates: Candidates, chances: Array, by_counts: Array) -> Array:
    features, offsets = candidates.features, candidates.offsets
    gradient, gains = np.zeros(features.shape[1]), np.empty(len(features))
    for sentence in range(len(offsets) - 1):
        mean = 0.0
        for index in range(offsets[sentence], offsets[sentence + 1]):
            if chances[index]:
                gains[index] = _dot(candidates.counts[index], by_counts)
                mean += chances[index] * gains[index]
        for index in range(offsets[sentence], offsets[sentence + 1]):
            if chances[index]:
                for feature in range(len(gradient)):
                    gradient[feature] += (
                        chances[index] * (gains[index] - mean) * features[index, feature]
                    )
    return gradient


@inner
def _dot(left: Array, right: Array) -> float:
    total = np.float32(0)
    for index in range(len(right)):
        total += left[index] * right[index]
    return float(total)
