"""Cutting the lines of a TSV or CSV file into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from giati.base.files import replacing
from giati.text.places import refusal
from giati.text.reading import PathLike, tidy

DELIMITERS = "\t;,"
_QUOTED = re.compile(r'^\s*"([^"]*)"\s*$')


class Cells(NamedTuple):
    line: int
    cells: list[str]


class _Split(NamedTuple):
    """`stray_quote` is the line at which the file stopped being well-formed CSV."""

    rows: list[Cells]
    delimiter: str
    stray_quote: int | None


def split_rows(path: PathLike, lines: list[str], delimiters: str = DELIMITERS) -> list[Cells]:
    """The rows that are not blank, by the delimiter that cuts the most into equally many cells."""
    texts = [line.replace("\r", " ").strip(" ") for line in lines]
    rows, delimiter, stray_quote = max((_split(texts, d) for d in delimiters), key=_regularity)
    if stray_quote and delimiter != "\t" and len({len(cells) for _, cells in rows}) > 1:
        raise refusal(path, stray_quote, "broken row: a quote is not closed where its cell ends")
    return rows


def usual_width(rows: list[Cells]) -> int:
    widths = Counter(len(cells) for _, cells in rows)
    return max(widths, key=lambda width: (widths[width], width > 1), default=0)


def _regularity(split: _Split) -> float:
    width = usual_width(split.rows)
    return sum(len(cells) == width > 1 for _, cells in split.rows) / max(len(split.rows), 1)


def _split(lines: list[str], delimiter: str) -> _Split:
    """As CSV if the file is that. Scripts quote nothing, so then each line is a row."""
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[Cells] = []
    stray_quote = None
    try:
        for cells in reader:
            if delimiter == "\t" and any("\n" in cell and "\t" in cell for cell in cells):
                raise csv.Error("quotes in two transcripts have joined their rows")
            rows.append(Cells(reader.line_num, cells))
    except csv.Error:
        stray_quote = rows[-1].line + 1 if rows else 1
        rows = [Cells(at, _split_line(line, delimiter)) for at, line in enumerate(lines, 1)]
    stripped = (Cells(line, [cell.strip() for cell in cells]) for line, cells in rows)
    return _Split([row for row in stripped if any(row.cells)], delimiter, stray_quote)


def _split_line(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return [_QUOTED.sub(r"\1", cell) for cell in line.split(delimiter)]


def write_table(path: Path, rows: Iterable[Sequence[str]]) -> None:
    """As TSV. A cell that a spreadsheet would run gets a space before it, and reads the same."""
    cells = (
        [" " * cell.startswith(("=", "+", "-", "@")) + cell for cell in map(tidy, row)]
        for row in rows
    )
    with (
        replacing(path) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        csv.writer(file, "excel-tab", lineterminator="\n").writerows(cells)
