"""Two HMM alignment models, one for each direction, trained by EM to agree with each other.

A link counts only as far as both directions believe in it (Liang, Taskar and Klein, 2006), which
stops a rare word from collecting its neighbours' translations. IBM Model 1 iterations come first.
"""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, kernel
from giati.base.ragged import Ragged, row
from giati.training.alignment.cells import Cells

_MODEL_1_ITERATIONS = 3
_HMM_ITERATIONS = 3
_LONGEST_JUMP = 10
_ANY_JUMP = 0.25  # the share of jumps that ignore distance, as a verb or a `please` may
_NULL_ODDS = 0.25
_SMOOTHING = 0.0002
_FLOOR = 1e-9


class Direction(NamedTuple):
    """Probabilities, or expected counts, for generating one side's words from the other's."""

    pair: Array
    null: Array
    jump: Array


def link_posteriors(source: Ragged, target: Ragged, cells: Cells, prior: Array) -> Array:
    """Each cell's probability of being a link, in each direction. `prior` counts for each pair."""
    forward = _normalise(_no_counts(prior + 1, target), cells.source)
    backward = _normalise(_no_counts(prior + 1, source), cells.target)
    posteriors = np.empty((2, len(cells.pairs.values)), np.float32)
    for step in range(_MODEL_1_ITERATIONS + _HMM_ITERATIONS):
        counts = _no_counts(prior, target), _no_counts(prior, source)
        ordered = step >= _MODEL_1_ITERATIONS
        _expect(source, target, cells.pairs, (forward, backward), ordered, counts, posteriors)
        forward, backward = _normalise(counts[0], cells.source), _normalise(counts[1], cells.target)
    return posteriors


def _no_counts(prior: Array, generated: Ragged) -> Direction:
    null = np.full(generated.values.max() + 1, 0.1)
    return Direction(prior.astype(np.float64), null, np.ones(2 * _LONGEST_JUMP + 1))


def _normalise(counts: Direction, given: Array) -> Direction:
    totals = np.bincount(given, counts.pair) + _SMOOTHING * len(counts.null)
    pair = (counts.pair + _SMOOTHING) / totals[given]
    jump = (1 - _ANY_JUMP) * counts.jump / counts.jump.sum() + _ANY_JUMP / len(counts.jump)
    return Direction(pair, _NULL_ODDS * counts.null / counts.null.sum(), jump)


@kernel
def _expect(
    source: Ragged,
    target: Ragged,
    pairs: Ragged,
    models: tuple[Direction, Direction],
    ordered: bool,
    counts: tuple[Direction, Direction],
    posteriors: Array,
) -> None:
    for sentence in range(len(source.offsets) - 1):
        sources, targets = row(source, sentence), row(target, sentence)
        grid = row(pairs, sentence).reshape(len(targets), len(sources))
        forward = _posterior(grid, targets, models[0], ordered, counts[0].jump)
        backward = _posterior(grid.T.copy(), sources, models[1], ordered, counts[1].jump)
        cell = pairs.offsets[sentence]
        source_linked = np.zeros(len(sources))
        for j in range(len(targets)):
            linked = 0.0
            for i in range(len(sources)):
                agreed = forward[j, i] * backward[i, j]
                counts[0].pair[grid[j, i]] += agreed
                counts[1].pair[grid[j, i]] += agreed
                linked += agreed
                source_linked[i] += agreed
                posteriors[0, cell], posteriors[1, cell] = forward[j, i], backward[i, j]
                cell += 1
            counts[0].null[targets[j]] += max(1 - linked, 0)
        for i in range(len(sources)):
            counts[1].null[sources[i]] += max(1 - source_linked[i], 0)


@kernel
def _posterior(grid: Array, words: Array, model: Direction, ordered: bool, jumps: Array) -> Array:
    """For each generated word, the probability of each position having generated it."""
    length, width = grid.shape
    emit, null = np.empty((length, width)), np.empty(length)
    for j in range(length):
        null[j] = model.null[words[j]]
        for i in range(width):
            emit[j, i] = model.pair[grid[j, i]] + _FLOOR
    if ordered:
        return _forward_backward(emit, null, _transitions(model.jump, width), jumps)
    for j in range(length):
        total = emit[j].sum() + null[j] * width
        for i in range(width):
            emit[j, i] /= total
    return emit


@kernel
def _bucket(jump: int) -> int:
    return min(max(jump, -_LONGEST_JUMP), _LONGEST_JUMP) + _LONGEST_JUMP


@kernel
def _transitions(jump: Array, width: int) -> Array:
    """Row `k` holds those from position `k - 1`; row 0 is from before the sentence."""
    transitions = np.empty((width + 1, width))
    for k in range(width + 1):
        for i in range(width):
            # The longest jumps share one bucket.
            side = k - 1 if i < k else width - k
            sharers = side - _LONGEST_JUMP + 1 if abs(i - k + 1) >= _LONGEST_JUMP else 1
            transitions[k, i] = jump[_bucket(i - k + 1)] / sharers
        total = transitions[k].sum()
        for i in range(width):
            transitions[k, i] /= total
    return transitions


@kernel
def _forward_backward(emit: Array, null: Array, transitions: Array, jumps: Array) -> Array:
    """A word generated by nothing leaves the position where it was. Adds to the `jumps` counts."""
    length, width = emit.shape
    at, arrived, scale = (
        np.zeros((length + 1, width + 1)),
        np.zeros((length, width)),
        np.empty(length),
    )
    at[0, 0] = 1
    for j in range(length):
        for k in range(width + 1):
            for i in range(width):
                arrived[j, i] += at[j, k] * transitions[k, i]
        for i in range(width):
            arrived[j, i] *= emit[j, i]
        scale[j] = 1 / (arrived[j].sum() + null[j])
        at[j + 1, 0] = at[j, 0] * null[j] * scale[j]
        for i in range(width):
            at[j + 1, i + 1] = (at[j, i + 1] * null[j] + arrived[j, i]) * scale[j]
    rest, emitted, taken = np.ones(width + 1), np.empty(width), np.zeros((width + 1, width))
    for j in range(length - 1, -1, -1):
        for i in range(width):
            arrived[j, i] *= rest[i + 1] * scale[j]
            emitted[i] = emit[j, i] * rest[i + 1] * scale[j]
        for k in range(width + 1):
            total = rest[k] * null[j] * scale[j]
            for i in range(width):
                total += transitions[k, i] * emitted[i]
                taken[k, i] += at[j, k] * emitted[i]
            rest[k] = total
    for k in range(width + 1):
        for i in range(width):
            jumps[_bucket(i - k + 1)] += taken[k, i] * transitions[k, i]
    return arrived
