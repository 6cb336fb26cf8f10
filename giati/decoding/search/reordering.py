"""The reordering features: what a path pays for the order in which it reads its input.

The network gives, for each pair of words, the log-odds that they swap. A path that takes the less
likely order pays those log-odds as a penalty. It pays as soon as the first of the two is
translated, so a doomed order leaves the beam at once. Distortion and each phrase's lexicalised
orientation are scored much as in Moses.
"""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Record, Records, inner, kernel
from giati.decoding.search.hypothesis import NONE, is_covered, next_hole
from giati.decoding.search.lattice import best_path
from giati.model.reordering import swap_odds
from giati.model.transducer import (
    JUMP_BACK,
    JUMP_ON,
    MONOTONE,
    ORIENTATION_UNIT,
    ORIENTATIONS,
    REORDERING_FEATURES,
    SWAP,
    Transducer,
)

SWAP_PENALTY, KEEP_PENALTY, DISTANCE, JUMPS, ENTRY = range(5)
EXIT = ENTRY + len(ORIENTATIONS)


class Penalties(NamedTuple):
    """Penalties along a lattice's best path, on which `places[n]` words come before node `n`.

    `sums[i, k]` is the weighted penalty of translating word `i` before the first `k` of the words
    within the distortion limit of it.
    """

    places: Array
    sums: Array


@kernel
def reordering_log_odds(transducer: Transducer, edges: Records) -> tuple[Array, Array]:
    """The place of each node, and each pair of places' log-odds, which fade with distance."""
    words, places = best_path(edges)
    odds = swap_odds(transducer.network, words[: len(words) * (transducer.distortion_limit > 0)])
    for word in range(odds.shape[0]):
        for distance in range(odds.shape[1]):
            odds[word, distance] /= np.sqrt(np.float32(distance + 1))
    return places, odds


@inner
def pair_penalty(odds: Array, earlier: int, later: int) -> tuple[float, float]:
    """The penalty, as a swap and as a keep, of translating word `earlier` before word `later`."""
    if not 0 < abs(later - earlier) <= odds.shape[1] or not 0 <= later < len(odds):
        return 0.0, 0.0
    if later < earlier:
        return min(odds[later, earlier - later - 1], 0.0), 0.0
    return 0.0, min(-odds[earlier, later - earlier - 1], 0.0)


@kernel
def weigh_penalties(transducer: Transducer, edges: Records) -> Penalties:
    places, odds = reordering_log_odds(transducer, edges)
    limit = odds.shape[1]
    sums = np.zeros((len(odds), 2 * limit + 2), np.float32)
    for word in range(len(odds)):
        total = 0.0
        for slot in range(2 * limit + 1):
            swap, keep = pair_penalty(odds, word, word - limit + slot)
            total += (
                _weight(transducer, SWAP_PENALTY) * swap + _weight(transducer, KEEP_PENALTY) * keep
            )
            sums[word, slot + 1] = total
    return Penalties(places, sums)


@inner
def penalty(penalties: Penalties, word: int, start: int, end: int) -> float:
    """For translating a word before those between two nodes."""
    last = penalties.sums.shape[1] - 1
    shift = last // 2 - word
    first_slot = np.uint64(min(max(penalties.places[start] + shift, 0), last))
    last_slot = np.uint64(min(max(penalties.places[end] + shift, 0), last))
    difference: float = (
        penalties.sums[np.uint64(word), last_slot] - penalties.sums[np.uint64(word), first_slot]
    )
    return difference


@inner
def sum_penalties(penalties: Penalties, hypothesis: Record, horizon: int, totals: Array) -> None:
    """Running totals, up to node `horizon`, of each word's penalty if it were translated next."""
    size, first, last = (
        len(penalties.places) - 1,
        penalties.places[hypothesis.gap],
        penalties.places[horizon],
    )
    totals[first : last + 1] = 0
    left, right = next_hole(hypothesis, hypothesis.gap, size)
    while left < size:
        for word in range(first, last):
            totals[np.uint64(word + 1)] += penalty(penalties, word, left, right)
        left, right = next_hole(hypothesis, right, size)
    for word in range(first, last):
        totals[np.uint64(word + 1)] += totals[np.uint64(word)]


@inner
def orientation_of(origin: Record, start: int, end: int) -> int:
    if start >= origin.end:
        return MONOTONE if is_covered(origin, origin.end, start) else JUMP_ON
    return SWAP if is_covered(origin, end, origin.end) else JUMP_BACK


@inner
def distortion(places: Array, origin: Record, start: int) -> tuple[float, float]:
    """The features `DISTANCE` and `JUMPS`."""
    distance = np.float32(abs(places[start] - places[origin.end]))
    return -np.sqrt(distance), -float(np.float32(start != origin.end))


@inner
def orientation_features(
    transducer: Transducer, origin: Record, orientation: int, arc: int
) -> tuple[float, float]:
    """An orientation's log probability, by the arc that is entered and by the arc that is left."""
    leaving = 0 if origin.arc == NONE else transducer.arcs[origin.arc].orientations[1, orientation]
    return ORIENTATION_UNIT * transducer.arcs[arc].orientations[
        0, orientation
    ], ORIENTATION_UNIT * leaving


@inner
def distortion_score(
    transducer: Transducer, penalties: Penalties, origin: Record, span: Record
) -> float:
    distance, jumps = distortion(penalties.places, origin, span.start)
    return _weight(transducer, DISTANCE) * distance + _weight(transducer, JUMPS) * jumps


@inner
def orientation_score(transducer: Transducer, origin: Record, span: Record, arc: int) -> float:
    orientation = orientation_of(origin, span.start, span.end)
    entry, exit_ = orientation_features(transducer, origin, orientation, arc)
    return (
        _weight(transducer, ENTRY + orientation) * entry
        + _weight(transducer, EXIT + orientation) * exit_
    )


@inner
def _weight(transducer: Transducer, move: int) -> float:
    weight: float = transducer.weights[
        np.uint64(len(transducer.weights) - len(REORDERING_FEATURES) + move)
    ]
    return weight
