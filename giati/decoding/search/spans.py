"""The input composed with the trie of source phrases, and what the rest of it may yet score."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Records, inner, kernel, widen
from giati.base.ragged import Ragged, row
from giati.decoding.search.reordering import Order, regret, weigh_order
from giati.model.ngram.automaton import find_label
from giati.model.transducer import Transducer

# A path through the lattice that spells a source phrase, or the beginning of one. It extends the
# span `shorter` by `edge`. `input` is its score in the lattice; `estimate` includes its best arc's.
# `own_regret` is that among its own words, whose order is the arc's business.
SPAN = np.dtype(
    [
        ("start", np.int32),
        ("end", np.int32),
        ("node", np.int32),
        ("first_arc", np.int32),
        ("last_arc", np.int32),
        ("edge", np.int32),
        ("shorter", np.int32),
        ("input", np.float32),
        ("estimate", np.float32),
        ("own_regret", np.float32),
    ]
)


class Chart(NamedTuple):
    """The spans that start at lattice node `n` are `spans[first[n]:first[n + 1]]`.

    `inside[n, w]` estimates the best score from node `n` to `n + w`, and `onward[n]` to the end.
    """

    spans: Records
    first: Array
    inside: Array
    onward: Array
    order: Order


@kernel
def build_chart(transducer: Transducer, edges: Records, input_weight: float) -> Chart:
    order = weigh_order(transducer, edges)
    size, window = len(order.places) - 1, len(transducer.network.distances)
    spans, first = _match(transducer, edges, size)
    inside, onward = np.full((size + 1, window + 1), -np.inf), np.full(size + 1, -np.inf)
    inside[:, 0] = onward[size] = 0
    for index in range(len(spans) - 1, -1, -1):
        span = spans[index]
        span.estimate = -np.inf
        if span.first_arc < span.last_arc:
            span.estimate = input_weight * span.input + transducer.arcs[span.first_arc].estimate
        onward[span.start] = max(onward[span.start], span.estimate + onward[span.end])
        span.own_regret = 0
        for word in range(order.places[span.start], order.places[span.end] if window else 0):
            span.own_regret += regret(order, word, span.start, span.end)
        length = span.end - span.start
        for width in range(length, window + 1):
            through = span.estimate + inside[span.end, width - length]
            inside[span.start, width] = max(inside[span.start, width], through)
    return Chart(spans, first, inside, onward, order)


@kernel
def _match(transducer: Transducer, edges: Records, size: int) -> tuple[Records, Array]:
    leaving = np.zeros(size + 2, np.int64)
    for edge in edges:
        leaving[edge.start + 1] += 1
    for node in range(size + 1):
        leaving[node + 1] += leaving[node]
    first = np.empty(size + 2, np.int64)
    room = 6 * len(edges)
    while True:
        spans = np.empty(room, SPAN)
        if _fill(transducer.trie, edges, leaving, spans, first):
            return spans[: first[-1]], first
        room *= 2


@inner
def _fill(trie: Records, edges: Records, leaving: Array, spans: Records, first: Array) -> bool:
    """Extend spans breadth first from each node. False if they do not fit."""
    count = 0
    for start in range(len(first) - 1):
        first[start] = count
        shorter, end = -1, start
        while True:
            for index in range(leaving[end], leaving[end + 1]):
                edge = edges[index]
                node = edge.word if shorter < 0 else _child(trie, spans[shorter].node, edge.word)
                if node < 0:
                    continue
                if count == len(spans):
                    return False
                span = spans[count]
                span.start, span.end, span.edge, span.shorter = start, edge.end, index, shorter
                span.node, span.first_arc, span.last_arc = (
                    node,
                    trie[node].arcs,
                    trie[node + 1].arcs,
                )
                span.input = edge.score + (spans[shorter].input if shorter >= 0 else 0)
                count += 1
            shorter = max(shorter + 1, first[start])
            if shorter == count:
                break
            end = spans[shorter].end
    first[-1] = count
    return True


@inner
def _child(trie: Records, node: int, word: int) -> int:
    first, last = trie[node].children, trie[node + 1].children
    return find_label(trie, first, last, word) if first < last else -1


@kernel
def reached_nodes(transducer: Transducer, lattices: Ragged) -> Array:
    """Which nodes of the trie these lattices can reach. None may be empty."""
    reached = np.zeros(len(transducer.trie), np.bool_)
    for index in range(len(lattices.offsets) - 1):
        edges = row(lattices, index)
        for span in _match(transducer, edges, widen(edges[-1].end))[0]:
            reached[span.node] = True
    return reached
