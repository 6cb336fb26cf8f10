"""From evidence to probabilities, tuned so that they can be trusted outside the concepts too."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array

INTERPOLATIONS = (0.3, 0.6, 0.9, 0.99)
_OUTSIDE_SHARE = 0.15  # of what people say, for each utterance within the concepts
_PULL = 0.3  # towards the default, which so decides where few examples are held out
_PLENTY, _TEMPERING = 50, 0.16  # tuned on CLINC150's dev set, from 5 to 20 examples a concept


class Mix(NamedTuple):
    """`interpolation` is a concept's own model's share beside the background.

    `weights` are of the SVM, the language models and the enriched ones. `none` is the score of
    belonging to no concept.
    """

    interpolation: float = 0.6
    none: float = -1.0
    weights: tuple[float, ...] = (6.0, 1.0, 1.0)


def probabilities(evidence: Array, mix: Mix) -> Array:
    """Of each text and concept, from evidence by source, text and concept."""
    return _softmax(np.tensordot(mix.weights[: len(evidence)], evidence, 1), mix.none)[:, :-1]


def tempered(mix: Mix, examples: float) -> Mix:
    """A fitted mix, made less sure the fewer `examples` a concept has.

    A few examples are more like each other than like what people will say, so those held out
    flatter the classifier. The default mix is cautious as it is.
    """
    scale = 1 if mix == Mix() else min(examples / _PLENTY, 1) ** _TEMPERING
    return Mix(mix.interpolation, scale * mix.none, tuple(scale * each for each in mix.weights))


def fit_mix(evidence: Array, concepts: Array) -> Mix:
    """The mix under which held-out texts are likeliest. `evidence` is by `INTERPOLATIONS`.

    Each text also plays one from outside, with its own concept taken away.
    """
    from scipy.optimize import minimize

    count, default = evidence.shape[-1], np.array([Mix().none, *Mix().weights[: evidence.shape[1]]])
    truth = np.arange(count + 1) == concepts[:, None]
    none, without_own = np.arange(count + 1) == count, np.where(truth[:, :-1], -np.inf, 0)

    def loss(free: Array, sources: Array) -> tuple[float, Array]:
        scores = np.tensordot(free[1:], sources, 1)
        inside, outside = _softmax(scores, free[0]), _softmax(scores + without_own, free[0])
        value = -np.log(inside[truth]).sum() - _OUTSIDE_SHARE * np.log(outside[:, -1]).sum()
        slopes = inside - truth + _OUTSIDE_SHARE * (outside - none)
        gradient = np.append(slopes[:, -1].sum(), np.tensordot(sources, slopes[:, :-1], 2))
        away = free - default
        return value + _PULL * away @ away, gradient + 2 * _PULL * away

    bounds = [(None, None), *[(0, 30)] * evidence.shape[1]]
    fits = [
        minimize(loss, default, (each,), jac=True, bounds=bounds, tol=1e-4) for each in evidence
    ]
    best = int(np.argmin([fit.fun for fit in fits]))
    return Mix(INTERPOLATIONS[best], float(fits[best].x[0]), tuple(fits[best].x[1:].tolist()))


def _softmax(scores: Array, none: float) -> Array:
    scores = np.pad(scores, ((0, 0), (0, 1)), constant_values=none)
    shares: Array = np.exp(scores - scores.max(axis=1, keepdims=True)) + 1e-300
    shares /= shares.sum(axis=1, keepdims=True)
    return shares
