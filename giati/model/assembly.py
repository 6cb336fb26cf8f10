"""Packing a phrase table: the trie of its source phrases, and each phrase's arcs, best first."""

import numpy as np

from giati.base.kernel import Array, Records, kernel, records
from giati.base.ragged import Ragged, offsets_of
from giati.model.ngram.automaton import Ngrams
from giati.model.reordering import no_network
from giati.model.transducer import FEATURE_UNIT, JOINS_SHAPE, NODE, UNFAITHFUL, Transducer, follow


def quantise(features: Array) -> Array:
    limits = np.iinfo(np.int16)
    quantised: Array = np.clip(np.rint(features / FEATURE_UNIT), limits.min, limits.max)
    return quantised.astype(np.int16)


def assemble(
    sources: Ragged, words: int, arcs: Records, features: Array, rows: Records, ngrams: Ngrams
) -> Transducer:
    """An unweighted transducer in which arc `k` reads row `k` of `sources`."""
    trie, nodes = _trie(sources, words)
    trie["arcs"] = offsets_of(np.bincount(nodes, minlength=len(trie) - 1))
    order = np.argsort(nodes, kind="stable")
    unweighted, any_join = (np.zeros(0), no_network()), np.ones(JOINS_SHAPE, bool)
    return Transducer(trie, arcs[order], features[order], rows, ngrams, *unweighted, any_join)


def weigh(transducer: Transducer, weights: Array) -> Transducer:
    """The transducer under these weights, with each phrase's best arcs first."""
    weighed = transducer._replace(arcs=transducer.arcs.copy(), weights=weights)
    _score_arcs(weighed)
    order = np.lexsort((-weighed.arcs["estimate"], transducer.nodes_of_arcs()))
    return with_arcs(weighed, Ragged(order, transducer.trie["arcs"]))


def prune(transducer: Transducer, most: int) -> Transducer:
    """The transducer with the first `most` faithful arcs of each phrase."""
    arcs = Ragged(np.arange(len(transducer.arcs)), transducer.trie["arcs"])
    faithful = arcs.where(transducer.arcs["traits"] & UNFAITHFUL == 0)
    return with_arcs(transducer, faithful.where(faithful.positions < most))


def with_arcs(transducer: Transducer, chosen: Ragged) -> Transducer:
    """The transducer with only the arcs that `chosen` lists for each node."""
    trie = transducer.trie.copy()
    trie["arcs"] = chosen.offsets
    arcs, features = transducer.arcs[chosen.values], transducer.features[chosen.values]
    return transducer._replace(trie=trie, arcs=arcs, features=features)


def _trie(sources: Ragged, words: int) -> tuple[Records, Array]:
    """The nodes, level by level, and the node of each phrase."""
    nodes = sources.values[sources.offsets[:-1]].astype(np.int64)
    labels, parents, count = [np.arange(words)], [np.zeros(0, np.int64)], words
    lengths = sources.lengths
    for depth in range(1, lengths.max()):
        longer = np.flatnonzero(lengths > depth)
        keys = nodes[longer] * words + sources.values[sources.offsets[longer] + depth]
        keys, found = np.unique(keys, return_inverse=True)
        labels.append(keys % words)
        parents.append(keys // words)
        nodes[longer] = count + found
        count += len(keys)
    children = words + offsets_of(np.bincount(np.concatenate(parents), minlength=count))
    return records(NODE, np.concatenate([*labels, [0]]), children), nodes


@kernel
def _score_arcs(transducer: Transducer) -> None:
    roots, weights = transducer.ngrams.roots, transducer.weights
    for index, arc in enumerate(transducer.arcs):
        score = 0.0
        for feature, value in enumerate(transducer.features[index]):
            score += weights[len(roots) + feature] * value * FEATURE_UNIT
        arc.score = score
        for model, root in enumerate(roots):
            score += weights[model] * follow(transducer, model, root, arc)[0]
        arc.estimate = score
