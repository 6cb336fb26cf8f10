"""Fitting the recaser to a corpus, by logistic regression."""

import numpy as np

from giati.base.kernel import Array, kernel
from giati.base.ragged import Ragged
from giati.model.recaser import ROWS, SHAPES, SourceCase, case_features, no_weights, prior_scores
from giati.text.bitext import Bitext
from giati.text.casing import Shape, openings, shapes_of
from giati.training.estimation.lexicon import Linked

_EPOCHS, _RATE = 3, 0.1
_LEAST_CAPITALS = 200  # within sentences; with fewer, the rule that needs no weights is safer


def learn_recaser(bitext: Bitext, links: Ragged) -> Array:
    (source_shapes, shapes), text = bitext.shapes, bitext.target
    opening = openings(bitext.source, bitext.source_words)
    source = SourceCase.of(bitext.source, source_shapes, shapes_of(bitext.source_words), opening)
    linked, usual = Linked.of(bitext.source, text, links), shapes_of(bitext.target_words)
    sources = np.full(len(text.values), -1)
    sources[linked.target] = linked.source

    is_word = np.array([word.isalpha() for word in bitext.target_words]) & (usual != Shape.MIXED)
    chosen = is_word[text.values] & (shapes != Shape.MIXED) & ~openings(text, bitext.target_words)
    has_capital = (shapes != Shape.LOWER) | (source_shapes[sources] != Shape.LOWER) & ~opening[
        sources
    ]
    if (has_capital & chosen).sum() < _LEAST_CAPITALS:
        return no_weights()
    rng, weights = np.random.default_rng(0), np.zeros((ROWS, SHAPES), np.float32)
    order = np.concatenate([rng.permutation(np.flatnonzero(chosen)) for _ in range(_EPOCHS)])
    features = case_features(text, sources, usual, source).T.copy()
    _descend(weights, features, prior_scores(text.values, sources, usual, source), shapes, order)
    return weights


@kernel
def _descend(weights: Array, features: Array, priors: Array, shapes: Array, order: Array) -> None:
    odds = np.empty(SHAPES)
    for step, word in enumerate(order):
        total = 0.0
        for shape in range(SHAPES):
            score = priors[word, shape]
            for feature in features[word]:
                score += weights[feature, shape]
            odds[shape] = np.exp(min(score, 30.0))
            total += odds[shape]
        pace = _RATE * (1 - step / len(order))
        for shape in range(SHAPES):
            change = pace * ((shape == shapes[word]) - odds[shape] / total)
            for feature in features[word]:
                weights[feature, shape] += change
