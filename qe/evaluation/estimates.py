"""The rows that `qe estimate --format jsonl` writes, read back."""

from dataclasses import dataclass
from typing import Any

from giati import read_lines
from giati.support import json_rows, refusal
from qe.evaluation.score_files import number


@dataclass(frozen=True)
class Scored:
    """One recording's row. It has no score if the recording failed."""

    audio: str
    translation: str
    score: float | None
    words: tuple[tuple[str, float], ...] = ()
    sequence_probability: float | None = None


def read_estimates(path: str, encoding: str = "utf-8") -> list[Scored]:
    estimates = []
    for line, cells in json_rows(path, list(read_lines(path, encoding))):
        try:
            estimates.append(_scored(cells))
        except KeyError as error:
            raise refusal(path, line, f"no {error}, as in qe estimate's JSON Lines") from None
        except (TypeError, ValueError) as error:
            raise refusal(path, line, f"not a row of qe estimate: {error}") from None
    if not estimates:
        raise refusal(path, None, "no estimates")
    return estimates


def _scored(cells: dict[str, Any]) -> Scored:
    if cells["score"] is None:
        return Scored(str(cells["audio"]), "", None)
    if not isinstance(cells["translation"], str):
        raise TypeError("the translation is not text")
    probability = cells.get("sequence_probability")
    return Scored(
        str(cells["audio"]),
        cells["translation"],
        _score(cells["score"]),
        tuple((str(each["word"]), _score(each["score"])) for each in cells.get("words") or ()),
        None if probability is None else _score(probability),
    )


def _score(cell: object) -> float:
    if (value := number(cell)) is None:
        raise ValueError(f"{cell!r} is not a number")
    return value
