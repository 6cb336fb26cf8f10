"""Giving equal sequences equal numbers."""

import numpy as np

from giati.base.kernel import Array, inner, kernel
from giati.base.ragged import Ragged, row


@inner
def mix(digest: np.uint64, value: int) -> np.uint64:
    """Add a value to a 64-bit digest. Among a corpus's phrases, collisions are negligible."""
    digest = (digest ^ np.uint64(value + 2)) * np.uint64(0x9E3779B97F4A7C15)
    digest = (digest ^ (digest >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
    return digest ^ (digest >> np.uint64(32))


@inner
def digest(sequence: Array) -> np.uint64:
    result = np.uint64(1)
    for value in sequence:
        result = mix(result, value)
    return result


@kernel
def digests(sequences: Ragged) -> Array:
    result = np.ones(len(sequences.offsets) - 1, np.uint64)
    for index in range(len(result)):
        result[index] = digest(row(sequences, index))
    return result


def number(*columns: Array) -> tuple[Array, Array]:
    """Number the distinct rows of integer columns from 0. Also give each number's first row."""
    keys = np.ones(len(columns[0]), np.uint64)
    for column in columns:
        _mix_in(keys, column.astype(np.int64))
    return _number_keys(keys)


@kernel
def _mix_in(keys: Array, column: Array) -> None:
    for index in range(len(keys)):
        keys[index] = mix(keys[index], column[index])


@kernel
def _number_keys(keys: Array) -> tuple[Array, Array]:
    slots = np.full(2 * len(keys) + 1, -1, np.int32)
    numbers, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int64)
    count = 0
    for index, key in enumerate(keys):
        slot = np.int64(key % np.uint64(len(slots)))
        while slots[slot] >= 0 and keys[firsts[slots[slot]]] != key:
            slot = (slot + 1) % len(slots)
        if slots[slot] < 0:
            slots[slot], firsts[count] = count, index
            count += 1
        numbers[index] = slots[slot]
    return numbers, firsts[:count].copy()
