"""What the decoder reads: word lattices, of which a sentence is the simplest."""

from collections.abc import Sequence

import numpy as np

from giati.base.kernel import Array, Records, kernel, records
from giati.base.ragged import Ragged

# Nodes are numbered so that edges run forward, from 0 to the highest. Edges are sorted by start.
# An arc that reads an edge must have its `required` traits, and no `forbidden` one. The other
# fields are explained in `constraints`. Where all are 0, nothing is constrained.
EDGE = np.dtype(
    [
        ("start", np.int32),
        ("end", np.int32),
        ("word", np.int32),
        ("score", np.float32),
        ("required", np.uint16),
        ("forbidden", np.uint16),
        ("is_final", np.bool_),
        ("wall", np.int32),
        ("after", np.int32),
        ("zone", np.int32),
    ]
)


def edges_of(rows: Sequence[tuple[int, int, int, float]]) -> Records:
    """Unconstrained edges, each from its start, end, word and score."""
    return records(EDGE, *zip(*rows, strict=True)) if rows else np.zeros(0, EDGE)


def linear_lattices(sentences: Ragged) -> Ragged:
    places = sentences.positions
    return sentences.holding(records(EDGE, places, places + 1, sentences.values))


@kernel
def best_path(edges: Records) -> tuple[Array, Array]:
    """The words of a lattice's best path, and how many of them come before each node."""
    size = edges[-1].end  # only the final node follows the last one that an edge leaves
    best, arrival = np.full(size + 1, -np.inf), np.empty(size + 1, np.int64)
    best[0] = 0
    for index, edge in enumerate(edges):
        if best[edge.start] + edge.score > best[edge.end]:
            best[edge.end], arrival[edge.end] = best[edge.start] + edge.score, index
    words, places = np.empty(size, np.int32), np.zeros(size + 1, np.int64)
    node = first = size
    while node:
        first -= 1
        words[first], node = edges[arrival[node]].word, edges[arrival[node]].start
        places[node + 1] = 1
    for node in range(size):
        places[node + 1] += places[node]
    return words[first:], places
