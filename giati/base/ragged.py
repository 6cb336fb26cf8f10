"""Rows of different lengths in one flat array."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from giati.base.kernel import Array, kernel


class Ragged(NamedTuple):
    """Row `i` is `values[offsets[i]:offsets[i + 1]]`."""

    values: Array
    offsets: Array

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        offsets = offsets_of([len(each) for each in rows])
        return cls(np.fromiter(chain.from_iterable(rows), np.int32, offsets[-1]), offsets)

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Array:
        return np.diff(self.offsets)

    @property
    def row_ids(self) -> Array:
        """The row of each value."""
        return np.repeat(np.arange(self.size), self.lengths)

    @property
    def positions(self) -> Array:
        """The place of each value in its row."""
        starts: Array = np.repeat(self.offsets[:-1], self.lengths)
        return np.arange(len(starts)) - starts

    def holding(self, values: Array) -> "Ragged":
        """The same rows with other values."""
        return Ragged(values, self.offsets)

    def take(self, rows: Array) -> "Ragged":
        return slices(self.values, self.offsets[rows], self.lengths[rows])

    def where(self, keep: Array) -> "Ragged":
        """The same rows with only the values that `keep` marks."""
        return Ragged(self.values[keep], offsets_of(keep)[self.offsets])

    def sums(self) -> Array:
        """The sum of each row."""
        totals: Array = np.diff(offsets_of(self.values)[self.offsets])
        return totals

    def followed_by(self, other: "Ragged") -> "Ragged":
        offsets = np.concatenate([self.offsets, self.offsets[-1] + other.offsets[1:]])
        return Ragged(np.concatenate([self.values, other.values]), offsets)

    def tolist(self) -> list[list[Any]]:
        values = self.values.tolist()
        return [values[start:end] for start, end in pairwise(self.offsets.tolist())]


def offsets_of(lengths: ArrayLike) -> Array:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: Array, lengths: Array) -> Ragged:
    """A row of consecutive numbers from each start."""
    offsets = offsets_of(lengths)
    return Ragged(np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths), offsets)


def slices(values: Array, starts: Array, lengths: Array) -> Ragged:
    """Stretches of `values`, which may overlap, as rows."""
    places = ranges(starts, lengths)
    return places.holding(values[places.values])


@kernel
def row(rows: Ragged, index: int) -> Array:
    return rows.values[rows.offsets[index] : rows.offsets[index + 1]]
