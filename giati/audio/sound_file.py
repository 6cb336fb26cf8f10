"""Decoding an audio file from start to end, within limits and without losing any of it."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import BinaryIO

import numpy as np
import soundfile
from numpy.typing import NDArray

from giati.audio.formats import MAX_HOURS, MAX_RATE, MIN_RATE
from giati.base.errors import InputError

_BLOCK_SAMPLES = 1 << 16
_UNKNOWN_LENGTH = 2**63 - 1
# A program that writes WAV to a pipe cannot know the size, and declares about 2 or 4 GiB.
_PLACEHOLDER_BYTES = 0x7F00_0000


class SoundStream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Stops soundfile from seeking after each block, which garbles MP3."""
        return False

    def mono_blocks(self) -> Iterator[NDArray[np.float32]]:
        length = 0
        while len(block := self.read(_BLOCK_SAMPLES, "float32", always_2d=True)):
            length += len(block)
            _check_length(length, self.samplerate)
            yield block.mean(axis=1)


@contextmanager
def open_sound(file: BinaryIO) -> Iterator[SoundStream]:
    """The sound in an unbuffered file or pipe, whose content alone names its format."""
    with SoundStream(os.dup(file.fileno())) as sound:
        check_rate(sound.samplerate)
        if not file.seekable():
            yield sound
        elif sound.format == "MP3":
            with _piped_mp3(file) as piped:
                yield piped
        else:
            _check_header(sound)
            yield sound


@contextmanager
def _piped_mp3(file: BinaryIO) -> Iterator[SoundStream]:
    """In a file, libsndfile may guess the length from the first frame's bit rate and stop there.

    From a pipe it reads to the end, but cannot skip a large ID3 tag.
    """
    file.seek(0)
    while (tag := file.read(10)).startswith(b"ID3"):
        size = sum(byte << shift for byte, shift in zip(tag[6:], (21, 14, 7, 0), strict=False))
        file.seek(size, os.SEEK_CUR)
    file.seek(-len(tag), os.SEEK_CUR)
    reader, writer = os.pipe()

    def feed() -> None:
        with suppress(BrokenPipeError), os.fdopen(writer, "wb") as pipe:
            shutil.copyfileobj(file, pipe)

    feeder = Thread(target=feed)
    feeder.start()
    try:
        with SoundStream(reader) as sound:
            yield sound
    finally:
        feeder.join()


def check_rate(rate: int) -> None:
    if not MIN_RATE <= rate <= MAX_RATE:
        raise InputError(f"its rate of {rate} Hz is not {MIN_RATE} to {MAX_RATE}")


def _check_header(sound: SoundStream) -> None:
    if sound.frames != _UNKNOWN_LENGTH:
        _check_length(sound.frames, sound.samplerate)
    # libsndfile reads what is left of a cut WAV or AIFF file, and says so only in its log.
    cut = re.search(r"^ *(?:data|SSND) : (\d+) \(should be (\d+)\)", sound.extra_info, re.MULTILINE)
    if cut and int(cut[2]) + _leeway(sound) < int(cut[1]) < _PLACEHOLDER_BYTES:
        raise InputError(f"cut short: it holds {cut[2]} of its {cut[1]} bytes of sound")


def _leeway(sound: SoundStream) -> int:
    """Some recorders claim a little more than they wrote: a quarter of a second, in 16 bits."""
    return int(sound.samplerate * sound.channels) // 2


def _check_length(samples: int, rate: int) -> None:
    if samples > MAX_HOURS * 3600 * rate:
        raise InputError(f"longer than the limit of {MAX_HOURS} hours")
