"""Fitting the reordering network to the word order of an aligned corpus."""

import zlib
from collections.abc import Sequence

import numpy as np

from giati.base.kernel import Array, inner, kernel
from giati.base.ragged import Ragged, row
from giati.model import reordering as roles
from giati.model.reordering import DISTORTION_LIMIT, ROLES, WIDTH, Network, activate, embed, word_at
from giati.text.tokens import fold

_OWN_VECTORS = 1000  # for the commonest words; the rest are known by class and ending
_ENDINGS = 256
_EPOCHS = 4
_LEAST_SENTENCES = 30_000  # a small corpus is gone through more often
_RATE = 0.02


def learn_network(source: Ragged, links: Ragged, words: Sequence[str], classes: Array) -> Network:
    rng = np.random.default_rng(0)
    traits = _traits(source, words, classes)
    network = Network(
        traits,
        rng.normal(0, 0.03, (traits.max() + 1, ROLES, WIDTH)).astype(np.float32),
        np.full((DISTORTION_LIMIT, WIDTH), 0.1, np.float32),
        np.resize(np.array([0.3, -0.3], np.float32), WIDTH),
    )
    epochs = min(max(_EPOCHS, _LEAST_SENTENCES // source.size), 10 * _EPOCHS)
    schedule = np.concatenate([rng.permutation(source.size) for _ in range(epochs)])
    _descend(network, source, source.holding(_target_places(source, links)), schedule)
    return network


def _traits(source: Ragged, words: Sequence[str], classes: Array) -> Array:
    counts = np.bincount(source.values, minlength=len(words))
    counts[0] = source.size
    common = np.argsort(-counts, kind="stable")[:_OWN_VECTORS]
    common = common[counts[common] > 2]
    own = np.zeros(len(words), np.int64)
    own[common] = 1 + np.arange(len(common))
    endings = np.array([zlib.crc32(fold(word)[-2:].encode()) % _ENDINGS for word in words])
    columns = np.stack([own, own.max() + 1 + endings, own.max() + 1 + _ENDINGS + classes], axis=1)
    return np.unique(columns, return_inverse=True)[1].reshape(columns.shape).astype(np.int32)


def _target_places(source: Ragged, links: Ragged) -> Array:
    """The mean place of each source word's translations; NaN, which has no order, for none."""
    tokens = source.offsets[links.row_ids] + links.values["source"]
    totals = np.bincount(tokens, links.values["target"], len(source.values))
    counts = np.bincount(tokens, minlength=len(source.values))
    places: Array = np.divide(totals, counts, out=np.full(len(counts), np.nan), where=counts > 0)
    return places


@kernel
def _descend(network: Network, source: Ragged, places: Ragged, schedule: Array) -> None:
    """Stochastic gradient descent on the logistic loss, a sentence at a time."""
    for step, sentence in enumerate(schedule):
        words = row(source, sentence)
        # Long sentences have many pairs for each word, and they say much the same.
        pace = (
            _RATE
            * (1 - step / len(schedule))
            / np.sqrt(min(len(words), len(network.distances)) / 8 + 1)
        )
        changes = _learn_sentence(network, embed(network, words), row(places, sentence), pace)
        table = network.vectors.reshape(len(network.vectors), ROLES * WIDTH)
        flat = changes.reshape(len(changes), ROLES * WIDTH)
        for place in range(len(flat)):
            for trait in network.traits[word_at(words, place)]:
                for unit in range(ROLES * WIDTH):
                    table[trait, unit] += flat[place, unit]


@kernel
def _learn_sentence(network: Network, vectors: Array, places: Array, pace: float) -> Array:
    """Improve the distance and output weights, and give the changes due to the words' vectors."""
    changes = np.zeros_like(vectors)
    between, hidden = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    strongest = np.empty(WIDTH, np.int32)
    for left in range(1, len(places)):
        between[:] = strongest[:] = 0
        for right in range(left + 1, min(left + len(network.distances), len(places)) + 1):
            lead = places[left - 1] - places[right - 1]
            if lead > 0 or lead < 0:
                odds = activate(network, vectors, left, right, between, hidden)
                error = np.float32(pace * ((lead > 0) - 1 / (1 + np.exp(-odds))))
                _propagate(network, changes, left, right, hidden, error)
                for unit in range(WIDTH):
                    changes[np.uint32(strongest[unit]), roles.BETWEEN, unit] += hidden[unit]
            for unit in range(WIDTH):
                if vectors[right, roles.BETWEEN, unit] > between[unit]:
                    between[unit], strongest[unit] = vectors[right, roles.BETWEEN, unit], right
    return changes


@inner
def _propagate(
    network: Network, changes: Array, left: int, right: int, hidden: Array, error: np.float32
) -> None:
    """Share the error out among a pair's inputs. Leaves each unit's share in `hidden`."""
    for unit in range(WIDTH):
        share = error * network.output[unit] if hidden[unit] > 0 else np.float32(0)
        network.output[unit] += np.float32(0.1) * error * hidden[unit]
        hidden[unit] = share
    _add(network.distances[right - left - 1], hidden, 0.1)
    _add(changes[left, roles.LEFT], hidden, 1)
    _add(changes[left - 1, roles.BEFORE_LEFT], hidden, 1)
    _add(changes[left + 1, roles.AFTER_LEFT], hidden, 1)
    _add(changes[right, roles.RIGHT], hidden, 1)
    _add(changes[right - 1, roles.BEFORE_RIGHT], hidden, 1)
    _add(changes[right + 1, roles.AFTER_RIGHT], hidden, 1)
    _add(changes[1, roles.OUTSIDE], hidden, 0.1)


@inner
def _add(vector: Array, change: Array, times: float) -> None:
    for unit in range(WIDTH):
        vector[unit] += np.float32(times) * change[unit]
