"""A partial translation: one state of the input composed with all of the transducer's machines."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from giati.base.kernel import Record, inner
from giati.base.numbering import mix
from giati.model.transducer import MAX_NGRAMS

NONE = -1

# All input before node `gap` is translated, and bit `k` of `covered` marks node `gap + k`.
# `future` is the future cost, and `end` where the last span ended. `recombined` is the next best
# hypothesis with the same state, which is kept for n-best lists. `zone` is the last span's, and
# `tail` the way that the output ends.
HYPOTHESIS = np.dtype(
    [
        ("score", np.float64),
        ("future", np.float64),
        ("covered", np.int64),
        ("gap", np.int32),
        ("end", np.int32),
        ("states", np.int32, MAX_NGRAMS),
        ("origin", np.int32),
        ("span", np.int32),
        ("arc", np.int32),
        ("recombined", np.int32),
        ("zone", np.int32),
        ("tail", np.int32),
    ]
)


@inner
def cover(hypothesis: Record, origin: Record, start: int, end: int) -> None:
    """Mark as translated what `origin` had, and the nodes from `start` to `end`."""
    if start == origin.gap and not origin.covered:
        hypothesis.gap, hypothesis.covered = end, 0
    else:
        covered = origin.covered | ((1 << (end - start)) - 1) << (start - origin.gap)
        closed = trailing_zeros(~covered)
        hypothesis.gap, hypothesis.covered = origin.gap + closed, covered >> closed
    hypothesis.end = end


@inner
def next_hole(hypothesis: Record, node: int, size: int) -> tuple[int, int]:
    """The first untranslated stretch from `node` on. It is empty at the end of the input."""
    if node >= size:
        return size, size
    node += trailing_zeros(~(hypothesis.covered >> (node - hypothesis.gap)))
    ahead = hypothesis.covered >> (node - hypothesis.gap)
    return node, node + trailing_zeros(ahead) if ahead else size


@inner
def is_covered(hypothesis: Record, start: int, end: int) -> bool:
    """Whether all the nodes from `start` to `end` are translated."""
    start = max(start, hypothesis.gap)
    covered: bool = start >= end or next_hole(hypothesis, start, end)[0] >= end
    return covered


@inner
def state_digest(hypothesis: Record) -> np.uint64:
    """Equal for hypotheses that can go on alike, of which only the best need go on."""
    digest = mix(mix(np.uint64(0), hypothesis.tail), hypothesis.covered)
    digest = mix(digest, np.int64(hypothesis.gap) << 32 | hypothesis.end)
    for model in range(0, MAX_NGRAMS, 2):
        digest = mix(
            digest, np.int64(hypothesis.states[model]) << 32 | hypothesis.states[model + 1]
        )
    return digest
