"""Word classes that make a class bigram likely: the exchange algorithm (Kneser and Ney, 1993).

The log likelihood is, but for a constant, the sum of `n log n` over the counts of class bigrams,
less twice that over the counts of classes. Each sweep moves every word to its best class. Noise
that fades from sweep to sweep gets the search out of poor local optima.
"""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, inner, kernel, records
from giati.base.ragged import Ragged, offsets_of
from giati.text.vocabulary import BOUNDARY, RESERVED

QUICK, THOROUGH = 8, 120
_FREE = len(RESERVED)  # the first class, and the first symbol, that is not reserved
# The first sweep's noise is `_HEAT * occurrences ** _POWER`; the last few have none.
_HEAT, _POWER = 0.5, 0.75
_CALM_SWEEPS = 3
_NEIGHBOUR = np.dtype([("word", np.int32), ("times", np.int32)])


class _Side(NamedTuple):
    """What stands on one side of each word. `bigrams[d, c]` counts class `d` there of class `c`."""

    neighbours: Ragged
    bigrams: Array
    beside: Array  # how often each class stands there of the word being moved


class _Counts(NamedTuple):
    left: _Side
    right: _Side
    occurrences: Array
    repeats: Array  # how often each word follows itself
    sizes: Array  # the occurrences of each class
    n_log_n: Array


def exchange_classes(sentences: Ragged, symbols: int, count: int, effort: int = THOROUGH) -> Array:
    """The class of each symbol, after `effort` sweeps. `count` classes follow the reserved ones."""
    text = np.insert(sentences.values, sentences.offsets, BOUNDARY).astype(np.int64)
    occurrences = np.bincount(text[1:], minlength=symbols)
    words = _FREE + np.argsort(-occurrences[_FREE:], kind="stable")
    classes = np.arange(symbols, dtype=np.int32)
    classes[words] = _FREE + np.arange(len(words)) % count
    if len(words) <= count:
        return classes
    words = words[occurrences[words] > 0]
    counts = _count(text, occurrences, classes, _FREE + count)
    random, gains = np.random.default_rng(0), np.empty(_FREE + count)
    scale = occurrences**_POWER
    cooling = np.linspace(_HEAT, 0, max(effort - _CALM_SWEEPS, 0), endpoint=False)
    for heat in np.pad(cooling, (0, effort - len(cooling))):
        noise = heat * scale, random.gumbel(size=symbols + len(gains))
        _sweep(counts, classes, words, noise, gains)
    return classes


def _count(text: Array, occurrences: Array, classes: Array, size: int) -> _Counts:
    symbols = len(classes)
    keys, times = np.unique(text[:-1] * symbols + text[1:], return_counts=True)
    first, second = np.divmod(keys, symbols)

    def totals(keys: Array, weights: Array, length: int) -> Array:
        return np.bincount(keys, weights, length).astype(np.int64)

    def side(word: Array, other: Array) -> _Side:
        apart = np.flatnonzero(word != other)
        apart = apart[np.argsort(word[apart], kind="stable")]
        offsets = offsets_of(np.bincount(word[apart], minlength=symbols))
        bigrams = totals(classes[other] * size + classes[word], times, size * size)
        neighbours = Ragged(records(_NEIGHBOUR, other[apart], times[apart]), offsets)
        return _Side(neighbours, bigrams.reshape(size, size), np.zeros(size, np.int64))

    n = np.arange(len(text))
    return _Counts(
        side(second, first),
        side(first, second),
        occurrences,
        totals(first, times * (first == second), symbols),
        totals(classes, occurrences, size),
        n * np.log(np.maximum(n, 1)),
    )


@kernel
def _sweep(
    counts: _Counts, classes: Array, words: Array, noise: tuple[Array, Array], gains: Array
) -> None:
    heat, draws = noise
    for word in words:
        _look_around(counts.left, classes, word)
        _look_around(counts.right, classes, word)
        _add(counts, word, classes[word], -1)
        _find_gains(counts, word, gains)
        best, most = classes[word], -np.inf
        for candidate in range(_FREE, len(gains)):
            gain = gains[candidate] + heat[word] * draws[np.uint64(word + candidate)]
            if gain > most:
                best, most = candidate, gain
        classes[word] = best
        _add(counts, word, best, 1)


@inner
def _look_around(side: _Side, classes: Array, word: int) -> None:
    side.beside[:] = 0
    for place in range(side.neighbours.offsets[word], side.neighbours.offsets[word + 1]):
        neighbour = side.neighbours.values[place]
        side.beside[classes[neighbour.word]] += neighbour.times


@inner
def _add(counts: _Counts, word: int, own: int, sign: int) -> None:
    """Put a word's counts into a class, or take them out."""
    counts.sizes[own] += sign * counts.occurrences[word]
    for side, mirror in ((counts.left, counts.right), (counts.right, counts.left)):
        side.bigrams[own, own] += sign * counts.repeats[word]
        for other, times in enumerate(side.beside):
            if times:
                side.bigrams[other, own] += sign * times
                mirror.bigrams[own, other] += sign * times


@inner
def _find_gains(counts: _Counts, word: int, gains: Array) -> None:
    """The rise in likelihood if each class took a word that is now in none."""
    table = counts.n_log_n
    for own in range(len(gains)):
        gains[own] = -2 * _rise(table, counts.sizes[own], counts.occurrences[word])
        # Both sides and the repeats add to this one count; the loop below takes each side alone.
        within = counts.left.bigrams[own, own]
        left, right = counts.left.beside[own], counts.right.beside[own]
        if left * right or counts.repeats[word]:
            gains[own] += _rise(table, within + left, right + counts.repeats[word])
            gains[own] -= _rise(table, within, right)
    for side in (counts.left, counts.right):
        for other, times in enumerate(side.beside):
            if times:
                for own in range(len(gains)):
                    gains[own] += _rise(table, side.bigrams[other, own], times)


@inner
def _rise(n_log_n: Array, count: int, more: int) -> float:
    rise: float = n_log_n[np.uint64(count + more)] - n_log_n[np.uint64(count)]
    return rise
