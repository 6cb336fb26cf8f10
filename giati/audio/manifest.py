"""Lists of recordings, as scripts and spreadsheets write them."""

import logging
import os
import re
from functools import partial
from pathlib import Path

from giati.audio.formats import AUDIO_SUFFIXES
from giati.text.places import refusal
from giati.text.tables import Row, column_name, is_file_name, read_table

log = logging.getLogger(__name__)

_AUDIO_COLUMNS = ("audio", "file", "path")
_HEADING = re.compile(
    r"#.*|((audio|file|path|name|recording|clip|wav|archivo|fichero|ruta)s?[ _]?)+", re.IGNORECASE
)
_BARE_PATH = re.compile(r"[^\s,;]*[^\W\d][/\\][^\s,;]+")
_AUDIO_CELL = re.compile(
    rf'(?:{"|".join(map(re.escape, AUDIO_SUFFIXES))})"? *(?P<after>[,;\t]|$)', re.IGNORECASE
)


def read_manifest(manifest: str, encoding: str = "utf-8") -> list[str]:
    """The paths in a list, a table or JSON Lines, taken from the manifest's own folder."""
    columns, rows, is_json = read_table(
        manifest,
        encoding,
        names=_AUDIO_COLUMNS,
        is_data=partial(_is_path, Path(manifest).parent),
        delimiters=partial(_delimiter, manifest),
        strict=False,
        is_heading=lambda cell: _HEADING.fullmatch(cell) is not None,
    )
    if not rows:
        raise refusal(manifest, None, "the manifest names no recordings")
    if not is_json and rows[0].line > 1 + any(name in columns for name in _AUDIO_COLUMNS):
        log.info("%s: the lines above line %d name no recording", manifest, rows[0].line)
    named = (name for name in _AUDIO_COLUMNS if name in columns)
    column = "audio" if is_json else next(named, columns[0])
    if others := [c for c in columns if c != column and _is_audio(str(rows[0].cells.get(c, "")))]:
        log.warning("%s: the recordings in column %s are not used", manifest, ", ".join(others))
    return [beside(Path(manifest).parent, _path(manifest, row, column, is_json)) for row in rows]


def _is_path(folder: Path, cell: str) -> bool:
    """Whether a cell is data rather than a heading. A recording's name need have no ending."""
    if is_file_name(cell) or _BARE_PATH.fullmatch(cell):
        return True
    # Unlike Path.is_file, this takes a cell that is too long to be a name.
    return column_name(cell) not in _AUDIO_COLUMNS and os.path.isfile(folder / cell)  # noqa: PTH113


def _path(manifest: str, row: Row, column: str, is_json: bool) -> str:
    if not isinstance(path := row.cells.get(column), str):
        raise refusal(manifest, row.line, f'the row has no path under "{column}"')
    if not is_json and not _is_audio(path) and any(map(_is_audio, row.cells.values())):
        raise refusal(manifest, row.line, "put the path first, or head its column with audio")
    if not path:
        raise refusal(manifest, row.line, "the row names no recording")
    return path


def beside(folder: Path, path: str) -> str:
    """A list that was written on Windows has backslashes."""
    if "\\" in path and not os.path.lexists(folder / path):
        path = path.replace("\\", "/")
    return str(folder / path)


def _delimiter(manifest: str, lines: list[str]) -> str:
    """Whatever follows the first audio file's name: in a plain list, a comma is part of a name."""
    cell = next(filter(None, map(_AUDIO_CELL.search, lines)), None)
    if cell and cell["after"]:
        return cell["after"]
    first = cell.string if cell else "".join(lines[:1])
    return "," if manifest.lower().endswith(".csv") and "\t" not in first else "\t"


def _is_audio(cell: str) -> bool:
    return Path(cell).suffix.lower() in AUDIO_SUFFIXES
