"""A Kaldi data folder: `wav.scp`, `text`, and `segments` if recordings hold many utterances."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from giati.audio.manifest import beside
from giati.audio.transcribed import SetAside, Transcribed
from giati.audio.transcripts.times import seconds
from giati.text.places import refusal
from giati.text.reading import read_lines

FILES = ("wav.scp", "text", "segments")
_NOISE_WORD = re.compile(r"(?<!\S)(\[[^\s\]]+\]|<[^\s>]+>|!SIL)(?!\S)")
_IN_ARCHIVE = re.compile(r".*:\d+")


class Entry(NamedTuple):
    line: int
    value: str


class _Segment(NamedTuple):
    recording: str
    start: float = 0.0
    end: float | None = None


def read_keyed(path: Path, encoding: str) -> dict[str, Entry]:
    """The rest of each line, by its first word."""
    keyed: dict[str, Entry] = {}
    for line, text in enumerate(read_lines(path, encoding), 1):
        if text.strip():
            key, *rest = text.strip().split(maxsplit=1)
            if key in keyed:
                raise refusal(path, line, f"{key} is also on line {keyed[key].line}")
            keyed[key] = Entry(line, "".join(rest))
    return keyed


def entries(folder: Path, encoding: str) -> Iterator[Transcribed | SetAside]:
    sounds, texts = (read_keyed(folder / name, encoding) for name in ("wav.scp", "text"))
    if (listing := folder / "segments").exists():
        listed = read_keyed(listing, encoding)
        segments = {key: _segment(listing, entry) for key, entry in listed.items()}
    else:
        listing, segments = folder / "wav.scp", {key: _Segment(key) for key in sounds}
    for utterance, (recording, start, end) in segments.items():
        if recording not in sounds:
            yield SetAside(utterance, f"wav.scp lacks its recording, {recording}")
        elif utterance not in texts:
            yield SetAside(utterance, "it has no line in the file text")
        elif (sound := sounds[recording].value).endswith("|"):
            yield SetAside(utterance, "wav.scp gives a command, which is never run; name a file")
        elif _IN_ARCHIVE.fullmatch(sound):
            yield SetAside(utterance, "wav.scp points into an archive; name a sound file")
        else:
            text = _NOISE_WORD.sub("", texts[utterance].value)
            yield Transcribed(_located(folder, sound), text, start, end)
    yield from (SetAside(key, f"{listing.name} lacks it") for key in texts if key not in segments)
    used = {segment.recording for segment in segments.values()}
    yield from (SetAside(key, "it has no segment") for key in sounds if key not in used)


def _segment(path: Path, entry: Entry) -> _Segment:
    if len(fields := entry.value.split()) not in (3, 4):  # a channel may follow
        raise refusal(path, entry.line, "needs an utterance, a recording, a start and an end")
    recording, start, end = fields[:3]
    to_the_end = re.fullmatch(r"-1(\.0*)?", end)
    return _Segment(
        recording,
        seconds(start, path, entry.line),
        None if to_the_end else seconds(end, path, entry.line),
    )


def _located(folder: Path, sound: str) -> str:
    """Kaldi's paths start where its scripts run, which is as a rule two above `data/train`."""
    roots = (folder, *folder.resolve().parents[:2], Path())
    paths = [beside(root, sound) for root in roots]
    return next(filter(os.path.isfile, paths), paths[0])
