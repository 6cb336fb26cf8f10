"""True scores from elsewhere (people, COMET, BLEURT), matched to recordings and put on 0-100."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from giati import InputError
from giati.support import Row, refusal
from qe.evaluation.columns import audio_column, score_column
from qe.evaluation.matching import match_rows
from qe.evaluation.score_files import number, read_score_table

Scale = tuple[float, float]  # the worst score and the best

_MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "none", "null"}
# Scores that all lie lower may be stars or error counts rather than percentages.
_LEAST_TOP_PERCENTAGE = 25


@dataclass(frozen=True)
class Truths:
    """A value or None for each recording: from 0 to 100 if the file's `scale` is known."""

    name: str
    values: list[float | None]
    scale: Scale | None = (0, 100)

    @property
    def caption(self) -> str:
        scale = "an unknown scale (MAE and RMSE need `scale=WORST BEST`)"
        if self.scale:
            scale = "a scale from {:g} to {:g}".format(*self.scale)
            scale += "" if self.scale == (0, 100) else ", read as 0 to 100"
        return f"Against {self.name} on {scale}; 95% intervals in brackets."


def read_scores(
    path: str,
    recordings: Sequence[str],
    column: str | None = None,
    scale: Scale | None = None,
    encoding: str = "utf-8",
) -> Truths:
    """Rows belong to recordings by their audio column or, without one, by order."""
    if scale and not 0 < abs(scale[1] - scale[0]) < math.inf:
        raise InputError("`scale=` needs two different numbers")
    heads, rows, _ = read_score_table(path, encoding)
    column = score_column(path, rows, heads, column)
    matches: Sequence[int | None] = range(len(rows))
    if audio := audio_column(path, rows, [head for head in heads if head != column], recordings):
        matches = match_rows(path, rows, audio, recordings)
    elif len(rows) != len(recordings):
        raise InputError(
            f"{path} has {len(rows)} scores for {len(recordings)} recordings; "
            "give one for each (NA if there is none), or add an audio column"
        )
    values = [None if at is None else _score(path, rows[at], column, scale) for at in matches]
    if not scale and any(str(row.cells.get(column)).endswith("%") for row in rows):
        scale = _percentages(path, rows, column)
    if scale := scale or _evident_scale([value for value in values if value is not None]):
        worst, best = scale
        values = [None if v is None else (v - worst) * (100 / (best - worst)) for v in values]
    return Truths("true score" if column.isdecimal() else column, values, scale)


def _percentages(path: str, rows: list[Row], column: str) -> Scale:
    for line, cells in rows:
        if 0 < (number(cell := cells.get(column)) or 0) <= 1 and not str(cell).endswith("%"):
            raise refusal(path, line, f"ambiguous: {cell} among percentages; write them all alike")
    return 0, 100


def _score(path: str, row: Row, column: str, scale: Scale | None) -> float | None:
    cell = row.cells.get(column)
    if (value := number(cell)) is None:
        if str(cell).strip().lower() in _MISSING:
            return None
        raise refusal(path, row.line, f"{cell!r} is not a number")
    # Learned metrics overshoot their scales, but only a little.
    if scale and not -0.5 <= (value - scale[0]) / (scale[1] - scale[0]) <= 1.5:
        raise refusal(path, row.line, f"{cell} is far outside `scale={scale[0]:g} {scale[1]:g}`")
    return value


def _evident_scale(values: list[float]) -> Scale | None:
    if not values or min(values) < 0:
        return None
    if max(values) <= 1:
        return 0, 1
    return (0, 100) if _LEAST_TOP_PERCENTAGE < max(values) <= 100 else None
