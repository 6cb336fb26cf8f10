"""Recordings as training takes them: words, and features in one file on the disk."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from giati.audio.sound import Audio, stream_audio
from giati.audio.transcribed import SetAside, Transcribed
from giati.base.console import progress
from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.recognition.adaptation.features import Features

MAX_SECONDS = 90


class Example(NamedTuple):
    """`recording` is its place among all. Its features are `frames` rows from row `first`."""

    recording: int
    first: int
    frames: int


class FeatureFile(NamedTuple):
    path: Path
    width: int

    def read(self, example: Example) -> Array:
        offset = example.first * self.width * np.float32().itemsize
        rows = np.fromfile(self.path, np.float32, example.frames * self.width, offset=offset)
        return rows.reshape(-1, self.width)


def extract(
    recordings: Sequence[Transcribed], features: Features, file: FeatureFile
) -> tuple[list[Example], list[SetAside]]:
    examples, set_aside, first = [], [], 0
    with file.path.open("wb") as output:
        for place, audio in progress(clips(recordings), "Reading", len(recordings)):
            if isinstance(audio, str) or audio.is_silent():
                cause = audio if isinstance(audio, str) else "it is silent"
                set_aside.append(SetAside(recordings[place].name, cause))
                continue
            output.write((rows := features.of(audio)).tobytes())
            examples.append(Example(place, first, len(rows)))
            first += len(rows)
    return examples, set_aside


def clips(recordings: Sequence[Transcribed]) -> Iterator[tuple[int, Audio | str]]:
    """Each recording's place, and its sound or why it has none. A file is read once, in blocks."""
    order = sorted(
        range(len(recordings)), key=lambda at: (recordings[at].audio, recordings[at].start)
    )
    for path, places in groupby(order, lambda at: recordings[at].audio):
        reader = _Reader(path)
        for place in places:
            try:
                yield place, reader.between(recordings[place].start, recordings[place].end)
            except InputError as error:
                yield place, str(error).removeprefix(f"{path}: ")


class _Reader:
    """Stretches of a file, none of which may start before the last."""

    def __init__(self, path: str) -> None:
        self._blocks, self._rate = stream_audio(path), 0
        self._held, self._passed = np.zeros(0, np.float32), 0

    def between(self, start: float, end: float | None) -> Audio:
        last = start + MAX_SECONDS + 1 if end is None else min(end, start + MAX_SECONDS + 1)
        while self._passed + len(self._held) <= last * self._rate:
            if (block := next(self._blocks, None)) is None:
                break
            self._rate, self._held = block.rate, np.concatenate([self._held, block.samples])
            spent = min(round(start * self._rate) - self._passed, len(self._held))
            self._held, self._passed = self._held[spent:], self._passed + spent
        first, stop = (max(round(at * self._rate) - self._passed, 0) for at in (start, last))
        if not len(samples := self._held[first:stop]):
            raise InputError("the file has no sound there")
        if len(samples) > MAX_SECONDS * self._rate:
            raise InputError(f"longer than {MAX_SECONDS} seconds; give it subtitles, or cut it up")
        return Audio(samples, self._rate)
