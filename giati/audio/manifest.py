"""Lists of recordings, as scripts and spreadsheets write them."""

import csv
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from giati.audio.formats import AUDIO_SUFFIXES
from giati.text.places import refusal
from giati.text.reading import read_lines

_COLUMN_NAMES = ("audio", "file", "path")
_ENDING = re.compile(r"\.[A-Za-z]\w{1,3}$")
_AUDIO_CELL = re.compile(
    rf'(?:{"|".join(map(re.escape, AUDIO_SUFFIXES))})"? *(?P<after>[,;\t]|$)', re.IGNORECASE
)

Numbered = Iterator[tuple[int, str]]


def read_manifest(manifest: str, encoding: str = "utf-8") -> list[str]:
    """The paths in a list, a table or JSON Lines, taken from the manifest's own folder."""
    lines = list(read_lines(manifest, encoding))
    if len(lines) == 1:  # old Mac line ends
        lines = lines[0].split("\r")
    is_json = re.match(r'\s*\{\s*["}]', next(filter(str.strip, lines), ""))
    folder = Path(manifest).parent
    recordings = []
    for number, path in (_json_paths if is_json else _table_paths)(manifest, lines):
        if not path:
            raise refusal(manifest, number, "the row names no recording")
        recordings.append(_beside(folder, path))
    if not recordings:
        raise refusal(manifest, None, "the manifest names no recordings")
    return recordings


def _beside(folder: Path, path: str) -> str:
    """A list that was written on Windows has backslashes."""
    if "\\" in path and not os.path.lexists(folder / path):
        path = path.replace("\\", "/")
    return str(folder / path)


def _json_paths(manifest: str, lines: list[str]) -> Numbered:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                row = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise refusal(manifest, number, "not one JSON object a line") from error
            if not isinstance(row, dict) or not isinstance(row.get("audio"), str):
                raise refusal(manifest, number, 'the row has no path under "audio"')
            yield number, row["audio"]


def _table_paths(manifest: str, lines: list[str]) -> Numbered:
    rows = list(_rows(manifest, lines))
    # Titles and the header stand above the first row that names a file.
    top = next((at for at, (_, cells) in enumerate(rows) if any(map(_is_file, cells))), 0)
    column = 0
    for at, (_, cells) in enumerate(rows[: top or 1]):
        names = [cell.lower() for cell in cells]
        if named := [names.index(name) for name in _COLUMN_NAMES if name in names]:
            column, top = named[0], at + 1
            break
    for number, cells in rows[top:]:
        path = "".join(cells[column : column + 1])
        if not _is_audio(path) and any(map(_is_audio, cells)):
            raise refusal(manifest, number, "put the path first, or head its column with audio")
        yield number, path


def _rows(manifest: str, lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    delimiter = _delimiter(manifest, lines)
    # In TSV, a transcript may open a quote that it never closes.
    texts = [[line] for line in lines] if delimiter == "\t" else [lines]
    for skipped, text in enumerate(texts):
        reader = csv.reader(
            text, delimiter=delimiter, skipinitialspace=True, strict=delimiter != "\t"
        )
        try:
            for row in reader:
                if any(cells := [cell.strip() for cell in row]):
                    yield skipped + reader.line_num, cells
        except csv.Error as error:
            raise refusal(manifest, skipped + reader.line_num, f"broken row: {error}") from error


def _delimiter(manifest: str, lines: list[str]) -> str:
    """In a plain list, a comma is part of a file's name."""
    first = next((line for line in lines if _AUDIO_CELL.search(line)), "".join(lines[:1]))
    cell = _AUDIO_CELL.search(first)
    if cell and cell["after"]:
        return cell["after"]
    for delimiter in "\t,;":
        heads = {cell.strip(' "').lower() for x in lines[:5] for cell in x.split(delimiter)}
        headed = any(delimiter in x and not _AUDIO_CELL.search(x) for x in lines[:5])
        if headed and heads.intersection(_COLUMN_NAMES):
            return delimiter
    return "," if manifest.lower().endswith(".csv") and "\t" not in first else "\t"


def _is_audio(cell: str) -> bool:
    return Path(cell).suffix.lower() in AUDIO_SUFFIXES


def _is_file(cell: str) -> bool:
    return _ENDING.search(cell) is not None
