"""A metric as the bootstrap needs it: statistics of each segment, and the score of their sum."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from numpy.typing import ArrayLike


class Segment(NamedTuple):
    hypothesis: str
    references: tuple[str, ...]


class Setting(NamedTuple):
    """`references` are those of each sentence of the test set."""

    references: Sequence[tuple[str, ...]]
    lowercase: bool = False
    lang: str | None = None

    def signature(self, *more: str) -> str:
        case = "lc" if self.lowercase else "mixed"
        return "|".join([f"nrefs:{len(self.references[0])}", f"case:{case}", "tok:13a", *more])


class Metric(NamedTuple):
    statistics: Callable[[Sequence[Segment]], ArrayLike]
    score: Callable[[list[float]], float]
    signature: str


def percentage(totals: list[float]) -> float:
    """Of a count and its whole. Errors against empty references are 100, as in sacrebleu's TER."""
    count, whole = totals
    return 100 * (count / whole) if whole else 100.0 * bool(count)
