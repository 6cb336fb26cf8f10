"""What a path pays for the order in which it reads its input.

The network advises, for each pair of words, whether they swap. Translating one word before
another against that advice costs its log odds: the regret. It is paid as soon as the first of the
two is translated, so a doomed order leaves the beam at once.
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
    MOVES,
    SWAP,
    TURN_UNIT,
    TURNS,
    Transducer,
)

UNADVISED_SWAPS, UNADVISED_KEEPS, DISTANCE, JUMPS, ENTRY = range(5)
EXIT = ENTRY + len(TURNS)


class Order(NamedTuple):
    """Advice on a lattice's best path, on which `places[n]` words come before node `n`.

    `sums[i, k]` is the weighted regret of translating word `i` before the first `k` words of the
    window around it.
    """

    places: Array
    sums: Array


@kernel
def advise(transducer: Transducer, edges: Records) -> tuple[Array, Array]:
    """The place of each node, and the advice for each pair of places. It fades with distance."""
    words, places = best_path(edges)
    odds = swap_odds(
        transducer.network, words[: len(words) * (len(transducer.network.distances) > 0)]
    )
    for word in range(odds.shape[0]):
        for distance in range(odds.shape[1]):
            odds[word, distance] /= np.sqrt(np.float32(distance + 1))
    return places, odds


@inner
def pair_regret(odds: Array, earlier: int, later: int) -> tuple[float, float]:
    """The regret, as a swap and as a keep, of translating word `earlier` before word `later`."""
    if not 0 < abs(later - earlier) <= odds.shape[1] or not 0 <= later < len(odds):
        return 0.0, 0.0
    if later < earlier:
        return min(odds[later, earlier - later - 1], 0.0), 0.0
    return 0.0, min(-odds[earlier, later - earlier - 1], 0.0)


@kernel
def weigh_order(transducer: Transducer, edges: Records) -> Order:
    places, odds = advise(transducer, edges)
    window = odds.shape[1]
    sums = np.zeros((len(odds), 2 * window + 2), np.float32)
    for word in range(len(odds)):
        total = 0.0
        for slot in range(2 * window + 1):
            swap, keep = pair_regret(odds, word, word - window + slot)
            total += (
                _weight(transducer, UNADVISED_SWAPS) * swap
                + _weight(transducer, UNADVISED_KEEPS) * keep
            )
            sums[word, slot + 1] = total
    return Order(places, sums)


@inner
def regret(order: Order, word: int, start: int, end: int) -> float:
    """For translating a word before those between two nodes."""
    last = order.sums.shape[1] - 1
    shift = last // 2 - word
    first_slot = np.uint64(min(max(order.places[start] + shift, 0), last))
    last_slot = np.uint64(min(max(order.places[end] + shift, 0), last))
    difference: float = (
        order.sums[np.uint64(word), last_slot] - order.sums[np.uint64(word), first_slot]
    )
    return difference


@inner
def sum_regrets(order: Order, hypothesis: Record, horizon: int, totals: Array) -> None:
    """Running totals, up to node `horizon`, of each word's regret if it were translated next."""
    size, first, last = len(order.places) - 1, order.places[hypothesis.gap], order.places[horizon]
    totals[first : last + 1] = 0
    left, right = next_hole(hypothesis, hypothesis.gap, size)
    while left < size:
        for word in range(first, last):
            totals[np.uint64(word + 1)] += regret(order, word, left, right)
        left, right = next_hole(hypothesis, right, size)
    for word in range(first, last):
        totals[np.uint64(word + 1)] += totals[np.uint64(word)]


@inner
def turn(origin: Record, start: int, end: int) -> int:
    if start >= origin.end:
        return MONOTONE if is_covered(origin, origin.end, start) else JUMP_ON
    return SWAP if is_covered(origin, end, origin.end) else JUMP_BACK


@inner
def jump(places: Array, origin: Record, start: int) -> tuple[float, float]:
    """The features `DISTANCE` and `JUMPS`."""
    distance = np.float32(abs(places[start] - places[origin.end]))
    return -np.sqrt(distance), -float(np.float32(start != origin.end))


@inner
def turn_features(
    transducer: Transducer, origin: Record, way: int, arc: int
) -> tuple[float, float]:
    """The log probability of a turn, as the arc entered and as the arc left would have it."""
    leaving = 0 if origin.arc == NONE else transducer.arcs[origin.arc].turns[1, way]
    return TURN_UNIT * transducer.arcs[arc].turns[0, way], TURN_UNIT * leaving


@inner
def jump_score(transducer: Transducer, order: Order, origin: Record, span: Record) -> float:
    distance, jumps = jump(order.places, origin, span.start)
    return _weight(transducer, DISTANCE) * distance + _weight(transducer, JUMPS) * jumps


@inner
def turn_score(transducer: Transducer, origin: Record, span: Record, arc: int) -> float:
    way = turn(origin, span.start, span.end)
    entry, exit_ = turn_features(transducer, origin, way, arc)
    return _weight(transducer, ENTRY + way) * entry + _weight(transducer, EXIT + way) * exit_


@inner
def _weight(transducer: Transducer, move: int) -> float:
    weight: float = transducer.weights[np.uint64(len(transducer.weights) - len(MOVES) + move)]
    return weight
