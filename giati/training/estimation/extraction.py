"""Phrase extraction: every pair in which no word is linked to one outside (Koehn, 2003)."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Records, inner, kernel
from giati.base.numbering import digest
from giati.base.ragged import Ragged
from giati.model.transducer import JUMP_BACK, JUMP_ON, MONOTONE, SWAP

_LONGEST_TARGET = 11
_LOOSE_TARGET_WORDS = 2  # unlinked ones that a phrase may take in at either end

# Places are in the whole corpus. `entry` and `exit` are the phrase's orientations.
PHRASE = np.dtype(
    [
        ("source_digest", np.uint64),
        ("target_digest", np.uint64),
        ("source", np.int32),
        ("target", np.int32),
        ("source_length", np.uint8),
        ("target_length", np.uint8),
        ("entry", np.uint8),
        ("exit", np.uint8),
    ]
)


class Side(NamedTuple):
    """The words of one side, with the first and the last place that each is linked to."""

    words: Ragged
    first: Array
    last: Array

    @classmethod
    def of(cls, words: Ragged, own: Array, other: Array) -> "Side":
        """`own` and `other` are the two ends of each link. For an unlinked word, first > last."""
        first = np.full(len(words.values), np.iinfo(np.int32).max, np.int64)
        last = np.full(len(words.values), -1, np.int64)
        np.minimum.at(first, own, other)
        np.maximum.at(last, own, other)
        return cls(words, first, last)


def extract(source: Side, target: Side, longest: int) -> Records:
    """The phrase pairs of up to `longest` source words."""
    phrases = np.empty(_extract(source, target, longest, np.empty(0, PHRASE)), PHRASE)
    _extract(source, target, longest, phrases)
    return phrases


@kernel
def _extract(source: Side, target: Side, longest: int, phrases: Records) -> int:
    """Fill `phrases` as far as there is room, and count them all."""
    count = 0
    for pair in range(len(source.words.offsets) - 1):
        stop = source.words.offsets[pair + 1]
        for start in range(source.words.offsets[pair], stop):
            first, last = source.first[start], source.last[start]
            for end in range(start + 1, min(start + longest, stop) + 1):
                first, last = min(first, source.first[end - 1]), max(last, source.last[end - 1])
                if 0 <= last - first < _LONGEST_TARGET and _closed(target, first, last, start, end):
                    count = _widen(
                        source, target, pair, (start, end, first, last + 1), phrases, count
                    )
    return count


@inner
def _closed(target: Side, first: int, last: int, start: int, end: int) -> bool:
    for place in range(first, last + 1):
        if target.first[place] < start or target.last[place] >= end:
            return False
    return True


@kernel
def _widen(
    source: Side,
    target: Side,
    pair: int,
    core: tuple[int, int, int, int],
    phrases: Records,
    count: int,
) -> int:
    """Add the phrase, with and without the unlinked target words around it."""
    start, end, first, stop = core
    opening, closing = target.words.offsets[pair], target.words.offsets[pair + 1]
    before, after = first - 1, stop
    while before >= opening and target.last[before] < 0:
        before -= 1
    while after < closing and target.last[after] < 0:
        after += 1
    previous = target.last[before] if before >= opening else source.words.offsets[pair] - 1
    following = target.first[after] if after < closing else source.words.offsets[pair + 1]
    entry = _orientation(source, (previous, previous + 1), (start, end), first)
    exit_ = _orientation(source, (start, end), (following, following + 1), stop)
    for left in range(max(before + 1, first - _LOOSE_TARGET_WORDS), first + 1):
        for right in range(
            stop, min(after, stop + _LOOSE_TARGET_WORDS, left + _LONGEST_TARGET) + 1
        ):
            if count < len(phrases):
                phrase = phrases[count]
                phrase.source, phrase.source_length = start, end - start
                phrase.target, phrase.target_length = left, right - left
                phrase.source_digest = digest(source.words.values[start:end])
                phrase.target_digest = digest(target.words.values[left:right])
                phrase.entry, phrase.exit = entry, exit_
            count += 1
    return count


@inner
def _orientation(
    source: Side, earlier: tuple[int, int], later: tuple[int, int], written: int
) -> int:
    """The orientation of two source spans, when the target is written up to place `written`."""
    onward = later[0] >= earlier[1]
    start, end = (earlier[1], later[0]) if onward else (later[1], earlier[0])
    for place in range(start, end):
        if written <= source.first[place] <= source.last[place]:
            return JUMP_ON if onward else JUMP_BACK
    return MONOTONE if onward else SWAP
