"""Rows of named cells, from a list of numbers, CSV, TSV or JSON Lines."""

import csv
import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from giati import read_lines
from giati.support import refusal

AUDIO_COLUMNS = ("audio", "file", "path", "filename")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
_FILE = re.compile(r"\.[A-Za-z]\w{1,3}$")

Cells = list[tuple[int, list[str]]]


class Row(NamedTuple):
    line: int
    cells: dict[str, Any]


def number(cell: object) -> float | None:
    """A finite number, if `cell` is one. No score reaches the thousands, so a comma is decimal."""
    text = str(cell).strip().replace("−", "-")
    value = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan
    return value if math.isfinite(value) else None


def column_name(head: str) -> str:
    return " ".join(head.casefold().split())


def json_rows(path: str, lines: list[str]) -> Iterator[Row]:
    for at, line in enumerate(lines, 1):
        if line.strip():
            try:
                cells = json.loads(line)
            except (ValueError, RecursionError):
                cells = None
            if not isinstance(cells, dict):
                raise refusal(path, at, "not one JSON object a line")
            yield Row(at, {column_name(key): value for key, value in cells.items()})


def read_rows(path: str, encoding: str = "utf-8") -> list[Row]:
    """Column names are in lower case; columns without a header are numbered from 1."""
    lines = list(read_lines(path, encoding))
    if len(lines) == 1:  # old Mac line ends
        lines = lines[0].split("\r")
    if any(re.match(r'\s*\[?\s*\{\s*("|$)', line) for line in lines[:3]):
        return list(json_rows(path, lines))
    rows = max((_split(lines, each) for each in _delimiters(path, lines)), key=_regularity)
    # Titles and the header stand above the first full row that holds data.
    width = _usual_width(rows)
    holds_data = (len(cells) >= width and any(map(_is_data, cells)) for _, cells in rows)
    top = next((at for at, holds in enumerate(holds_data) if holds), len(rows))
    header = max(reversed(range(top)), key=lambda at: sum(map(bool, rows[at][1])), default=None)
    if header is None:
        heads, body = [str(at + 1) for at in range(width)], rows
    else:
        heads, body = list(map(column_name, rows[header][1])), rows[header + 1 :]
    if repeated := [head for head, count in Counter(heads).items() if head and count > 1]:
        raise refusal(path, None, f"two columns are named {repeated[0]!r}")
    for line, cells in body:
        if any(cells[len(heads) :]):
            raise refusal(path, line, "more cells than columns; quote a cell that holds a comma")
    return [Row(at, dict(zip_longest(heads, row[: len(heads)], fillvalue=""))) for at, row in body]


def _delimiters(path: str, lines: list[str]) -> str:
    """The candidates. In a plain list a comma is decimal, unless it follows a row's number."""
    first, *rest = [line.strip() for line in lines if line.strip()] or [""]
    is_list = all("," not in line or number(line) is not None for line in [first, *rest])
    if not is_list:
        return "\t;,"
    starts = [line.partition(",")[0] for line in [first, *rest] if "," in line]
    counts_up = any(starts == [str(n + base) for n in range(len(rest) + 1)] for base in (0, 1))
    if rest and counts_up:
        raise refusal(path, None, "ambiguous: decimal commas, or two columns? Add a header")
    return "\t;"


def _split(lines: list[str], delimiter: str) -> Cells:
    texts = [line.replace("\r", " ").strip(" ") for line in lines]
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, row) for row in reader]
    except csv.Error:  # quotes that are only text, as in a script's TSV
        rows = [(at, text.split(delimiter)) for at, text in enumerate(texts, 1)]
    return [(at, [cell.strip() for cell in row]) for at, row in rows if "".join(row).strip()]


def _usual_width(rows: Cells) -> int:
    widths = Counter(len(cells) for _, cells in rows)
    return max(widths, key=widths.__getitem__, default=0)


def _regularity(rows: Cells) -> int:
    """The right delimiter cuts most rows into the same number of cells."""
    width = _usual_width(rows)
    return sum(len(cells) == width > 1 for _, cells in rows)


def _is_data(cell: str) -> bool:
    return number(cell) is not None or _FILE.search(cell) is not None
