"""Steps through a machine, taken from many states at once."""

import numpy as np

from giati.base.kernel import Array
from giati.base.ragged import ranges


class Groups:
    """The rows of a table that is sorted by a key from 0 to `size` - 1."""

    def __init__(self, keys: Array, size: int) -> None:
        self.counts = np.bincount(keys, minlength=size)
        self._firsts = self.counts.cumsum() - self.counts

    def join(self, keys: Array) -> tuple[Array, Array]:
        """Every pair of a place in `keys` and a row with the key at that place."""
        rows = ranges(self._firsts[keys], self.counts[keys])
        return rows.row_ids, rows.values


def distinct(values: Array) -> Array:
    """As `np.unique`, whose hashing is many times slower than a sort for integers."""
    ordered = np.sort(values)
    return ordered.compress(np.diff(ordered, prepend=-1) != 0)


def carry_over(pairs: Array, width: int, epsilon: Groups, targets: Array) -> Array:
    """Where epsilon arcs lead from `pairs`, each `state * width + context`, keeping the context."""
    reached = pairs[:0]
    while len(pairs):
        places, rows = epsilon.join(pairs // width)
        following = distinct(targets[rows].astype(np.int64) * width + pairs[places] % width)
        pairs = np.setdiff1d(following, reached, assume_unique=True)
        reached = np.concatenate([reached, pairs])
    return reached
