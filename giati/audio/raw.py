"""Audio that arrives live on a pipe, as 16-bit samples."""

import wave
from collections.abc import Iterator
from io import BufferedReader

import numpy as np

from giati.audio.sound import Audio
from giati.audio.sound_file import check_rate
from giati.base.errors import InputError

_BLOCK_BYTES = 1 << 16
_OTHER_FORMATS = (b"OggS", b"fLaC", b"FORM", b"ID3")


class Pcm:
    """16-bit samples as their bytes arrive, which may be half a sample at a time."""

    def __init__(self, rate: int) -> None:
        self.rate, self._data = rate, b""

    @property
    def seconds(self) -> float:
        return len(self._data) / 2 / self.rate

    def add(self, data: bytes) -> None:
        self._data += data

    def take(self) -> Audio:
        samples = np.frombuffer(self._data, "<i2", len(self._data) // 2)
        self._data = self._data[samples.nbytes :]
        return Audio.of_pcm16(samples, self.rate)


def read_raw(stream: BufferedReader, rate: int) -> Iterator[Audio]:
    """Whatever has arrived, of one channel, little-endian. A WAV header overrules `rate`."""
    opening = stream.peek(4)
    if opening.startswith(_OTHER_FORMATS):
        raise InputError("standard input takes raw samples or WAV; name this file instead")
    if opening.startswith(b"RIFF"):
        rate = _wav_rate(stream)
    check_rate(rate)
    pcm = Pcm(rate)
    while block := stream.read1(_BLOCK_BYTES):
        pcm.add(block)
        yield pcm.take()


def _wav_rate(stream: BufferedReader) -> int:
    refusal = InputError("WAV on standard input must be one channel of 16-bit samples")
    try:
        with wave.open(stream) as header:
            if (header.getnchannels(), header.getsampwidth()) != (1, 2):
                raise refusal
            return int(header.getframerate())
    except (wave.Error, EOFError) as error:
        raise refusal from error
