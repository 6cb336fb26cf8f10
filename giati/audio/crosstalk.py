"""Comparing a few seconds of one channel with others: what is its own, and what is their copy."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE, HOP = 8000, 160
MAX_DELAY_SECONDS = 0.5
_WINDOW = np.hanning(2 * HOP).astype(np.float32)
_BAND_EDGES = np.geomspace(6, 144, 15).astype(int)  # bins of 25 Hz
_QUIETEST = 1e-7 * HOP * float(_WINDOW @ _WINDOW)  # a frame's power at -70 dBFS
# Ratios of power: a copy is at most so much louder than its source, and than was predicted.
_MAX_GAIN, _MARGIN = 4, 8
# A copy this strong is a second microphone, whose level a room sways from band to band.
_MICROPHONE_GAIN, _ROOM_MARGIN = 0.15, 6
_PEAK_DEVIATIONS = 7  # of a cross-correlation; unrelated voices that pass show little gain
_TWIN_CORRELATION = 0.9
_GUARD_FRAMES = 6  # a word's weak edges


class Comparison(NamedTuple):
    """For each frame, whether it has sound of the channel's own, or nothing but a copy."""

    own: NDArray[np.bool_]
    copied: NDArray[np.bool_]


def compare(channel: Samples, others: Sequence[Samples]) -> Comparison:
    """All are at `RATE`, and equally long. A copy may be weaker, inverted, delayed or filtered."""
    spectra = _spectra(channel)
    bands = _bands(spectra)
    leak = np.zeros_like(bands)
    for other in others:
        delays = list(_delays(channel, other))
        for delay in {0, *delays}:
            source = _spectra(_delayed(other, delay))
            source_bands = _bands(source)
            gain = _gains(bands, source_bands) if delay in delays else 0
            leak += np.maximum(gain, _twin_gains(spectra, source)) * _widened(source_bands, 2)
    power, noise = bands.sum(axis=1), np.percentile(bands, 20, axis=0)
    unexplained = np.maximum(bands - _MARGIN * (leak + 2 * noise), 0).sum(axis=1)
    own = (unexplained > power / 4) & (unexplained > _QUIETEST)
    own &= np.roll(own, 1) & np.roll(own, -1)  # not a click, nor a chance of the room's echoes
    leaks = _MARGIN * leak.sum(axis=1) > power
    return Comparison(own, _widened(leaks, _GUARD_FRAMES) & ~_widened(own, _GUARD_FRAMES))


def _delays(channel: Samples, other: Samples) -> Iterator[int]:
    """The peaks of GCC-PHAT. Each side of a call may echo the other, so there is one each way."""
    reach = round(MAX_DELAY_SECONDS * RATE)
    size = 1 << (len(channel) + reach).bit_length()
    cross = np.fft.rfft(channel, size) * np.fft.rfft(other, size).conj()
    correlation = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-12)))
    lags = np.arange(-reach, reach)
    threshold = _PEAK_DEVIATIONS * np.sqrt(np.mean(correlation[lags] ** 2))
    late, early = (side[correlation[side].argmax()] for side in (lags[reach:], lags[:reach]))
    peaks = sorted((lag for lag in (late, early) if correlation[lag] > threshold), key=abs)
    yield from peaks[:1] if late - early < HOP else peaks


def _gains(bands: Samples, source: Samples) -> Samples:
    """The share of the source's power that leaks into each band of a channel."""
    is_loud = (source > np.percentile(source, 85, axis=0)) & (source > source.max() / 1000)
    ratios = np.divide(bands, source, out=np.full_like(bands, np.inf), where=is_loud)
    is_leak = ratios < _MAX_GAIN
    if is_leak.sum() <= is_loud.sum() / 4:
        return np.zeros(bands.shape[1], np.float32)
    # The channel's own voice only raises these, so a low one is nearest to the leak's.
    overall = np.percentile(ratios[is_leak], 40)
    # A filter favours some bands.
    by_band = np.sort(ratios, axis=0)[is_leak.sum(axis=0) // 4, np.arange(bands.shape[1])]
    gains = np.maximum(overall, np.where(by_band < _MAX_GAIN, by_band, 0))
    return np.asarray(gains * _ROOM_MARGIN if overall > _MICROPHONE_GAIN else gains)


def _twin_gains(spectra: NDArray[Any], source: NDArray[Any]) -> Samples:
    """The gain of each frame that has the source's very waveform, as in a moment of hold music."""
    mine, theirs = (np.vecdot(each, each).real for each in (spectra, source))
    is_twin = np.abs(np.vecdot(spectra, source)) > _TWIN_CORRELATION * np.sqrt(mine * theirs)
    is_twin &= mine < _MAX_GAIN * theirs
    return np.asarray(np.divide(mine, theirs, out=np.zeros_like(mine), where=is_twin)[:, None])


def _spectra(samples: Samples) -> NDArray[Any]:
    frames = sliding_window_view(np.pad(samples, HOP), 2 * HOP)[::HOP]
    return np.fft.rfft(frames * _WINDOW)[:, _BAND_EDGES[0] : _BAND_EDGES[-1]]


def _bands(spectra: NDArray[Any]) -> Samples:
    starts = _BAND_EDGES[:-1] - _BAND_EDGES[0]
    return np.asarray(np.add.reduceat(np.abs(spectra) ** 2, starts, axis=1))


def _delayed(samples: Samples, delay: int) -> Samples:
    return np.pad(samples, abs(delay))[abs(delay) - delay :][: len(samples)]


def _widened(values: NDArray[Any], frames: int) -> NDArray[Any]:
    """The greatest value within so many frames."""
    padded = np.pad(values, [(frames, frames)] + [(0, 0)] * (values.ndim - 1))
    shifted = [padded[start : start + len(values)] for start in range(2 * frames + 1)]
    return np.asarray(np.maximum.reduce(shifted))
