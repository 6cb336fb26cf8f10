"""Finding recordings in a table that may have been written in another folder or system."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from giati.support import AUDIO_SUFFIXES, Row, refusal


def match_rows(
    path: str, rows: list[Row], audio: str, recordings: Sequence[str]
) -> list[int | None]:
    """The row of each recording: the one whose path ends in the recording's, or the reverse."""
    whole, ending = defaultdict(list), defaultdict(list)
    for at, row in enumerate(rows):
        name = _parts(str(row.cells.get(audio, "")))
        whole[name].append(at)
        for tail in _tails(name):
            ending[tail].append(at)
    claimed: dict[int, tuple[str, ...]] = {}
    matches: list[int | None] = []
    for recording in recordings:
        full = _parts(os.path.normpath(Path(recording).absolute()))
        given = _parts(recording)
        longer = (whole[tail] for tail in _tails(full) + _tails(given) if tail in whole)
        found = next(longer, ending.get(given, []))
        if len(found) > 1:
            raise refusal(path, rows[found[1]].line, f"a second row for {recording}")
        if found and claimed.setdefault(found[0], full) != full:
            raise refusal(path, rows[found[0]].line, "names several recordings; add the folder")
        matches.append(found[0] if found else None)
    if not claimed:
        raise refusal(path, None, f"column {audio!r} names none of the recordings")
    return matches


def stem(name: str) -> str:
    return _parts(name)[-1]


def _parts(name: str) -> tuple[str, ...]:
    """A path's folders and stem, however the system that wrote it spells them."""
    path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))
    last = path.stem if path.suffix.lower() in AUDIO_SUFFIXES else path.name
    return *(part for part in path.parent.parts if part != ".."), last


def _tails(parts: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [parts[start:] for start in range(len(parts))]
