"""Corpora of a pair a line, with a tab or `|||` between the sides."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from giati.text.languages import Direction, matches
from giati.text.places import refusal
from giati.text.reading import PathLike, read_lines

_BARS = "|||"
# Quotes around both a tab and a line feed belong to two lines of plain text, not to one cell.
_CELL = r'(?:"(?:[^"\t]|"")*+"|"(?:[^"\n]|"")*+"|[^"\t\n]*+)'
_SPREADSHEET = re.compile(rf"{_CELL}(?:[\t\n]{_CELL})*+")


def read_delimited(path: PathLike, direction: Direction, encoding: str) -> list[tuple[str, str]]:
    """A blank line stays, as an empty pair, so that pairs keep their line numbers."""
    lines = list(read_lines(path, encoding))
    while lines and not lines[-1].strip():
        lines.pop()
    separator = _separator(path, lines)
    text = "\n".join(lines)
    if separator == "\t" and '"' in text and _SPREADSHEET.fullmatch(text):
        rows = _unquoted_rows(path, lines)
    else:
        rows = enumerate((line.split(separator) for line in lines), 1)
    pairs = [_pair(path, number, fields, separator) for number, fields in rows]
    return _below_header(pairs, direction) if pairs else []


def _separator(path: PathLike, lines: list[str]) -> str:
    """A tab for `.tsv`; otherwise whichever is on more lines, since the other may be text."""
    if {".tsv", ".tab"} & set(Path(str(path).lower()).suffixes[-2:]):
        return "\t"
    tabbed = sum("\t" in line.strip() for line in lines)
    barred = sum(_BARS in line for line in lines)
    # Tabs that only pad the bars separate nothing.
    if tabbed == barred and any("\t" in side.strip() for x in lines for side in x.split(_BARS)):
        cause = "ambiguous: as many lines hold a tab as hold |||; if it is TSV, name it .tsv"
        raise refusal(path, None, cause)
    return _BARS if barred and barred >= tabbed else "\t"


def _unquoted_rows(path: PathLike, lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((line.replace("\r", " ") + "\n" for line in lines), csv.excel_tab)
    number = 1
    try:
        for fields in reader:
            yield number, fields
            number = reader.line_num + 1
    except csv.Error as error:
        raise refusal(path, number, error) from error


def _pair(path: PathLike, number: int, fields: list[str], separator: str) -> tuple[str, str]:
    if not "".join(fields).strip():
        return "", ""
    # Spreadsheets pad rows with empty cells.
    if len(fields) < 2 or "".join(fields[2:]).strip():
        if any("\r" in field for field in fields):
            raise refusal(path, number, "a carriage return ends no line; save with line feeds")
        between = "a tab" if separator == "\t" else separator
        found = "1 field" if len(fields) == 1 else f"ambiguous: {len(fields)} fields"
        raise refusal(path, number, f"{found}, but a pair is two with {between} between them")
    return fields[0], fields[1]


def _below_header(pairs: list[tuple[str, str]], direction: Direction) -> list[tuple[str, str]]:
    """A first row that names the two sides is no pair, and says which side is which."""
    first, second = pairs[0]
    for source, target in (direction, ("source", "target")):
        if matches(first, source) and matches(second, target):
            return pairs[1:]
        if matches(first, target) and matches(second, source):
            return [(right, left) for left, right in pairs[1:]]
    return pairs
