"""The n-gram estimator: interpolated modified Kneser-Ney (Chen and Goodman, 1998)."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, records
from giati.base.ragged import Ragged, offsets_of
from giati.model.ngram.automaton import ARC, NO_STATE, STATE, Ngrams
from giati.text.vocabulary import BOUNDARY

# For counts of 1, 2 and more, where too few n-grams are rare to estimate discounts from.
_FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


class _Level(NamedTuple):
    """The n-grams of one order, sorted. `history` and `suffix` are n-grams of the order below."""

    history: Array
    label: Array
    suffix: Array
    occurrences: Array


def estimate(sentences: Ragged, symbols: int, order: int) -> Ngrams:
    """A model over the symbols below `symbols`, in which even the unseen ones are possible."""
    levels = _count(sentences, symbols, order)
    probabilities, backoffs = [np.full(1, 1 / symbols)], []
    for level, higher in zip(levels, [*levels[1:], None], strict=True):
        counts = level.occurrences
        if higher is not None:
            # Count distinct predecessors instead; only what opens a sentence has none.
            predecessors = np.bincount(higher.suffix, minlength=len(counts))
            counts = np.where(predecessors > 0, predecessors, counts)
        discount = discounts(counts)[np.minimum(counts, 3)]
        histories = len(probabilities[-1])
        totals = np.maximum(np.bincount(level.history, counts, histories), 1)
        backoff = np.bincount(level.history, discount, histories) / totals
        own = (counts - discount) / totals[level.history]
        probabilities.append(own + backoff[level.history] * probabilities[-1][level.suffix])
        backoffs.append(backoff)
    return _automaton(levels, probabilities[1:], backoffs)


def discounts(counts: Array) -> Array:
    """What to take off a count of 0, 1, 2, and 3 or more."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]
    if seen.all():
        times = np.arange(1, 4)
        estimated = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:3]
        if (estimated > 0).all():
            return np.array([0, *estimated])
    return np.array([0, *_FALLBACK_DISCOUNTS])


def _count(sentences: Ragged, symbols: int, order: int) -> list[_Level]:
    # One boundary serves as both a sentence's end and the next one's start.
    text = np.insert(sentences.values, sentences.offsets, BOUNDARY).astype(np.int64)
    nothing = np.zeros(symbols, np.int64)
    levels = [
        _Level(nothing, np.arange(symbols), nothing, np.bincount(text[1:], minlength=symbols))
    ]
    ending_at, places = text.copy(), np.arange(1, len(text))
    for size in range(2, order + 1):
        if size > 2:
            places = places[text[places] != BOUNDARY] + 1
        if not len(places):
            break
        keys, found, occurrences = np.unique(
            ending_at[places - 1] * symbols + text[places], return_inverse=True, return_counts=True
        )
        suffix = np.empty(len(keys), np.int64)
        suffix[found] = ending_at[places]
        levels.append(_Level(keys // symbols, keys % symbols, suffix, occurrences))
        ending_at[places] = found
    return levels


def _automaton(levels: list[_Level], probabilities: list[Array], backoffs: list[Array]) -> Ngrams:
    """Give a state to each history that something follows; the rest behave as their suffixes."""
    states, arcs = [], []
    state_of = np.zeros(1, np.int64)  # of each n-gram of the order below
    shorter = np.full(1, NO_STATE)
    state_count = arc_count = 0
    for order, level in enumerate(levels):
        histories, fan_outs = np.unique(level.history, return_counts=True)
        first = arc_count + offsets_of(fan_outs)[:-1]
        backoff = np.log(backoffs[order][histories])
        states.append(records(STATE, first, shorter[histories], backoff))
        state_count, arc_count = state_count + len(histories), arc_count + fan_outs.sum()

        shorter = state_of[level.suffix]
        state_of = shorter.copy()
        if order + 1 < len(levels):
            continued = np.unique(levels[order + 1].history)
            state_of[continued] = state_count + np.arange(len(continued))
        scores = np.log(probabilities[order])
        arcs.append(records(ARC, level.label, state_of, scores))
    sentinel = np.array([(arc_count, NO_STATE, 0)], STATE)
    all_states = np.concatenate([*states, sentinel])
    return Ngrams(all_states, np.concatenate(arcs), np.zeros(1, np.int64))
