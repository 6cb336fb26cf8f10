"""Spectrograms side by side, on the same scales of time, frequency and level."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from giati import Audio

_WINDOW_SECONDS = 0.025
_TIME_STEPS = 500  # about a panel's pixels, so that a long recording costs no more to draw
_TOP_HZ = 8000
_RANGE_DB = 80


class Spectrogram(NamedTuple):
    title: str
    decibels: NDArray[np.float32]  # by frequency, then time; 0 is a full-scale tone
    seconds: float
    top_hz: float

    @classmethod
    def of(cls, audio: Audio, title: str) -> "Spectrogram":
        audio = audio.resampled(min(audio.rate, 2 * _TOP_HZ))
        window = np.hanning(round(_WINDOW_SECONDS * audio.rate)).astype(np.float32)
        frames = sliding_window_view(np.pad(audio.samples, len(window) // 2 + 1), len(window))
        chosen = frames[np.linspace(0, len(frames) - 1, _TIME_STEPS).astype(int)]
        amplitudes = 2 * np.abs(np.fft.rfft(chosen * window)) / window.sum()
        return cls(title, 20 * np.log10(amplitudes.T + 1e-9), audio.seconds, audio.rate / 2)


def draw(panels: Sequence[Spectrogram], path: Path) -> None:
    """Save a grid of `panels`, coloured by the loudest level in the first."""
    from matplotlib.figure import Figure

    columns = math.ceil(math.sqrt(len(panels) / 2))
    rows = math.ceil(len(panels) / columns)
    width, height = 4.5 * columns + 1.8, 1.9 * rows + 0.9
    figure = Figure(figsize=(width, height))
    # Margins in inches: an automatic layout would double the time.
    left, right, bottom, top = 0.7 / width, 1 - 1.1 / width, 0.55 / height, 1 - 0.35 / height
    grid = figure.add_gridspec(
        rows, columns, left=left, right=right, bottom=bottom, top=top, wspace=0.07, hspace=0.25
    )
    loudest, longest = float(panels[0].decibels.max()), max(panel.seconds for panel in panels)
    for place, panel in enumerate(panels):
        axes = figure.add_subplot(grid[place])
        image = axes.imshow(
            panel.decibels,
            cmap="magma",
            vmin=loudest - _RANGE_DB,
            vmax=loudest,
            origin="lower",
            aspect="auto",
            extent=(0, panel.seconds, 0, panel.top_hz / 1000),
        )
        axes.set_title(panel.title, fontsize=10, y=1, pad=4)
        axes.set_xlim(0, longest)
        if place % columns:
            axes.set_yticks([])
        else:
            axes.set_ylabel("kHz")
        if place + columns < len(panels):
            axes.set_xticks([])
        else:
            axes.set_xlabel("seconds")
    legend = figure.add_axes((right + 0.15 / width, bottom, 0.15 / width, top - bottom))
    figure.colorbar(image, legend, label="dBFS")
    figure.savefig(path)
