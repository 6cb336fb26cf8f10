"""Files of scores: a plain list or a table, with decimal points or decimal commas."""

import math
import re
from functools import partial

from giati.support import Table, is_file_name, read_table, refusal

AUDIO_COLUMNS = ("audio", "file", "path", "filename", "recording", "clip", "wav")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)


def number(cell: object) -> float | None:
    """A finite number, if `cell` is one. No score reaches the thousands, so a comma is decimal."""
    text = str(cell).strip().replace("−", "-").removesuffix("%").rstrip()
    value = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan
    return value if math.isfinite(value) else None


def read_score_table(path: str, encoding: str = "utf-8") -> Table:
    delimiters = partial(_delimiters, path)
    return read_table(path, encoding, names=AUDIO_COLUMNS, is_data=_is_data, delimiters=delimiters)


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


def _is_data(cell: str) -> bool:
    return number(cell) is not None or is_file_name(cell)
