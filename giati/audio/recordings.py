"""The recordings that a user names: files, folders and manifests."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from giati.audio.formats import AUDIO_SUFFIXES
from giati.audio.manifest import read_manifest
from giati.base.errors import InputError
from giati.text.reading import STANDARD_INPUT


def list_recordings(
    paths: Sequence[str], manifest: str | None = None, encoding: str = "utf-8"
) -> list[str]:
    """Those of `paths`, then the manifest's. Missing files stay, so that rows stay aligned."""
    recordings: list[str] = []
    for path in paths:
        is_folder = path not in ("", STANDARD_INPUT) and Path(path).is_dir()
        recordings += _in_folder(path) if is_folder else [path]
    return recordings if manifest is None else recordings + read_manifest(manifest, encoding)


def _in_folder(folder: str) -> list[str]:
    if found := [str(file) for file in files_below(Path(folder), AUDIO_SUFFIXES)]:
        return found
    raise InputError(f"{folder}: no audio files ({' '.join(sorted(AUDIO_SUFFIXES))}) in the folder")


def files_below(
    folder: Path, suffixes: Collection[str], above: frozenset[Path] = frozenset()
) -> Iterator[Path]:
    """In natural order, without hidden files."""
    if (real := folder.resolve()) in above:  # a link that leads back up
        return
    for entry in sorted(folder.iterdir(), key=_natural_order):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from files_below(entry, suffixes, above | {real})
        elif entry.suffix.lower() in suffixes:
            yield entry


def _natural_order(path: Path) -> tuple[list[int | str], str]:
    parts = re.split(r"(\d+)", path.name.casefold())
    return [int(part) if part.isdecimal() else part for part in parts], path.name
