"""`qe evaluate`: how well estimates agree with references or with true scores."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from giati.support import options, print_table, with_flags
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

    def read(self, recordings: list[str]) -> References | Truths:
        from qe.evaluation.scores import read_scores
        from qe.evaluation.truth import read_references

        if self.scores is not None:
            return read_scores(self.scores, recordings, self.column, self.scale, self.encoding)
        return read_references(str(self.ref), len(recordings), self.encoding)


def truth_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that reach a command as one `source`. The command adds --encoding."""
    add = options.together(
        click.option("--ref", metavar="FILE", help="Reference translations, a line a recording."),
        click.option(
            "--scores",
            metavar="FILE",
            help="True scores in place of --ref: a list, CSV, TSV or JSON Lines.",
        ),
        click.option(
            "--column",
            metavar="NAME",
            show_default="the only column of numbers",
            help="The column of --scores to read.",
        ),
        click.option(
            "--scale",
            type=(float, float),
            metavar="WORST BEST",
            show_default="0 1 or 0 100, if the scores fit",
            help="The worst and best possible values of --scores.",
        ),
    )
    return add(options.bundle_options(command, "source", TruthSource))


@click.command(context_settings={"show_default": True})
@click.argument("files", metavar="ESTIMATES.jsonl...", nargs=-1, required=True)
@truth_options
@options.encoding
@click.option(
    "--format",
    "layout",
    type=click.Choice(["table", "json"]),
    default="table",
    help="The format of the results.",
)
@plot_option
@click.option("--seed", type=click.IntRange(0), default=0, help="The random seed of the bootstrap.")
def evaluate(
    files: tuple[str, ...], source: TruthSource, layout: str, plot: Path | None, seed: int
) -> None:
    """Measure how well the scores of `qe estimate --format jsonl` agree with the truth.

    Each file is one estimator's run over the recordings, and gets its own row.
    """
    from qe.evaluation.agreement import table_rows
    from qe.evaluation.report import agreements, evaluate_files, notes, report_figure

    evaluations = evaluate_files(files, source.read, seed)
    if plot:
        save_figure(report_figure(evaluations), plot)
    if layout == "json":
        print(json.dumps({file: each.to_dict() for file, each in evaluations.items()}, indent=2))
    else:
        print_table(table_rows(agreements(evaluations)), figures=False)
        caption = with_flags(evaluations[files[0]].truths.caption)
        print("", caption, *notes(evaluations), sep="\n")
