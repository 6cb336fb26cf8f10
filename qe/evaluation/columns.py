"""Which column of a table holds the scores, and which names the recordings."""

from collections.abc import Sequence

from giati.support import AUDIO_SUFFIXES, Row, column_name, refusal
from qe.evaluation.matching import stem
from qe.evaluation.score_files import AUDIO_COLUMNS, number

_ROW_NUMBERS = {"", "#", "id", "index", "line", "row", "item", "n", "no", "nº", "nr", "number"}
_SCORES = ("score", "rating")


def score_column(path: str, rows: list[Row], heads: list[str], wanted: str | None) -> str:
    if wanted is not None and rows:
        if column_name(wanted) not in heads:
            raise refusal(path, None, f"no column {wanted!r} among {', '.join(heads)}")
        return column_name(wanted)
    others = [x for x in heads if not _is_row_number(x) and not _is_audio(rows, x)]
    numeric = [x for x in others if any(value is not None for value in _numbers(rows, x))]
    if not numeric:
        raise refusal(path, None, "no column of numbers")
    # The scores may be in a form that we do not read, and then the one numeric column is not they.
    is_doubtful = numeric[0] not in _SCORES and (
        any(head in others for head in _SCORES) or _counts_up(_numbers(rows, numeric[0]))
    )
    if len(choices := others if is_doubtful else numeric) > 1:
        raise refusal(path, None, f"choose one of {', '.join(choices)} with `column=`")
    return numeric[0]


def audio_column(
    path: str, rows: list[Row], heads: list[str], recordings: Sequence[str]
) -> str | None:
    """By its heading, or else by its cells. None if the rows go by order."""
    named = [head for head in AUDIO_COLUMNS if head in heads]
    if evident := named + [head for head in heads if _is_audio(rows, head)]:
        return evident[0]
    stems = list(map(stem, recordings))
    for head in heads:
        cells, values = [stem(str(row.cells.get(head, ""))) for row in rows], _numbers(rows, head)
        shared = set(cells).intersection(stems)
        if _counts_up(values):
            if cells != stems and shared == set(stems):
                cause = f"ambiguous: are {head!r} row numbers or names? Head it audio, or remove it"
                raise refusal(path, None, cause)
        elif 2 * len(shared) >= min(len(rows), len(stems)) or (shared and None in values):
            if _is_row_number(head) or len(set(cells)) == len(cells):
                return head
        elif _is_row_number(head) and _counts_up(sorted(value or 0 for value in values)):
            raise refusal(path, None, f"the rows are not in the order of {head!r}; sort them by it")
    return None


def _is_row_number(head: str) -> bool:
    return head.rstrip(".") in _ROW_NUMBERS


def _is_audio(rows: list[Row], head: str) -> bool:
    cells = (str(row.cells.get(head)).lower() for row in rows)
    return head in AUDIO_COLUMNS or any(cell.endswith(tuple(AUDIO_SUFFIXES)) for cell in cells)


def _numbers(rows: list[Row], head: str) -> list[float | None]:
    return [number(row.cells.get(head)) for row in rows]


def _counts_up(values: Sequence[float | None]) -> bool:
    return len(values) > 1 and any(
        list(values) == list(range(first, first + len(values))) for first in (0, 1)
    )
