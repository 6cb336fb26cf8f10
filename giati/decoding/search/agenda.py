"""A fixed number of places for the most promising candidates.

Candidates are simply listed while there is room. After that they form a heap, worst on top.
"""

import numpy as np

from giati.base.kernel import Record, Records, inner, widen

# Extending hypothesis `origin` over `span` by `arc`. `rank` is the score that this may lead to,
# of which `future` is the future cost of the input that is left.
CANDIDATE = np.dtype(
    [
        ("rank", np.float64),
        ("future", np.float64),
        ("origin", np.int32),
        ("span", np.int32),
        ("arc", np.int64),
    ]
)
Entry = tuple[float, float, int, int, int]


@inner
def admit(heap: Records, size: int, entry: Entry) -> int:
    """Add a candidate, in place of the worst if there is no room. Gives the new size."""
    if size == len(heap):
        _sink(heap, size, 0, entry)
        return size
    _put(heap[np.uint64(size)], entry)
    if size + 1 == len(heap):
        _heapify(heap, size + 1)
    return size + 1


@inner
def worst_admitted(heap: Records, size: int) -> float:
    """The rank that a candidate must beat."""
    return heap[0].rank if size == len(heap) else -np.inf


@inner
def sort_best_first(heap: Records, size: int) -> None:
    _heapify(heap, size)
    for last in range(size - 1, 0, -1):
        entry = _get(heap[last])
        heap[last] = heap[0]
        _sink(heap, last, 0, entry)


@inner
def _heapify(heap: Records, size: int) -> None:
    for place in range(size // 2 - 1, -1, -1):
        _sink(heap, size, place, _get(heap[place]))


@inner
def _sink(heap: Records, size: int, place: int, entry: Entry) -> None:
    """Put `entry` at `place`, or as far below it as its rank demands."""
    child = 2 * place + 1
    while child < size:
        if child + 1 < size:
            child += heap[np.uint64(child + 1)].rank < heap[np.uint64(child)].rank
        if heap[np.uint64(child)].rank >= entry[0]:
            break
        heap[np.uint64(place)] = heap[np.uint64(child)]
        place, child = child, 2 * child + 1
    _put(heap[np.uint64(place)], entry)


@inner
def _get(candidate: Record) -> Entry:
    return (
        candidate.rank,
        candidate.future,
        widen(candidate.origin),
        widen(candidate.span),
        candidate.arc,
    )


@inner
def _put(candidate: Record, entry: Entry) -> None:
    candidate.rank, candidate.future, candidate.origin, candidate.span, candidate.arc = entry
