"""`qe evaluate`: how well estimates agree with references or with true scores."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from giati import InputError
from giati.support import options
from qe.cli.figures import plot_option, save_figure

if TYPE_CHECKING:
    from qe.evaluation.scores import Truths
    from qe.evaluation.truth import References


@dataclass(frozen=True)
class TruthSource:
    """Where the truth about each recording is to be read."""

    ref: str | None
    scores: str | None
    column: str | None
    scale: tuple[float, float] | None
    encoding: str

    def __post_init__(self) -> None:
        if (self.ref is None) == (self.scores is None):
            raise click.UsageError("give either --ref or --scores")
        if self.ref is not None and (self.column or self.scale):
            raise click.UsageError("--column and --scale apply only to --scores")
        if self.scale and not 0 < abs(self.scale[1] - self.scale[0]) < math.inf:
            raise click.UsageError("--scale needs two different numbers")

    def read(self, recordings: list[str]) -> References | Truths:
        from qe.evaluation.scores import read_scores
        from qe.evaluation.truth import read_references

        if self.scores is not None:
            return read_scores(self.scores, recordings, self.column, self.scale, self.encoding)
        return read_references(str(self.ref), len(recordings), self.encoding)


def truth_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that reach a command as one `source`."""

    @click.option("--ref", metavar="FILE", help="Reference translations, a line a recording.")
    @click.option(
        "--scores", metavar="FILE", help="Or true scores: a list, CSV, TSV or JSON Lines."
    )
    @click.option("--column", metavar="NAME", help="The column of --scores, if it has several.")
    @click.option("--scale", type=(float, float), metavar="WORST BEST", help="Of --scores.")
    @options.encoding
    @wraps(command)
    def gathered(**given: Any) -> None:
        choices = {each.name: given.pop(each.name) for each in fields(TruthSource)}
        command(source=TruthSource(**choices), **given)

    return gathered


@click.command(context_settings={"show_default": True})
@click.argument("files", metavar="ESTIMATES.jsonl...", nargs=-1, required=True)
@truth_options
@click.option("--format", "layout", type=click.Choice(["table", "json"]), default="table")
@plot_option
@click.option("--seed", type=click.IntRange(0), default=0, help="The seed of the bootstrap.")
def evaluate(
    files: tuple[str, ...], source: TruthSource, layout: str, plot: Path | None, seed: int
) -> None:
    """Measure how well the scores of `qe estimate --format jsonl` agree with the truth.

    Each file is one estimator's run over the recordings, and gets its own row.
    """
    from qe.evaluation.estimates import read_estimates
    from qe.evaluation.report import Evaluation, report_figure, report_lines

    evaluations = {}
    for file in files:
        estimates = read_estimates(file)
        truth = source.read([each.audio for each in estimates])
        evaluations[file] = Evaluation.of(estimates, truth, seed)
        if not evaluations[file].estimate.scores:
            raise InputError(f"{file}: no recording has both an estimate and a truth")
    if plot:
        save_figure(report_figure(evaluations), plot)
    if layout == "json":
        print(json.dumps({file: each.to_dict() for file, each in evaluations.items()}, indent=2))
    else:
        print(*report_lines(evaluations), sep="\n")
