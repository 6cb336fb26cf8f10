"""An estimate as a line of a table or of JSON."""

import os
from collections.abc import Sequence
from typing import Any

import click

from giati.support import json_line
from qe.estimation.estimator import Estimate, Failure
from qe.estimation.words import DOUBTFUL, WEAK, Word

_CONTROLS = {code: f"\\x{code:02x}" for code in [*range(0x20), *range(0x7F, 0xA0)]}


class Table:
    """Gives each row as its file is done. Low-scoring words are coloured, for terminals."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._width = max(len(printable(name)) for name in ["audio", *paths])

    def header(self) -> str:
        return f"{'audio':{self._width}}   score  translation"

    def row(self, path: str, outcome: Estimate | Failure) -> str:
        name = f"{printable(path):{self._width}}"
        if isinstance(outcome, Failure):
            return f"{name}  failed"
        text = " ".join(map(_marked, outcome.words)) or printable(outcome.translation)
        return f"{name}  {outcome.score:6.1f}  {text}"


def json_row(path: str, outcome: Estimate | Failure) -> str:
    return json_line({"audio": path, **_fields(outcome)})


def printable(text: str) -> str:
    """Control characters spelt out, so that they neither break a row nor steer the terminal."""
    return text.translate(_CONTROLS)


def _marked(word: Word) -> str:
    text = printable(word.word)
    if word.score >= DOUBTFUL or os.environ.get("NO_COLOR"):
        return text
    return click.style(text, "red" if word.score < WEAK else "yellow", underline=word.score < WEAK)


def _fields(outcome: Estimate | Failure) -> dict[str, Any]:
    if isinstance(outcome, Failure):
        return {"translation": None, "score": None, "error": outcome.message}
    fields: dict[str, Any] = {"translation": outcome.translation, "score": round(outcome.score, 2)}
    if outcome.sequence_probability is not None:
        fields["sequence_probability"] = round(outcome.sequence_probability, 2)
    fields["words"] = [{"word": word, "score": round(score, 1)} for word, score in outcome.words]
    fields["variants"] = [
        {
            "perturbation": variant.perturbation.to_dict(),
            "translation": variant.translation,
            "similarity": round(variant.similarity, 2),
        }
        for variant in outcome.variants
    ]
    return fields
