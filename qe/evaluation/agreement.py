"""Scores beside their truths: the rows of an evaluation, as JSON or as a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from qe.evaluation.estimates import Scored
from qe.evaluation.scores import Truths
from qe.evaluation.statistics import MEASURES, Interval, area_under_roc, evaluate
from qe.evaluation.truth import References, bare_words, sentence_chrf, wrong_words

_HEADS = ("", "files", "Pearson", "Spearman", "MAE", "RMSE")


@dataclass(frozen=True)
class Agreement:
    """The files that have both a score and a truth, and how well the two agree."""

    scores: list[float]
    truths: list[float]
    measures: dict[str, Interval | None]

    @classmethod
    def of(cls, scores: Sequence[float | None], truths: Truths, seed: int = 0) -> "Agreement":
        both = zip(scores, truths.values, strict=True)
        pairs = [(x, y) for x, y in both if x is not None and y is not None]
        xs, ys = [x for x, _ in pairs], [y for _, y in pairs]
        measures = evaluate(xs, ys, seed)
        if not truths.scale:
            measures.update(mae=None, rmse=None)
        return cls(xs, ys, measures)

    def to_dict(self) -> dict[str, Any]:
        measures = {name: each and each._asdict() for name, each in self.measures.items()}
        return {"files": len(self.scores), **measures}


def truths_of(translations: Sequence[str], truth: References | Truths) -> Truths:
    """True scores as they are given, or else chrF against the references."""
    if isinstance(truth, Truths):
        return truth
    pairs = zip(translations, truth, strict=True)
    return Truths("chrF", [sentence_chrf(text, ref) if ref else None for text, ref in pairs])


def word_marks(estimates: Sequence[Scored], references: References) -> dict[str, Any]:
    """How many words have a mark, how many are wrong, and how well the marks find those."""
    scores: list[float] = []
    wrong: list[bool] = []
    for estimate, reference in zip(estimates, references, strict=True):
        if reference:
            marked = [(word, score) for word, score in estimate.words if bare_words(word)]
            scores += [score for _, score in marked]
            wrong += wrong_words([word for word, _ in marked], reference)
    return {"words": len(wrong), "wrong": sum(wrong), "auc": area_under_roc(scores, wrong)}


def table_rows(agreements: Mapping[str, Agreement]) -> list[Sequence[str]]:
    """A header, then a row for each agreement."""
    rows: list[Sequence[str]] = [_HEADS]
    for name, each in agreements.items():
        cells = [_cell(each.measures[m], 1 if m in ("mae", "rmse") else 3) for m in MEASURES]
        rows.append([name, str(len(each.scores)), *cells])
    return rows


def _cell(interval: Interval | None, digits: int) -> str:
    if interval is None:
        return "undefined"
    return "{:.{n}f} [{:.{n}f}, {:.{n}f}]".format(*interval, n=digits)
