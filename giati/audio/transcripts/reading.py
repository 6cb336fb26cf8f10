"""The one reader of transcribed recordings."""

import os
from collections.abc import Iterable
from pathlib import Path

from giati.audio.formats import AUDIO_SUFFIXES
from giati.audio.transcribed import SetAside, Transcribed
from giati.audio.transcripts import common_voice, folder, kaldi, subtitles, table
from giati.base.errors import InputError
from giati.text.reading import PathLike, tidy


def read_transcribed(
    path: PathLike, encoding: str = "utf-8"
) -> tuple[list[Transcribed], list[SetAside]]:
    """The recordings that have both sound and text, and by name those that cannot be used."""
    usable: dict[Transcribed, None] = {}
    set_aside: list[SetAside] = []
    for entry in _entries(Path(path), encoding):
        if isinstance(entry, SetAside):
            set_aside.append(entry)
        elif cause := _fault(entry := entry._replace(text=tidy(entry.text)), usable):
            set_aside.append(SetAside(entry.name, cause))
        else:
            usable[entry] = None
    if not usable:
        first = "; {}: {}".format(*set_aside[0]) if set_aside else ""
        others = f" (and {len(set_aside) - 1} more)" if len(set_aside) > 1 else ""
        raise InputError(f"{os.fspath(path)}: no recording has both sound and text{first}{others}")
    return list(usable), set_aside


def _entries(path: Path, encoding: str) -> Iterable[Transcribed | SetAside]:
    if path.is_dir():
        if (path / "wav.scp").exists():
            return kaldi.entries(path, encoding)
        if validated := common_voice.validated_table(path):
            return _entries(validated, encoding)
        return folder.entries(path, encoding)
    if path.name in kaldi.FILES and path.with_name("wav.scp").exists():
        return kaldi.entries(path.parent, encoding)
    if path.suffix.lower() in {*AUDIO_SUFFIXES, *subtitles.SUFFIXES}:
        return folder.entries_of_one(path, encoding)
    if common_voice.is_table(path, encoding):
        return common_voice.entries(path, encoding)
    return table.entries(path, encoding)


def _fault(recording: Transcribed, earlier: dict[Transcribed, None]) -> str | None:
    # Unlike Path.is_file, this takes a cell that is too long to be a name.
    if not os.path.isfile(recording.audio):  # noqa: PTH113
        return "no such sound file"
    if not recording.text:
        return "its transcript is empty"
    if recording.end is not None and recording.end <= recording.start:
        return "it does not end after it starts"
    # A repeat could be both trained on and held out.
    return "listed before, with the same text" if recording in earlier else None
