"""The recordings that a user names: files, folders and manifests."""

import logging
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from giati.audio.formats import AUDIO_SUFFIXES
from giati.audio.manifest import read_manifest
from giati.base.errors import InputError
from giati.text.reading import STANDARD_INPUT

log = logging.getLogger(__name__)

_NAMED_IN_LOG = 5


def list_recordings(
    paths: Sequence[str], manifest: str | None = None, encoding: str = "utf-8"
) -> list[str]:
    """Those of `paths`, then the manifest's. Missing files stay, so that rows stay aligned."""
    recordings: list[str] = []
    for path in paths:
        is_folder = path not in ("", STANDARD_INPUT) and Path(path).is_dir()
        recordings += _in_folder(path) if is_folder else [path]
    return recordings if manifest is None else recordings + read_manifest(manifest, encoding)


def recordings_in(place: str, encoding: str = "utf-8") -> list[str]:
    """Those of a folder, or of a manifest."""
    return _in_folder(place) if Path(place).is_dir() else read_manifest(place, encoding)


def _in_folder(folder: str) -> list[str]:
    if found := [str(file) for file in files_below(Path(folder), AUDIO_SUFFIXES)]:
        return found
    raise InputError(f"{folder}: no audio files (.wav, .mp3, .m4a and the like) in the folder")


def files_below(folder: Path, suffixes: Collection[str], known: Collection[str] = ()) -> list[Path]:
    """In natural order, without hidden files. Those of other endings are logged, unless `known`."""
    files = list(_walk(folder, frozenset()))
    unused = [x for x in files if x.suffix.lower() not in suffixes and x.name not in known]
    if unused:
        names = ", ".join(str(file.relative_to(folder)) for file in unused[:_NAMED_IN_LOG])
        more = f" and {len(unused) - _NAMED_IN_LOG:,} more" if unused[_NAMED_IN_LOG:] else ""
        log.warning("%s: skipped, as not audio by their endings: %s%s", folder, names, more)
    return [file for file in files if file.suffix.lower() in suffixes]


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in above:  # a link that leads back up
        return
    for entry in sorted(folder.iterdir(), key=_natural_order):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _walk(entry, above | {real})
        else:
            yield entry


def _natural_order(path: Path) -> tuple[list[int | str], str]:
    parts = re.split(r"(\d+)", path.name.casefold())
    return [int(part) if part.isdecimal() else part for part in parts], path.name
