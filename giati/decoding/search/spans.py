"""Translation options (the input composed with the phrase table), and their future costs."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Record, Records, inner, kernel, widen
from giati.base.ragged import Ragged, row
from giati.decoding.search.reordering import Penalties, penalty, weigh_penalties
from giati.model.ngram.automaton import find_label
from giati.model.transducer import CARRIES_NEGATION, ONLY_COPIES, UNFAITHFUL, Transducer
from giati.text.vocabulary import NAME

# A path through the lattice that spells a source phrase, or the beginning of one. It extends the
# span `shorter` by `edge`. `input` is its score in the lattice; `estimate` includes its best arc's.
# `own_penalty` is that among its own words, whose order is the arc's business. The rest are
# the constraints of its edges, taken together.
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
        ("required", np.uint16),
        ("forbidden", np.uint16),
        ("wall", np.int32),
        ("after", np.int32),
        ("zone", np.int32),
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
    zones: Records


@kernel
def build_chart(
    transducer: Transducer, edges: Records, zones: Records, input_weight: float
) -> Chart:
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
        _find_arcs(transducer, span, edges[span.edge])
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
    return Chart(spans, first, future_within, future_to_end, penalties, zones)


@inner
def admits(span: Record, arc: Record) -> bool:
    admitted: bool = arc.traits & (span.required | span.forbidden) == span.required
    return admitted


@inner
def _find_arcs(transducer: Transducer, span: Record, last: Record) -> None:
    """Move on to the span's best admitted arc. A word that has none is copied.

    The exception is one that is asked to negate: then another path must.
    """
    if last.is_final:
        span.wall = span.start
    _skip_arcs(transducer, span, span.node)
    is_lost = span.first_arc == span.last_arc and span.shorter < 0
    if is_lost and not span.required & CARRIES_NEGATION:
        span.required, span.forbidden = ONLY_COPIES, 0
        _skip_arcs(transducer, span, NAME)
        if span.first_arc == span.last_arc:
            span.required = 0
            _skip_arcs(transducer, span, NAME)


@inner
def _skip_arcs(transducer: Transducer, span: Record, node: int) -> None:
    span.first_arc, span.last_arc = transducer.trie[node].arcs, transducer.trie[node + 1].arcs
    while span.first_arc < span.last_arc and not admits(span, transducer.arcs[span.first_arc]):
        span.first_arc += 1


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
                node = edge.word if shorter < 0 else _child(trie, spans[shorter], edge)
                if node < 0:
                    continue
                if count == len(spans):
                    return False
                span = spans[count]
                span.start, span.end, span.edge, span.shorter = start, edge.end, index, shorter
                span.node = node
                _constrain(span, edge)
                if shorter >= 0:
                    _inherit(span, spans[shorter])
                count += 1
            shorter = max(shorter + 1, first[start])
            if shorter == count:
                break
            end = spans[shorter].end
    first[-1] = count
    return True


@inner
def _child(trie: Records, span: Record, edge: Record) -> int:
    """The node of the span's phrase followed by the edge's word; -1 if no phrase may be that."""
    first, last = trie[span.node].children, trie[span.node + 1].children
    if first == last or span.zone != edge.zone or span.wall != edge.wall or edge.after > span.start:
        return -1
    return find_label(trie, first, last, edge.word)


@inner
def _constrain(span: Record, edge: Record) -> None:
    span.input, span.required, span.forbidden = (
        edge.score,
        edge.required,
        edge.forbidden | UNFAITHFUL,
    )
    span.wall, span.after, span.zone = edge.wall, edge.after, edge.zone


@inner
def _inherit(span: Record, shorter: Record) -> None:
    span.input += shorter.input
    span.required |= shorter.required
    span.forbidden |= shorter.forbidden
    span.after = max(span.after, shorter.after)


@kernel
def reached_nodes(transducer: Transducer, lattices: Ragged) -> Array:
    """Which nodes of the trie these lattices can reach. None may be empty."""
    reached = np.zeros(len(transducer.trie), np.bool_)
    for index in range(len(lattices.offsets) - 1):
        edges = row(lattices, index)
        for span in _match(transducer, edges, widen(edges[-1].end))[0]:
            reached[span.node] = True
    return reached
