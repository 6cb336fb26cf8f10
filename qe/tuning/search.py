"""Greedy search over translations already made, with cross-validation to say when to stop.

A perturbation may be picked again, so weights are small whole numbers: too coarse to fit noise.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from giati import InputError
from qe.config import Config
from qe.evaluation.statistics import Floats, pearson
from qe.metrics.similarity import METRICS, similarity
from qe.perturbations import Perturbation
from qe.tuning.split import split

FOLDS = 5
# The gain in Pearson that justifies one more pick, or any scoring other than pairwise chrF.
_WORTHWHILE = 0.003


class Example(NamedTuple):
    """A recording's translation, and one for each perturbation of the pool unless it is empty."""

    translation: str
    variants: Sequence[str]
    truth: float
    group: Hashable


class Choice(NamedTuple):
    config: Config
    cross_validated: float


def search(
    pool: Sequence[Perturbation], examples: Sequence[Example], most: int = 6, seed: int = 0
) -> Choice:
    """The configuration of up to `most` perturbations that best predicts unseen examples."""
    truths = np.array([each.truth for each in examples])
    folds = np.array(split([each.group for each in examples], [1] * FOLDS, seed))
    problem = _Problem(pool, examples, truths, folds, most)
    metrics = sorted(METRICS, key=lambda metric: metric != "chrf")  # the first wins a near tie
    choices = [choice for metric in metrics for choice in problem.choices(metric)]
    best = max(choice.cross_validated for choice in choices)
    if best <= 0:
        raise InputError("no perturbation tells better translations from worse in these recordings")
    return next(choice for choice in choices if choice.cross_validated >= best - _WORTHWHILE)


def score(config: Config, pool: Sequence[Perturbation], example: Example) -> float:
    if not example.variants:
        return 0.0
    variants = [example.variants[pool.index(each)] for each in config.perturbations]
    return config.score(example.translation, variants)


@dataclass(frozen=True)
class _Problem:
    pool: Sequence[Perturbation]
    examples: Sequence[Example]
    truths: Floats
    folds: np.ndarray
    most: int

    def choices(self, metric: str) -> Iterator[Choice]:
        """The best weighted subset, and the same subset scored as a corpus."""
        similarities = np.array([self._similarities(each, metric) for each in self.examples])
        paths = np.array([self._path(similarities, self.folds != fold) for fold in range(FOLDS)])
        # For each example and step, the weights that were chosen without seeing the example.
        unseen = paths[self.folds]
        fits = self._fit(np.einsum("esp,ep->se", unseen, similarities))
        step = int(np.argmax(fits - _WORTHWHILE * np.arange(len(fits))))
        weights = self._path(similarities, self.folds >= 0)[step]
        yield Choice(self._config(weights, metric, False), float(fits[step]))
        corpus = [self._config(path[step], metric, True) for path in paths]
        pairs = zip(self.folds, self.examples, strict=True)
        scores = np.array([score(corpus[fold], self.pool, each) for fold, each in pairs])
        yield Choice(self._config(weights, metric, True), float(self._fit(scores)))

    def _path(self, similarities: Floats, seen: np.ndarray) -> Floats:
        """The weights after each pick; every row sums to 1."""
        columns, counts, path = similarities[seen].T, np.zeros(len(self.pool)), []
        for picks in range(1, 2 * self.most + 1):
            fits = np.nan_to_num(pearson(counts @ columns + columns, self.truths[seen]), nan=-1)
            if np.count_nonzero(counts) == self.most:
                fits[counts == 0] = -np.inf
            counts[fits.argmax()] += 1
            path.append(counts / picks)
        return np.array(path)

    def _fit(self, scores: Floats) -> Floats:
        return np.nan_to_num(pearson(scores, self.truths), nan=-1)

    def _similarities(self, example: Example, metric: str) -> list[float]:
        scores = [similarity(example.translation, text, metric) for text in example.variants]
        return scores or [0.0] * len(self.pool)

    def _config(self, weights: Floats, metric: str, as_corpus: bool) -> Config:
        chosen = np.flatnonzero(weights).tolist()
        return Config(
            tuple(self.pool[at] for at in chosen),
            None if as_corpus else tuple(weights[chosen].tolist()),
            metric,
            as_corpus,
        )
