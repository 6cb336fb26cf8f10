"""Transforms of a recording, after Andreeva (2024), as small serialisable dataclasses.

`base` has what they share. `noise`, `filter`, `resampling` and `tempo` change the whole signal,
`stretches` one part of it, and `codecs` and `line` imitate a telephone. `silence` trims the ends.
"""

from qe.perturbations.base import Perturbation
from qe.perturbations.codecs import Codec
from qe.perturbations.filter import Filter
from qe.perturbations.line import Chain, ClippedOnset, PacketLoss
from qe.perturbations.noise import FixedNoise, Noise
from qe.perturbations.resampling import Resample, Slowdown, Warp
from qe.perturbations.silence import trim
from qe.perturbations.stretches import Cut, Excerpt, Reversed, Swap
from qe.perturbations.tempo import Pitch, Tempo

__all__ = [
    "Chain",
    "ClippedOnset",
    "Codec",
    "Cut",
    "Excerpt",
    "Filter",
    "FixedNoise",
    "Noise",
    "PacketLoss",
    "Perturbation",
    "Pitch",
    "Resample",
    "Reversed",
    "Slowdown",
    "Swap",
    "Tempo",
    "Warp",
    "trim",
]
