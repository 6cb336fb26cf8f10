"""Other voices, rooms and lines, imitated on log mel energies, which costs next to nothing."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from giati.base.kernel import Array

_TEMPO, _WARP = 0.12, 0.06
_GAIN, _COLOUR = 2.0, 0.7  # in natural logs of energy
_NOISY_SHARE, _NOISE_BELOW = 0.3, (2.5, 8.0)
_PAUSED_SHARE, _LONGEST_PAUSE = 0.15, 90
_MASKED_BANDS, _MASKED_FRAMES, _FRAMES_A_MASK = 0.18, 9, 70
_DIGITAL_SILENCE = float(np.log(np.finfo(np.float32).eps))


class Timing(NamedTuple):
    """The frames of a variant's speech, and of the pauses before and after it."""

    before: int
    speech: int
    after: int

    @classmethod
    def draw(cls, frames: int, rng: Generator) -> "Timing":
        """Training clips are often trimmed close, but long recordings and live audio are not."""
        before, after = rng.integers(_LONGEST_PAUSE, size=2) * (rng.random(2) < _PAUSED_SHARE)
        return cls(int(before), round(frames * (1 + rng.uniform(-_TEMPO, _TEMPO))), int(after))


class Augmenter:
    def __init__(self, from_mel: Array) -> None:
        self._from_mel = from_mel.astype(np.float32)
        self._to_mel = np.linalg.pinv(self._from_mel)

    def vary(self, features: Array, timing: Timing, rng: Generator) -> Array:
        mel = _warped(_retimed(_product(features, self._to_mel), timing, rng), rng)
        mel += rng.uniform(-_GAIN, _GAIN) + _colour(mel.shape[1], rng)
        if rng.random() < _NOISY_SHARE:
            level = np.median(mel.max(axis=1)) - rng.uniform(*_NOISE_BELOW)
            flutter = rng.normal(0, 0.5, mel.shape)
            mel = np.logaddexp(mel, level + 2 * _colour(mel.shape[1], rng) + flutter)
        return _product(_masked(mel, rng), self._from_mel)


def _retimed(mel: Array, timing: Timing, rng: Generator) -> Array:
    """A pause is made of the quietest frames, or is digital silence."""
    quietest = np.argsort(mel.mean(axis=1))[:10]
    before, after = (mel[rng.choice(quietest, count)] for count in (timing.before, timing.after))
    if rng.random() < 0.2:
        before[:] = after[:] = _DIGITAL_SILENCE
    return np.concatenate(
        [before, mel[np.arange(timing.speech) * len(mel) // timing.speech], after]
    )


def _warped(mel: Array, rng: Generator) -> Array:
    """As from a longer or a shorter vocal tract."""
    bands = np.arange(mel.shape[1])
    places = np.minimum(bands * (1 + rng.uniform(-_WARP, _WARP)), bands[-1])
    return _product(mel, np.maximum(1 - np.abs(bands[:, None] - places), 0))


def _product(frames: Array, matrix: Array) -> Array:
    """Without BLAS, whose threads would spin on the cores that train."""
    product: Array = np.einsum("tf,fb->tb", frames.astype(np.float32), matrix.astype(np.float32))
    return product


def _colour(bands: int, rng: Generator) -> Array:
    """A smooth random frequency response."""
    waves = np.cos(np.pi * np.arange(1, 4)[:, None] * np.linspace(0, 1, bands))
    return rng.uniform(-_COLOUR, _COLOUR, 3) @ waves


def _masked(mel: Array, rng: Generator) -> Array:
    """SpecAugment (Park and others, 2019)."""
    (frames, bands), mean = mel.shape, mel.mean(axis=0)
    for first, width in rng.integers((bands, int(_MASKED_BANDS * bands)), size=(2, 2)):
        mel[:, first : first + width] = mean[first : first + width]
    for first, length in rng.integers((frames, _MASKED_FRAMES), size=(frames // _FRAMES_A_MASK, 2)):
        mel[first : first + length] = mean
    return mel
