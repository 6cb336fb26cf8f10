"""A path's score taken apart into its features, for tuning and for the curious."""

import numpy as np

from giati.base.kernel import Array, Records, kernel
from giati.base.ragged import Ragged, row
from giati.decoding.search import reordering
from giati.decoding.search.hypothesis import HYPOTHESIS, NONE, cover
from giati.decoding.search.paths import Paths
from giati.model.ngram.automaton import start_state, step
from giati.model.transducer import FEATURE_UNIT, REORDERING_FEATURES, Transducer, follow
from giati.text.vocabulary import BOUNDARY


@kernel
def path_features(transducer: Transducer, lattices: Ragged, paths: Paths) -> Array:
    """A row for each path, in the order of the weights. The input's own score is left out."""
    features = np.zeros((len(paths.scores), len(transducer.weights)))
    log_odds = np.empty(0, np.int64), np.empty((0, 0), np.float32)
    # A record does not keep its array alive, so the array must outlast the call that uses it.
    scratch = np.empty(1, HYPOTHESIS)
    for path in range(len(features)):
        reads = row(paths.reads, path)
        _add_arcs(transducer, reads, features[path])
        if transducer.distortion_limit:
            if path == 0 or paths.inputs[path] != paths.inputs[path - 1]:
                log_odds = reordering.reordering_log_odds(
                    transducer, row(lattices, paths.inputs[path])
                )
            _add_reordering(
                transducer,
                lattices.values,
                reads,
                log_odds,
                scratch,
                features[path, -len(REORDERING_FEATURES) :],
            )
    return features


@kernel
def _add_arcs(transducer: Transducer, reads: Records, features: Array) -> None:
    models = len(transducer.ngrams.roots)
    for model in range(models):
        state = start_state(transducer.ngrams, model)
        for read in reads:
            if read.arc != NONE:
                score, state = follow(transducer, model, state, transducer.arcs[read.arc])
                features[model] += score
        features[model] += step(transducer.ngrams, state, BOUNDARY)[0]
    for read in reads:
        if read.arc != NONE:
            for feature, value in enumerate(transducer.features[read.arc]):
                features[models + feature] += value * FEATURE_UNIT


@kernel
def _add_reordering(
    transducer: Transducer,
    edges: Records,
    reads: Records,
    log_odds: tuple[Array, Array],
    scratch: Records,
    features: Array,
) -> None:
    places, odds = log_odds
    so_far, pending = scratch[0], np.ones(len(odds), np.bool_)
    so_far.covered = so_far.gap = so_far.end = last = 0
    so_far.arc = NONE
    while last < len(reads):
        first, last = last, last + 1
        while last < len(reads) and reads[last].arc == NONE:
            last += 1
        start, end = edges[reads[first].edge].start, edges[reads[last - 1].edge].end
        pending[places[start] : places[end]] = False
        for word in range(places[start], places[end]):
            for other in range(
                max(word - odds.shape[1], 0), min(word + odds.shape[1] + 1, len(odds))
            ):
                if pending[other]:
                    _add(
                        features,
                        reordering.SWAP_PENALTY,
                        reordering.KEEP_PENALTY,
                        reordering.pair_penalty(odds, word, other),
                    )
        _add(
            features,
            reordering.DISTANCE,
            reordering.JUMPS,
            reordering.distortion(places, so_far, start),
        )
        orientation = reordering.orientation_of(so_far, start, end)
        _add(
            features,
            reordering.ENTRY + orientation,
            reordering.EXIT + orientation,
            reordering.orientation_features(transducer, so_far, orientation, reads[first].arc),
        )
        cover(so_far, so_far, start, end)
        so_far.arc = reads[first].arc


@kernel
def _add(features: Array, first: int, second: int, values: tuple[float, float]) -> None:
    features[first] += values[0]
    features[second] += values[1]
