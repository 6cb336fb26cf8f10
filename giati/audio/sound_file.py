"""Decoding an audio file from start to end, within limits and without losing any of it."""

import os
import re
import struct
from collections.abc import Generator, Iterator
from typing import BinaryIO

import numpy as np
import soundfile
from numpy.typing import NDArray

from giati.audio.formats import MAX_CHANNELS, MAX_HOURS, MAX_RATE, MIN_RATE
from giati.base.errors import InputError

# Samples, a row for each channel, and their rate.
Block = tuple[NDArray[np.float32], int]

# libsndfile reads these, since it starts and runs faster than FFmpeg.
_LOSSLESS = (b"RIFF", b"RIFX", b"RF64", b"riff", b"FORM", b"fLaC", b"NIST", b".snd")
_BLOCK_SAMPLES = 1 << 16
_UNKNOWN_LENGTH = 2**63 - 1
# A program that writes WAV to a pipe cannot know the size, and declares about 2 or 4 GiB.
_PLACEHOLDER_BYTES = 0x7F00_0000
_MAX_CHUNKS = 100


def read_blocks(file: BinaryIO, suffix: str, max_seconds: float) -> Generator[Block, None, None]:
    """At least one block of an unbuffered file or pipe. `suffix` matters only without a header."""
    length = 0
    for samples, rate in _decode(file, suffix):
        check_rate(rate)
        _check_length(length := length + samples.shape[1], rate)
        if length > max_seconds * rate:
            raise InputError(f"longer than the limit of {max_seconds:g} seconds")
        if len(samples) > MAX_CHANNELS:
            raise InputError(f"it has {len(samples)} channels; the limit is {MAX_CHANNELS}")
        if len(samples) > 1 and not np.isfinite(samples).all():  # `Audio` checks a single one
            raise InputError("some samples are not finite numbers")
        yield samples, rate


def check_rate(rate: int) -> None:
    if not MIN_RATE <= rate <= MAX_RATE:
        raise InputError(f"its rate of {rate} Hz is not {MIN_RATE} to {MAX_RATE}")


def _decode(file: BinaryIO, suffix: str) -> Iterator[Block]:
    is_understated = False
    if file.seekable():
        magic = file.read(4)
        is_understated = magic == b"RIFF" and _holds_more_than_stated(file)
        file.seek(0)
        if magic in _LOSSLESS:
            suffix = ""
            try:
                if not is_understated:
                    return _by_libsndfile(soundfile.SoundFile(os.dup(file.fileno())))
            except soundfile.LibsndfileError:  # AVI, or WAV in a codec that it lacks
                file.seek(0)
    from giati.audio.media import decode

    return decode(file, suffix, is_understated)


def _by_libsndfile(sound: soundfile.SoundFile) -> Iterator[Block]:
    with sound:
        check_rate(sound.samplerate)
        _check_header(sound)
        sound.seekable = lambda: False  # or soundfile seeks after each block, which is slow
        try:
            while True:
                block = sound.read(_BLOCK_SAMPLES, "float32", always_2d=True)
                yield block.T, sound.samplerate
                if len(block) < _BLOCK_SAMPLES:
                    return
        except soundfile.LibsndfileError as error:
            raise InputError("damaged, or not audio") from error


def _holds_more_than_stated(wav: BinaryIO) -> bool:
    """Whether sound follows the data chunk, as when a recorder stops before it writes the sizes."""
    wav.seek(12)
    for _ in range(_MAX_CHUNKS):
        if len(header := wav.read(8)) < 8:
            break
        name, size = struct.unpack("<4sI", header)
        wav.seek(size + size % 2, os.SEEK_CUR)
        if name == b"data":
            following = wav.read(8)
            is_chunk = re.match(rb"(?s)ID3|TAG|(?!RIFF)[\w ]{4}...\0|[\w ]{3}...\0", following)
            return len(following) == 8 and not is_chunk
    return False


def _check_header(sound: soundfile.SoundFile) -> None:
    if sound.frames != _UNKNOWN_LENGTH:
        _check_length(sound.frames, sound.samplerate)
    # libsndfile reads what is left of a cut WAV or AIFF file, and says so only in its log.
    cut = re.search(r"^ *(?:data|SSND) : (\d+) \(should be (\d+)\)", sound.extra_info, re.MULTILINE)
    if cut and int(cut[2]) + _leeway(sound) < int(cut[1]) < _PLACEHOLDER_BYTES:
        raise InputError(f"cut short: it holds {cut[2]} of its {cut[1]} bytes of sound")


def _leeway(sound: soundfile.SoundFile) -> int:
    """Some recorders claim a little more than they wrote: a quarter of a second, in 16 bits."""
    return int(sound.samplerate * sound.channels) // 2


def _check_length(samples: int, rate: int) -> None:
    if samples > MAX_HOURS * 3600 * rate:
        raise InputError(f"longer than the limit of {MAX_HOURS} hours")
