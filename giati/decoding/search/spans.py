"""Translation options (the input composed with the phrase table), and their future costs."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Records, inner, kernel, widen
from giati.base.ragged import Ragged, row
from giati.decoding.search.reordering import Penalties, penalty, weigh_penalties
from giati.model.ngram.automaton import find_label
from giati.model.transducer import Transducer

# A path through the lattice that spells a source phrase, or the beginning of one. It extends the
# span `shorter` by `edge`. `input` is its score in the lattice; `estimate` includes its best arc's.
# `own_penalty` is that among its own words, whose order is the arc's business.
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
        ("own_penalty", np.float32),
    ]
)


class Chart(NamedTuple):
    """The spans that start at lattice node `n` are `spans[first[n]:first[n + 1]]`.

    Future costs are scores, so higher is better. `future_within[n, w]` estimates the best from node
    `n` to `n + w`, and `future_to_end[n]` from `n` to the end.
    """

    spans: Records
    first: Array
    future_within: Array
    future_to_end: Array
    penalties: Penalties


@kernel
def build_chart(transducer: Transducer, edges: Records, input_weight: float) -> Chart:
    penalties = weigh_penalties(transducer, edges)
    size, limit = len(penalties.places) - 1, transducer.distortion_limit
    spans, first = _match(transducer, edges, size)
    future_within, future_to_end = (
        np.full((size + 1, limit + 1), -np.inf),
        np.full(size + 1, -np.inf),
    )
    future_within[:, 0] = future_to_end[size] = 0
    for index in range(len(spans) - 1, -1, -1):
        span = spans[index]
        span.estimate = -np.inf
        if span.first_arc < span.last_arc:
            span.estimate = input_weight * span.input + transducer.arcs[span.first_arc].estimate
        future_to_end[span.start] = max(
            future_to_end[span.start], span.estimate + future_to_end[span.end]
        )
        span.own_penalty = 0
        for word in range(penalties.places[span.start], penalties.places[span.end] if limit else 0):
            span.own_penalty += penalty(penalties, word, span.start, span.end)
        length = span.end - span.start
        for width in range(length, limit + 1):
            through = span.estimate + future_within[span.end, width - length]
            future_within[span.start, width] = max(future_within[span.start, width], through)
    return Chart(spans, first, future_within, future_to_end, penalties)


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
