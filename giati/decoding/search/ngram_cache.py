"""What an arc scores in an n-gram state, remembered: many hypotheses meet it in the same one."""

import numpy as np

from giati.base.kernel import Records, inner, kernel, widen
from giati.model.transducer import Transducer, follow

_ENTRY = np.dtype([("key", np.int64), ("score", np.float32), ("next", np.int32)])
_ENTRIES_PER_EDGE = 256
_MOST_ENTRIES = 1 << 14  # small enough to stay in the processor's cache


@kernel
def ngram_cache(edges: int) -> Records:
    size = 1
    while size < min(_ENTRIES_PER_EDGE * edges, _MOST_ENTRIES):
        size *= 2
    return np.zeros(size, _ENTRY)


@inner
def follow_cached(
    transducer: Transducer, cache: Records, model: int, state: int, arc: int
) -> tuple[float, int]:
    """As `follow`. A state belongs to one model, and a new entry takes an old one's place."""
    key = widen(state + 1) << 32 | arc
    entry = cache[
        np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(40) & np.uint64(len(cache) - 1)
    ]
    if entry.key != key:
        entry.key = key
        entry.score, entry.next = follow(transducer, model, state, transducer.arcs[arc])
    return entry.score, entry.next
