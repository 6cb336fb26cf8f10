"""Tuning: translate the dev set, add the n-best lists to a pool, fit the weights, and repeat."""

import logging

import numpy as np
from scipy.optimize import Bounds, minimize

from giati.base.kernel import Array
from giati.base.numbering import digests, number
from giati.base.ragged import Ragged, offsets_of
from giati.decoding.search.features import path_features
from giati.decoding.search.output import write_paths
from giati.decoding.search.paths import Wanted, best_paths
from giati.decoding.search.spans import reached_nodes
from giati.decoding.search.workspace import Beam
from giati.model.assembly import weigh, with_arcs
from giati.model.transducer import Transducer
from giati.text.vocabulary import NAME, NUMBER
from giati.training.tuning.bleu import count_matches, spell
from giati.training.tuning.dev_set import DevSet
from giati.training.tuning.objective import Candidates, expected_log_bleu, log_bleu

log = logging.getLogger(__name__)

_MOST_ROUNDS = 8
_STEP = 0.15  # the lists say nothing of weights much further from those that made them
_SETTLED = 0.005  # a gain in log BLEU that is not worth another round
_BEAM = Beam(60, 20, 12.0, 10.0)
_WANTED = Wanted(50, 200)
_PULL = 3.0  # towards the default weights, in log BLEU times sentences


def tune(transducer: Transducer, dev: DevSet) -> Array:
    """Better weights than the transducer's own, which serve as the default."""
    default = weights = transducer.weights
    arcs = Ragged(np.arange(len(transducer.arcs)), transducer.trie["arcs"])
    reached = reached_nodes(transducer, dev.lattices)
    reached[NAME] = True  # a word with no faithful translation is copied
    transducer = with_arcs(transducer, arcs.where(reached[arcs.row_ids]))
    rounds = []
    for _ in range(_MOST_ROUNDS):
        rounds.append(_translate(weigh(transducer, weights), dev))
        weights, gain = _fit(_pool(rounds, dev.lattices.size), dev, weights, default)
        if gain < _SETTLED:
            break
    return weights


def _translate(transducer: Transducer, dev: DevSet) -> tuple[Array, Array, Array]:
    """Each candidate's sentence, features and BLEU counts."""
    paths = best_paths(transducer, dev.lattices, dev.zones, _BEAM, _WANTED)
    written = write_paths(transducer, paths.reads)
    words, edges = written.values["word"], written.values["edge"]
    pieces = np.concatenate([dev.words, dev.copies])[
        np.where(words > NUMBER, words, len(dev.words) + edges)
    ]
    counts = count_matches(spell(written.holding(pieces)), paths.inputs, dev.references)
    best = np.unique(paths.inputs, return_index=True)[1]
    log.debug(
        "  BLEU %.1f",
        100 * np.exp(log_bleu(counts[best].sum(axis=0), len(dev.references.values))[0]),
    )
    return paths.inputs, path_features(transducer, dev.lattices, paths).astype(np.float32), counts


def _pool(rounds: list[tuple[Array, Array, Array]], sentences: int) -> Candidates:
    inputs, features, counts = (np.concatenate(column) for column in zip(*rounds, strict=True))
    bits = Ragged(features.view(np.int32).ravel(), np.arange(len(features) + 1) * features.shape[1])
    _, distinct = number(inputs, digests(bits))
    order = distinct[np.argsort(inputs[distinct], kind="stable")]
    return Candidates(
        features[order], counts[order], offsets_of(np.bincount(inputs[order], minlength=sentences))
    )


def _fit(
    candidates: Candidates, dev: DevSet, weights: Array, default: Array
) -> tuple[Array, float]:
    """The best weights within a step of these, and how much better they are."""
    pull = _PULL / dev.lattices.size
    length = np.linalg.norm(default)

    def loss(free: Array) -> tuple[float, Array]:
        # Only the direction is free: the beam's margins assume scores on the default's scale.
        stretch = length / np.linalg.norm(free)
        trial = stretch * free
        value, gradient = expected_log_bleu(candidates, len(dev.references.values), trial)
        gradient = 2 * pull * (trial - default) - gradient
        gradient -= trial * (gradient @ trial) / length**2
        return pull * np.square(trial - default).sum() - value, stretch * gradient

    bounds = Bounds(weights - _STEP, weights + _STEP)
    best = minimize(loss, weights, jac=True, bounds=bounds, options={"maxiter": 15})
    return best.x * float(length / np.linalg.norm(best.x)), loss(weights)[0] - float(best.fun)
