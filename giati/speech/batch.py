"""Translating many recordings, of which one that fails does not stop the rest."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from giati.base.console import describe
from giati.base.errors import InputError
from giati.base.files import replacing
from giati.base.workers import Threads, Workers
from giati.speech.showing import check_shown
from giati.speech.subtitles import subtitles
from giati.speech.translator import Segment, SpeechTranslator
from giati.text.reading import PathLike


class Outcome(NamedTuple):
    """A recording's segments, or the `error` that it met."""

    audio: str
    segments: list[Segment]
    error: str | None = None


def translate_recordings(
    workers: Workers[SpeechTranslator], paths: Sequence[str], n: int = 1, explain: bool = False
) -> Iterator[Outcome]:
    return workers.map(partial(_attempt, n=n, explain=explain), paths)


def write_subtitles(
    speech: SpeechTranslator | Workers[SpeechTranslator],
    recordings: Sequence[PathLike],
    folder: PathLike,
    form: str = "srt",
    jobs: int = 1,
    show: str = "target",
) -> Iterator[Outcome]:
    """Write each recording's subtitles into `folder`, as its outcome is yielded."""
    check_shown(show)
    workers = Threads(speech, jobs) if isinstance(speech, SpeechTranslator) else speech
    paths = [os.fspath(each) for each in recordings]
    files = _subtitle_files(paths, Path(folder), form)
    return (
        outcome if outcome.error else _save(outcome, form, show, files[outcome.audio])
        for outcome in translate_recordings(workers, paths)
    )


def _attempt(speech: SpeechTranslator, path: str, n: int, explain: bool) -> Outcome:
    """Writes nothing, so a cluster may run it again."""
    try:
        return Outcome(path, list(speech.segments(path, n, explain)))
    except (InputError, OSError) as error:
        return Outcome(path, [], describe(error))


def _save(outcome: Outcome, form: str, show: str, path: Path) -> Outcome:
    try:
        with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
            file.writelines(subtitles((each.turn for each in outcome.segments), form, show))
    except (InputError, OSError) as error:
        return outcome._replace(error=describe(error))
    return outcome


def _subtitle_files(paths: Sequence[str], folder: Path, form: str) -> dict[str, Path]:
    """Laid out as the recordings are. A file that is there may have been edited, so it stays."""
    places = {path: Path(os.path.abspath(path)) for path in paths}  # noqa: PTH100 (keeps links)
    if not places:
        return {}
    top = os.path.commonpath([place.parent for place in places.values()])
    files: dict[Path, str] = {}
    for path, place in places.items():
        file = folder / place.relative_to(top).with_suffix(f".{form}")
        if file.exists():
            raise InputError(f"{file} exists; remove it, or name another folder")
        if files.setdefault(file, path) != path:
            raise InputError(f"{files[file]} and {path} would both be written to {file}")
    return {path: file for file, path in files.items()}
