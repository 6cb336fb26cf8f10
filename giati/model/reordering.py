"""The log-odds that two source words swap places in translation, from a network of one small layer.

Its input is the two words, their neighbours, the words between them, and their distance.
"""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, inner, kernel

DISTORTION_LIMIT = 24  # tokens: Basque can move a Spanish verb past a whole clause
WIDTH = 32
# The parts that a word can play for a pair.
LEFT, BEFORE_LEFT, AFTER_LEFT, RIGHT, BEFORE_RIGHT, AFTER_RIGHT, BETWEEN, OUTSIDE = range(8)
ROLES = 8


class Network(NamedTuple):
    """A word's vector in each role is the sum of those of its `traits`, such as its class.

    `distances` has a vector for each distance up to the distortion limit.
    """

    traits: Array
    vectors: Array
    distances: Array
    output: Array


def no_network() -> Network:
    """The network of a model that keeps the source's order."""
    layer = np.zeros((0, WIDTH), np.float32)
    return Network(
        np.zeros((0, 0), np.int32), np.zeros((0, ROLES, WIDTH), np.float32), layer, layer.ravel()
    )


@kernel
def embed(network: Network, words: Array) -> Array:
    """The vectors of a sentence's words, with a boundary at either end."""
    vectors = np.zeros((len(words) + 2, ROLES * WIDTH), np.float32)
    table = network.vectors.reshape(len(network.vectors), ROLES * WIDTH)
    for place in range(len(vectors)):
        for trait in network.traits[word_at(words, place)]:
            for unit in range(ROLES * WIDTH):
                vectors[place, unit] += table[trait, unit]
    return vectors.reshape(len(vectors), ROLES, WIDTH)


@inner
def word_at(words: Array, place: int) -> int:
    return words[place - 1] if 0 < place <= len(words) else 0


@kernel
def swap_odds(network: Network, words: Array) -> Array:
    """At `[i, d]`, the log odds that word `i + d + 1` is translated before word `i`."""
    vectors, window = embed(network, words), len(network.distances)
    odds = np.zeros((len(words), window), np.float32)
    between, hidden = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    for left in range(1, len(words)):
        between[:] = 0
        for right in range(left + 1, min(left + window, len(words)) + 1):
            odds[left - 1, right - left - 1] = activate(
                network, vectors, left, right, between, hidden
            )
            for unit in range(WIDTH):
                between[unit] = max(between[unit], vectors[right, BETWEEN, unit])
    return odds


@inner
def activate(
    network: Network, vectors: Array, left: int, right: int, between: Array, hidden: Array
) -> float:
    """The log odds for one pair. Leaves the layer's activations in `hidden`."""
    total = np.float32(0)
    i, j, distance = np.uint64(left), np.uint64(right), np.uint64(right - left - 1)
    one = np.uint64(1)
    for unit in range(WIDTH):
        value = (
            vectors[i, LEFT, unit]
            + vectors[i - one, BEFORE_LEFT, unit]
            + vectors[i + one, AFTER_LEFT, unit]
            + vectors[j, RIGHT, unit]
            + vectors[j - one, BEFORE_RIGHT, unit]
            + vectors[j + one, AFTER_RIGHT, unit]
            + vectors[1, OUTSIDE, unit]
            + between[unit]
            + network.distances[distance, unit]
        )
        hidden[unit] = max(value, np.float32(0))
        total += hidden[unit] * network.output[unit]
    return float(total)
