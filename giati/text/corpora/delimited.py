"""Corpora of a pair a row: TSV, CSV, or lines with `|||` between the sides."""

import csv
import logging
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from giati.text.corpora.headers import Columns, header_columns
from giati.text.delimited import Cells, split_rows
from giati.text.languages import Direction
from giati.text.places import located, refusal
from giati.text.reading import PathLike, display_name, read_lines

log = logging.getLogger(__name__)

_TOP_ROWS = 6  # where a header may stand, below titles
_EXCEL_HINT = re.compile("sep=([,;])")
_BARS = "|||"
# Quotes around both a tab and a line feed belong to two lines of plain text, not to one cell.
_CELL = r'(?:"(?:[^"\t]|"")*+"|"(?:[^"\n]|"")*+"|[^"\t\n]*+)'
_SPREADSHEET = re.compile(rf"{_CELL}(?:[\t\n]{_CELL})*+")


def read_delimited(path: PathLike, direction: Direction, encoding: str) -> list[tuple[str, str]]:
    """A blank line stays, as an empty pair, so that pairs keep their line numbers."""
    lines = list(read_lines(path, encoding))
    while lines and not lines[-1].strip():
        lines.pop()
    rows, between = _rows(path, lines)
    if not (header := _header(path, rows, direction)):
        return [_pair(path, row, between) for row in rows]
    at, columns = header
    source, target = (rows[at].cells[column].strip() for column in columns)
    log.info("%s: from %r to %r, below line %d", display_name(path), source, target, rows[at].line)
    width = max(place for place, cell in enumerate(rows[at].cells, 1) if cell.strip())
    return [_pair(path, row, between, columns, width) for row in rows[at + 1 :]]


def _rows(path: PathLike, lines: list[str]) -> tuple[list[Cells], str]:
    """With the name of what parts their cells."""
    marked = sum("\t" in line or _BARS in line for line in lines)
    if ".csv" in _suffixes(path) and 2 * marked < sum(map(bool, lines)):
        hint = _EXCEL_HINT.fullmatch(lines[0])
        rows = (
            split_rows(path, ["", *lines[1:]], hint[1]) if hint else split_rows(path, lines, ";,")
        )
        return rows, "a comma or a semicolon"
    separator = _separator(path, lines)
    text = "\n".join(lines)
    if separator == "\t" and '"' in text and _SPREADSHEET.fullmatch(text):
        rows = list(_unquoted_rows(path, lines))
    else:
        rows = [Cells(number, line.split(separator)) for number, line in enumerate(lines, 1)]
    if separator == _BARS:
        return rows, _BARS
    return rows, "a tab" if marked else "a tab (or, in a file named .csv, a comma)"


def _suffixes(path: PathLike) -> set[str]:
    return set(Path(str(path).lower()).suffixes[-2:])


def _separator(path: PathLike, lines: list[str]) -> str:
    """A tab for `.tsv`; otherwise whichever is on more lines, since the other may be text."""
    if {".tsv", ".tab"} & _suffixes(path):
        return "\t"
    tabbed = sum("\t" in line.strip() for line in lines)
    barred = sum(_BARS in line for line in lines)
    # Tabs that only pad the bars separate nothing.
    if tabbed == barred and any("\t" in side.strip() for x in lines for side in x.split(_BARS)):
        cause = "ambiguous: as many lines hold a tab as hold |||; if it is TSV, name it .tsv"
        raise refusal(path, None, cause)
    return _BARS if barred and barred >= tabbed else "\t"


def _unquoted_rows(path: PathLike, lines: list[str]) -> Iterator[Cells]:
    reader = csv.reader((line.replace("\r", " ") + "\n" for line in lines), csv.excel_tab)
    number = 1
    try:
        for fields in reader:
            yield Cells(number, fields)
            number = reader.line_num + 1
    except csv.Error as error:
        raise refusal(path, number, error) from error


def _header(path: PathLike, rows: list[Cells], direction: Direction) -> tuple[int, Columns] | None:
    filled = ((at, row) for at, row in enumerate(rows) if "".join(row.cells).strip())
    is_first = True
    for at, (line, cells) in islice(filled, _TOP_ROWS):
        if sum(bool(cell.strip()) for cell in cells) > 1:
            with located(path, line):
                if columns := header_columns(cells, direction, is_first):
                    return at, columns
            is_first = False
    return None


def _pair(
    path: PathLike, row: Cells, between: str, columns: tuple[int, int] = (0, 1), width: int = 2
) -> tuple[str, str]:
    number, fields = row
    if not "".join(fields).strip():
        return "", ""
    # Spreadsheets pad rows with empty cells.
    if len(fields) <= max(columns) or "".join(fields[width:]).strip():
        if any("\r" in field for field in fields):
            raise refusal(path, number, "a carriage return ends no line; save with line feeds")
        found = "1 field" if len(fields) == 1 else f"ambiguous: {len(fields)} fields"
        wanted = "a pair is two" if width == 2 else f"the header has {width}"
        raise refusal(path, number, f"{found}, but {wanted} with {between} between them")
    return fields[columns[0]], fields[columns[1]]
