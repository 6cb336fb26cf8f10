"""Evaluating whole runs of estimates, and summing them up."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from giati import InputError
from qe.evaluation.agreement import Agreement, truths_of, word_marks
from qe.evaluation.estimates import Scored, read_estimates
from qe.evaluation.scores import Truths
from qe.evaluation.truth import References

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Evaluation:
    truths: Truths
    failed: int
    estimate: Agreement
    baseline: Agreement | None
    marks: dict[str, Any] | None

    @classmethod
    def of(cls, rows: Sequence[Scored], truth: References | Truths, seed: int = 0) -> Evaluation:
        truths = truths_of([row.translation for row in rows], truth)
        baseline = Agreement.of([row.sequence_probability for row in rows], truths, seed)
        has_marks = any(row.words for row in rows)
        return cls(
            truths,
            sum(row.score is None for row in rows),
            Agreement.of([row.score for row in rows], truths, seed),
            baseline if baseline.scores else None,
            word_marks(rows, truth) if has_marks and not isinstance(truth, Truths) else None,
        )

    @property
    def without_truth(self) -> int:
        return len(self.truths.values) - self.failed - len(self.estimate.scores)

    def to_dict(self) -> dict[str, Any]:
        return {
            "truth": self.truths.name,
            "scale": self.truths.scale,
            "failed": self.failed,
            "without_truth": self.without_truth,
            "estimate": self.estimate.to_dict(),
            "sequence_probability": self.baseline and self.baseline.to_dict(),
            "word_marks": self.marks,
        }


def evaluate_files(
    files: Sequence[str], read_truth: Callable[[list[str]], References | Truths], seed: int = 0
) -> dict[str, Evaluation]:
    """Evaluate each file of estimates. `read_truth` is given the paths of a file's recordings."""
    evaluations = {}
    for file in files:
        estimates = read_estimates(file)
        truth = read_truth([each.audio for each in estimates])
        evaluations[file] = Evaluation.of(estimates, truth, seed)
        if not evaluations[file].estimate.scores:
            raise InputError(f"{file}: no recording has both an estimate and a truth")
    return evaluations


def notes(evaluations: Mapping[str, Evaluation]) -> Iterator[str]:
    """For each run, what was left out and how well its word marks do."""
    for name, each in evaluations.items():
        if each.failed or each.without_truth:
            yield f"{name}: left out {each.failed} that failed, {each.without_truth} with no truth."
        if marks := each.marks:
            area = "undefined" if marks["auc"] is None else f"{marks['auc']:.3f}"
            counts = f"{marks['wrong']} of {marks['words']} words wrong"
            yield f"{name}: word marks' area under the ROC curve {area} ({counts})."


def report_figure(evaluations: Mapping[str, Evaluation]) -> Figure:
    from qe.evaluation.plots import evaluation_figure

    series = {name: (row.scores, row.truths) for name, row in agreements(evaluations).items()}
    return evaluation_figure(series, next(iter(evaluations.values())).truths.name)


def agreements(evaluations: Mapping[str, Evaluation]) -> dict[str, Agreement]:
    """Each run's agreement with the truth, followed by that of its baseline."""
    rows = {}
    for name, each in evaluations.items():
        rows[name] = each.estimate
        if each.baseline:
            whose = f" in {name}" if len(evaluations) > 1 else ""
            rows[f"sequence probability{whose}"] = each.baseline
    return rows
