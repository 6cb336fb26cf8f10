"""Weighted n-best lists, as Moses or `giati translate --nbest` writes them."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from giati.base.errors import InputError
from giati.text.lattices.scores import NUMBER, checked_score
from giati.text.places import located, refusal
from giati.text.reading import PathLike, read_lines

MAX_HYPOTHESES = 10_000

_TABBED = re.compile(rf"\s*+([^\s|]++) *\t *({NUMBER}) *(?:\t(.*))?")
_FEATURE = re.compile(rf"\S*[=:](?:{NUMBER})?|{NUMBER}")
# The source span after each phrase, from Moses' -report-segmentation, perhaps with its details.
_SEGMENTATION = re.compile(r"(?<!\S)\|\d+-\d+(?:,[^|]*)?\|(?!\S)")


@dataclass(frozen=True)
class Hypotheses:
    """Alternative texts of one input, each with a natural-log score; higher is better."""

    scored: tuple[tuple[str, float], ...]


class _Row(NamedTuple):
    line: int
    name: str
    text: str
    score: float


def read_nbest(path: PathLike, encoding: str = "utf-8") -> Iterator[Hypotheses]:
    """A list for each id, in the file's order, with each text once and the best first."""
    seen = set()
    for name, group in groupby(_rows(path, encoding), attrgetter("name")):
        rows = list(islice(group, MAX_HYPOTHESES + 1))
        if name in seen:
            cause = f"id {name[:40]!r} comes again; the lines of a list must stand together"
            raise refusal(path, rows[0].line, cause)
        if len(rows) > MAX_HYPOTHESES:
            cause = f"the list is past the limit of {MAX_HYPOTHESES:,} hypotheses"
            raise refusal(path, rows[-1].line, cause)
        seen.add(name)
        best: dict[str, float] = {}
        for row in sorted(rows, key=attrgetter("score"), reverse=True):
            if row.score > -math.inf:
                best.setdefault(row.text, row.score)
        yield Hypotheses(tuple(best.items()))


def _rows(path: PathLike, encoding: str) -> Iterator[_Row]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip():
            with located(path, number):
                name, text, score = _fields(line)
                row = _Row(number, name, " ".join(text.split()), checked_score(float(score)))
            yield row


def _fields(line: str) -> tuple[str, str, str]:
    """The id, the text and the score."""
    if tabbed := _TABBED.fullmatch(line):
        return tabbed[1], tabbed[3] or "", tabbed[2]
    fields = [field.strip() for field in line.split("|||")]
    if len(fields) < 3:
        raise InputError("expected `id ||| text ||| score`, or an id, a score and a text with tabs")
    if len(fields) > 3 and not all(map(_FEATURE.fullmatch, fields[2].split())):
        raise InputError(f"ambiguous: {fields[2][:40]!r} is not features; is ||| in the text?")
    # Moses puts features before the score, and may put alignments after it.
    score = fields[:4][-1]
    if not re.fullmatch(NUMBER, score):
        raise InputError(f"{score[:40]!r} is not a score")
    return fields[0], _SEGMENTATION.sub(" ", fields[1]), score
