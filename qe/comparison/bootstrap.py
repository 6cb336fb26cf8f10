"""Resampling the sentences: the same sets for every system and metric."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from giati import InputError
from qe.comparison.result import Comparison, Score
from qe.metrics.catalogue import ERROR_RATES

Floats = NDArray[np.float64]

MAX_SAMPLES = 100_000
MAX_SYSTEMS = 100
_DRAWS_AT_ONCE = 1 << 21
# Sums of the same fractions in another order may differ by rounding, and are still a tie.
_TIE = 1e-9


class Measured(NamedTuple):
    """`statistics` are by sentence, system and column."""

    statistics: Floats
    score: Callable[[list[float]], float]
    signature: str

    def scores(self, weights: Floats) -> Floats:
        """By set and system, where `weights` say how often each set holds each sentence."""
        totals = np.tensordot(weights, self.statistics, 1).tolist()
        return np.array([list(map(self.score, systems)) for systems in totals])


def check_size(systems: int, samples: int) -> None:
    if not 1 <= systems <= MAX_SYSTEMS:
        raise InputError(f"{systems} systems to compare; give from 1 to {MAX_SYSTEMS}")
    if not 2 <= samples <= MAX_SAMPLES:
        raise InputError(f"{samples} bootstrap sets; ask for from 2 to {MAX_SAMPLES:,}")


def bootstrap(
    outputs: Mapping[str, Sequence[object]],
    metrics: Mapping[str, Measured],
    samples: int,
    seed: int,
) -> Comparison:
    names = list(outputs)
    sentences = len(outputs[names[0]])
    blocks = [
        [each.scores(weights) for each in metrics.values()]
        for weights in _weights(sentences, samples, seed)
    ]
    systems: dict[str, dict[str, Score]] = {name: {} for name in names}
    poi: dict[tuple[str, str], dict[str, float]] = {pair: {} for pair in permutations(names, 2)}
    for (metric, each), sets in zip(metrics.items(), np.concatenate(blocks, axis=1), strict=True):
        drawn = dict(zip(names, sets.T, strict=True))
        for name, totals in zip(names, each.statistics.sum(axis=0).tolist(), strict=True):
            mean, sigma = float(drawn[name].mean()), float(drawn[name].std())
            systems[name][metric] = Score(each.score(totals), mean, 2 * sigma)
        sign = -1 if metric in ERROR_RATES else 1
        for (a, b), row in poi.items():
            row[metric] = float(np.mean(sign * (drawn[a] - drawn[b]) > _TIE))
    identical = [(a, b) for a, b in combinations(names, 2) if outputs[a] == outputs[b]]
    signatures = {metric: each.signature for metric, each in metrics.items()}
    return Comparison(systems, poi, signatures, identical, sentences, samples, seed)


def _weights(sentences: int, samples: int, seed: int) -> Iterator[Floats]:
    """Sets drawn with replacement, in blocks that bound the memory."""
    random = np.random.default_rng(seed)
    step = max(_DRAWS_AT_ONCE // sentences, 1)
    for start in range(0, samples, step):
        sets = random.integers(sentences, size=(min(step, samples - start), sentences))
        yield np.array([np.bincount(each, minlength=sentences) for each in sets], np.float64)
