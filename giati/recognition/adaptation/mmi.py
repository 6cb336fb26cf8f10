"""Lattice-free MMI on whole utterances, with no alignments (Hadian and others, 2018)."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Records, kernel

# An arc is a whole HMM: a frame of its `entering` pdf, then any number of its `looping` one.
HMM_ARC = np.dtype(
    [
        ("source", np.uint32),
        ("target", np.uint32),
        ("entering", np.uint32),
        ("looping", np.uint32),
        ("probability", np.float64),
    ]
)


class Graph(NamedTuple):
    """Paths start in state 0. `finals` are each state's probability of ending."""

    arcs: Records
    finals: Array


def mmi_loss(scores: Array, numerator: Graph, denominator: Graph) -> tuple[float, Array]:
    """Minus the log posterior of the numerator, and its gradient. Infinite if that has no path."""
    likelihoods = np.exp((scores - scores.max(axis=1, keepdims=True)).clip(-60), dtype=np.float64)
    said, wanted = forward_backward(numerator, likelihoods)
    if not np.isfinite(said) or not np.isfinite(wanted).all():
        return np.inf, np.zeros_like(scores)
    anything, expected = forward_backward(denominator, likelihoods)
    return anything - said, (expected - wanted).astype(scores.dtype)


@kernel
def forward_backward(graph: Graph, likelihoods: Array) -> tuple[float, Array]:
    """The log probability of all paths, and each pdf's posterior at each frame."""
    frames, arcs = len(likelihoods), graph.arcs
    within, at = np.zeros((frames + 1, len(arcs))), np.zeros((frames + 1, len(graph.finals)))
    scales, at[0, 0] = np.ones(frames + 1), 1
    for frame in range(frames):
        emit, total = likelihoods[frame] * scales[frame], 0.0
        for index in range(len(arcs)):
            arc = arcs[index]
            mass = at[frame, arc.source] * arc.probability * emit[arc.entering]
            mass += within[frame, index] * emit[arc.looping]
            within[frame + 1, index] = mass
            at[frame + 1, arc.target] += mass
            total += mass
        scales[frame + 1] = 1 / total
    ending = (at[frames] * graph.finals).sum()

    posteriors, staying = np.zeros(likelihoods.shape), np.zeros(len(arcs))
    leaving = graph.finals / ending
    for frame in range(frames - 1, -1, -1):
        emit, earlier = likelihoods[frame] * scales[frame], np.zeros(len(leaving))
        for index in range(len(arcs)):
            arc = arcs[index]
            rest = staying[index] + leaving[arc.target]
            entered, staying[index] = (
                arc.probability * emit[arc.entering] * rest,
                emit[arc.looping] * rest,
            )
            earlier[arc.source] += entered
            posteriors[frame, arc.entering] += at[frame, arc.source] * entered
            posteriors[frame, arc.looping] += within[frame, index] * staying[index]
        leaving = earlier
    return np.log(ending) - np.log(scales[:frames]).sum(), posteriors
