"""Audio in memory, and the one reader and writer of audio files."""

import io
import math
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from giati.audio.channels import separate
from giati.audio.sound_file import Block, read_blocks
from giati.base.errors import InputError

FRAME_SECONDS = 0.01
SILENCE_DBFS = -70.0
SHORTEST_WORD_FRAMES = 5
_BAND_SECONDS, _BANDS_HZ, _CLIFF_DB = 4, ((2000, 3400), (4200, 8000)), -35


@dataclass(frozen=True, eq=False)
class Audio:
    """One channel of floating-point samples, with full scale at 1, at `rate` a second."""

    samples: NDArray[np.float32]
    rate: int

    def __post_init__(self) -> None:
        if self.samples.ndim != 1 or self.samples.dtype.kind != "f":
            raise InputError("audio must be one channel of floating-point samples, from -1 to 1")
        if not np.isfinite(self.samples).all():
            raise InputError("some samples are not finite numbers")
        object.__setattr__(self, "samples", np.ascontiguousarray(self.samples, np.float32))

    @classmethod
    def of_pcm16(cls, samples: NDArray[np.int16], rate: int) -> "Audio":
        return cls(samples.astype(np.float32) / np.float32(32768), rate)

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    @property
    def frame_length(self) -> int:
        """The number of samples behind each of `levels`."""
        return round(self.rate * FRAME_SECONDS)

    def levels(self) -> NDArray[np.float32]:
        """The level of each whole 10 ms frame in dBFS. A constant offset is not sound."""
        whole = len(self.samples) - len(self.samples) % self.frame_length
        power = self.samples[:whole].reshape(-1, self.frame_length).var(axis=1)
        return np.asarray(10 * np.log10(power + 1e-12), np.float32)

    def is_silent(self) -> bool:
        """Whether there is too little sound here to be a word."""
        return int((self.levels() > SILENCE_DBFS).sum()) < SHORTEST_WORD_FRAMES

    def is_narrowband(self) -> bool:
        """Whether this is telephone sound, stored at a rate that has room for more."""
        samples = self.samples[: _BAND_SECONDS * self.rate]
        if self.rate < 12_000 or len(samples) < self.frame_length:
            return False
        power = np.abs(np.fft.rfft(samples * np.hanning(len(samples)))) ** 2
        # Beside the band just below, since hum or a deep voice would dwarf any upper band.
        hertz = np.fft.rfftfreq(len(samples), 1 / self.rate)
        below, above = (power[(low < hertz) & (hertz < high)].sum() for low, high in _BANDS_HZ)
        return bool(above < below * 10 ** (_CLIFF_DB / 10))

    def resampled(self, rate: int) -> "Audio":
        """The same sound at another sampling rate."""
        if rate == self.rate:
            return self
        return Audio(soxr.resample(self.samples, self.rate, rate), rate)

    def pcm16(self) -> NDArray[np.int16]:
        """16-bit samples. Those past full scale are clipped, where a bare cast would wrap."""
        scaled = self.samples * np.float32(32768)
        np.clip(scaled.round(out=scaled), -32768, 32767, out=scaled)
        return scaled.astype(np.int16)


def read_audio(path: str | os.PathLike[str], max_seconds: float = math.inf) -> Audio:
    """Read a recording or a video's sound at its own rate. Channels never cancel each other."""
    blocks = list(stream_audio(path, max_seconds))
    return Audio(np.concatenate([block.samples for block in blocks]), blocks[0].rate)


def stream_audio(path: str | os.PathLike[str], max_seconds: float = math.inf) -> Iterator[Audio]:
    """The same in one or more blocks of a few seconds."""
    for block in stream_channels(path, max_seconds):
        first, *others = block.values()
        yield (
            Audio(sum((x.samples for x in others), first.samples), first.rate) if others else first
        )


def stream_channels(
    path: str | os.PathLike[str], max_seconds: float = math.inf
) -> Iterator[dict[int | None, Audio]]:
    """Each few seconds of the channels that have sound of their own, as `channels` finds them."""
    with _opened(path, max_seconds) as blocks:
        for voices, rate in separate(blocks):
            yield {channel: Audio(samples, rate) for channel, samples in voices.items()}


def duration(path: str | os.PathLike[str], max_seconds: float = math.inf) -> float:
    """In seconds, by decoding it all, since headers err."""
    with _opened(path, max_seconds) as blocks:
        return sum(samples.shape[1] / rate for samples, rate in blocks)


@contextmanager
def _opened(path: str | os.PathLike[str], max_seconds: float) -> Iterator[Iterator[Block]]:
    try:
        with (
            Path(path).open("rb", buffering=0) as file,
            closing(read_blocks(file, Path(path).suffix.lower(), max_seconds)) as blocks,
        ):
            yield blocks
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def write_audio(path: str | os.PathLike[str], audio: Audio) -> None:
    """Write `audio` in the format that the suffix names; WAV and FLAC get 16 bits."""
    Path(path).write_bytes(encode_audio(audio, container_of(path)))


def container_of(path: str | os.PathLike[str]) -> str:
    """The format to write, such as `WAV`, by the name's ending."""
    if (container := Path(path).suffix[1:].upper()) not in soundfile.available_formats():
        raise InputError(f"{path}: the name must end in .wav, .flac, .ogg or .mp3")
    return container


def encode_audio(audio: Audio, container: str) -> bytes:
    """The bytes of a file of a format such as `WAV`."""
    soundfile.write(encoded := io.BytesIO(), audio.pcm16(), audio.rate, format=container)
    return encoded.getvalue()
