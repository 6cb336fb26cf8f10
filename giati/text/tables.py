"""The table reader: rows of named cells from TSV, CSV or JSON Lines, as people save them."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from giati.text.delimited import DELIMITERS, Cells, split_rows, usual_width
from giati.text.places import refusal
from giati.text.reading import PathLike, read_lines

_JSON_START = re.compile(r'\s*\[?\s*\{\s*(["}]|$)')
_FILE_ENDING = re.compile(r"\.[A-Za-z]\w{1,3}$")
_TOP_LINES = 5  # where a header may show the delimiter


class Row(NamedTuple):
    """`cells` are by column name. They are strings, unless the file is JSON Lines."""

    line: int
    cells: dict[str, Any]


class Table(NamedTuple):
    """Column names are in lower case. Without a header, they are "1", "2" and so on."""

    columns: list[str]
    rows: list[Row]
    is_json: bool = False


def read_table(
    path: PathLike,
    encoding: str = "utf-8",
    *,
    names: Collection[str] = (),
    is_data: Callable[[str], bool] = lambda cell: False,
    delimiters: Callable[[list[str]], str] = lambda lines: DELIMITERS,
    strict: bool = True,
    is_heading: Callable[[str], bool] = lambda cell: True,
) -> Table:
    """The rows below the header, if there is one. Titles above it and blank rows are skipped.

    A header is known by one of the expected column `names`, or by standing above the first row
    with a cell that `is_data`. Unless such a name shows the delimiter, `delimiters` gives the
    candidates for the file's lines. `strict` refuses repeated names and cells past the last column.
    In a plain list, the line just above the data is a header only if it `is_heading`.
    """
    lines = list(read_lines(path, encoding))
    if len(lines) == 1:  # old Mac line ends, and a line feed that an editor added
        lines = lines[0].split("\r")
    if any(map(_JSON_START.match, islice(filter(str.strip, lines), 3))):
        objects = list(json_rows(path, lines))
        return Table(list({name: None for row in objects for name in row.cells}), objects, True)
    rows = split_rows(path, lines, _header_delimiter(lines, names, is_data) or delimiters(lines))
    columns, body = _columns_and_body(rows, names, is_data)
    if all(len(cells) == 1 for _, cells in rows) and not set(columns) & set(names):
        first = len(rows) - len(body)
        while 0 < first < len(rows) and rows[first - 1].line + 1 == rows[first].line:
            if is_heading(rows[first - 1].cells[0]):
                break
            first -= 1
        body = rows[first:]
    if strict:
        _check_shape(path, columns, body)
    return Table(columns, [Row(line, _named(columns, cells)) for line, cells in body])


def json_rows(path: PathLike, lines: list[str]) -> Iterator[Row]:
    """The objects on `lines`, which were read from `path`."""
    for at, line in enumerate(lines, 1):
        if line.strip():
            try:
                cells = json.loads(line)
            except (ValueError, RecursionError):
                cells = None
            if not isinstance(cells, dict):
                raise refusal(path, at, "not one JSON object a line")
            yield Row(at, {column_name(key): value for key, value in cells.items()})


def column_name(head: str) -> str:
    return " ".join(head.casefold().split())


def is_file_name(cell: str) -> bool:
    return _FILE_ENDING.search(cell) is not None


def _header_delimiter(
    lines: list[str], names: Collection[str], is_data: Callable[[str], bool]
) -> str | None:
    for delimiter in DELIMITERS:
        for line in lines[:_TOP_LINES]:
            cells = [column_name(cell.strip(' "')) for cell in line.split(delimiter)]
            if any(map(is_data, cells)):
                break
            if len(cells) > 1 and any(cell in names for cell in cells):
                return delimiter
    return None


def _columns_and_body(
    rows: list[Cells], names: Collection[str], is_data: Callable[[str], bool]
) -> tuple[list[str], list[Cells]]:
    width = usual_width(rows)
    full = [at for at, (_, cells) in enumerate(rows) if len(cells) >= width]
    first_data = next((at for at in full if any(map(is_data, rows[at].cells))), None)
    top = rows[:first_data] if first_data is not None else rows[: min(full, default=0) + 1]
    heads = {at: list(map(column_name, cells)) for at, (_, cells) in enumerate(top)}
    heads = {at: cells for at, cells in heads.items() if not any(map(is_data, cells))}
    named = [at for at, cells in heads.items() if any(cell in names for cell in cells)]
    numbers = [str(at + 1) for at in range(width)]
    if not (candidates := named or (list(heads) if first_data else [])):
        return numbers, rows
    header = max(reversed(candidates), key=lambda at: sum(map(bool, heads[at])))
    # Full rows with nothing between them are a header and its data, whether or not that shows.
    while not named and _continues(rows, header, heads):
        header -= 1
    is_title = not named and len(heads[header]) == 1 < width
    return numbers if is_title else heads[header], rows[header + 1 :]


def _continues(rows: list[Cells], at: int, heads: dict[int, list[str]]) -> bool:
    if at - 1 not in heads or rows[at - 1].line + 1 < rows[at].line:
        return False
    return sum(map(bool, heads[at - 1])) == sum(map(bool, heads[at])) > 1


def _check_shape(path: PathLike, columns: list[str], body: list[Cells]) -> None:
    if repeated := [name for name, count in Counter(columns).items() if name and count > 1]:
        raise refusal(path, None, f"two columns are named {repeated[0]!r}")
    for line, cells in body:
        if any(cells[len(columns) :]):
            raise refusal(path, line, "more cells than columns; quote a cell that holds a comma")


def _named(columns: list[str], cells: list[str]) -> dict[str, str]:
    """Of columns with one name, the first counts. A cell past the last goes by its number."""
    named: dict[str, str] = {}
    for at, (name, cell) in enumerate(zip_longest(columns, cells), 1):
        if name is not None or cell:
            named.setdefault(str(at) if name is None else name, cell or "")
    return named
