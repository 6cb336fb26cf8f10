"""The channels of a recording that are worth hearing, with each sound on only one of them.

The loudest is heard from its first sound. Another joins once it has sound that those heard so far
do not explain, however late that is. From then on it is muted wherever it only copies another.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise

import numpy as np
import soxr

from giati.audio.crosstalk import HOP, MAX_DELAY_SECONDS, RATE, Samples, compare
from giati.audio.sound_file import Block

# Equally long samples by channel, numbered from 1. A recording's only channel has no number.
Voices = dict[int | None, Samples]

_WINDOW_SECONDS = 4
_JOINING_FRAMES = 4
_SILENT_POWER = 1e-10
_SAME_CORRELATION = 0.9995


def separate(blocks: Iterable[Block]) -> Iterator[tuple[Voices, int]]:
    """The voices of each few seconds, and their rate."""
    for (channels, rate), part in groupby(blocks, lambda block: (len(block[0]), block[1])):
        windows = _windows((samples for samples, _ in part), _WINDOW_SECONDS * rate)
        if channels == 1:
            for window in windows:
                yield {None: window[0]}, rate
        else:
            yield from ((voices, rate) for voices in _voices(windows, rate))


def _windows(blocks: Iterable[Samples], length: int) -> Iterator[Samples]:
    held: list[Samples] = []
    for block in blocks:
        held.append(block)
        if sum(each.shape[1] for each in held) >= length:
            yield _joined(held)
            held = []
    if held:
        yield _joined(held)


def _joined(blocks: list[Samples]) -> Samples:
    """With each channel's samples side by side in memory, where a file interleaves them."""
    shape = len(blocks[0]), sum(each.shape[1] for each in blocks)
    return np.concatenate(blocks, axis=1, out=np.empty(shape, np.float32))


def _voices(windows: Iterator[Samples], rate: int) -> Iterator[Voices]:
    heard: list[int] = []
    margin, before = round(MAX_DELAY_SECONDS * rate), None
    for window, after in pairwise(chain(windows, [None])):
        assert window is not None
        edges = [window[:, :0] if each is None else each for each in (before, after)]
        parts, before = [edges[0][:, -margin:], window, edges[1][:, :margin]], window
        powers = np.array([row @ row for row in window]) / max(window.shape[1], 1)
        loudest_first = [int(k) for k in np.argsort(-powers, kind="stable")]
        heard = heard or [k for k in loudest_first[:1] if powers[k] > _SILENT_POWER]
        if not heard or (len(heard) == 1 and _is_all_in(window, heard[0], powers)):
            yield {k + 1: window[k] for k in heard or [0]}
            continue
        probes = _joined([soxr.resample(_joined(parts).T, rate, RATE, "LQ").T])
        # Further into the margins, a delayed copy's source is out of sight.
        first, count = (each.shape[1] * RATE // (rate * HOP) for each in parts[:2])
        inner = slice(first, first + count + _JOINING_FRAMES)
        for k in (k for k in loudest_first if k not in heard):
            if compare(probes[k], [probes[j] for j in heard]).own[inner].sum() >= _JOINING_FRAMES:
                heard.append(k)
        voices: Voices = {k + 1: window[k] for k in heard}
        # Each is compared with what is left of the others, so no sound is muted on all.
        for k in reversed(heard) if len(heard) > 1 else ():
            copied = compare(probes[k], [probes[j] for j in heard if j != k]).copied
            if copied.any():
                probes[k] = _muted(probes[k], copied, RATE, 0)
                voices[k + 1] = _muted(window[k], copied, rate, parts[0].shape[1])
        yield voices


def _is_all_in(window: Samples, channel: int, powers: Samples) -> bool:
    """A short cut for most stereo files: the other channels are silent, or the same."""
    products = np.array([row @ window[channel] for row in window]) / max(window.shape[1], 1)
    is_same = products**2 > _SAME_CORRELATION**2 * powers * powers[channel]
    return bool(((is_same & (powers <= 4 * powers[channel])) | (powers < _SILENT_POWER)).all())


def _muted(samples: Samples, frames: np.ndarray, rate: int, offset: int) -> Samples:
    """Fading over a frame. The frames start `offset` samples before the samples."""
    centres = np.arange(len(frames)) * (HOP * rate / RATE) - offset
    return np.asarray(samples * np.interp(np.arange(len(samples)), centres, ~frames), np.float32)
