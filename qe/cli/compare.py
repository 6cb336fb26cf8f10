"""`qe compare`: which system is better, and how surely."""

import json
from pathlib import Path

import click

from giati.support import options
from qe.cli.figures import plot_option, save_figure


@click.command(context_settings={"show_default": True})
@click.argument("files", metavar="SYSTEM_FILE...", nargs=-1, required=True)
@click.option(
    "--ref",
    "refs",
    metavar="FILE",
    multiple=True,
    help="Reference translations, a line a sentence. Repeat it for several references.",
)
@click.option(
    "--metrics",
    "-m",
    metavar="NAME,...",
    multiple=True,
    help="The metrics to compute, among bleu, chrf, ter, nist, wer, per, ser and meteor.",
    show_default="all",
)
@click.option("--lowercase", is_flag=True, help="Ignore case, as TER and METEOR always do.")
@click.option(
    "--target-lang",
    "--lang",
    "lang",
    metavar="CODE",
    help="The translations' language, for METEOR's stemmer.",
    show_default="no stemming",
)
@click.option("--samples", default=1000, help="The number of bootstrap resamples.")
@click.option("--seed", type=click.IntRange(0), default=0, help="The random seed of the bootstrap.")
@click.option(
    "--format",
    "layout",
    type=click.Choice(["table", "json", "markdown", "latex"]),
    default="table",
    help="The format of the results.",
)
@plot_option
@options.encoding
def compare(
    files: tuple[str, ...],
    refs: tuple[str, ...],
    metrics: tuple[str, ...],
    lowercase: bool,
    lang: str | None,
    samples: int,
    seed: int,
    layout: str,
    plot: Path | None,
    encoding: str,
) -> None:
    """Score systems' translations, and say how probably each is better than each other.

    A file has a line a sentence, or the JSON Lines of `giati translate`. Without --ref, the
    files are those of `qe estimate --format jsonl`, and their scores are compared.
    """
    if not refs and (metrics or lowercase or lang):
        raise click.UsageError("--metrics, --lowercase and --target-lang need --ref")
    from qe.comparison import compare_files

    comparison = compare_files(
        files,
        refs,
        " ".join(metrics).replace(",", " ").split(),
        lowercase=lowercase,
        lang=lang,
        samples=samples,
        seed=seed,
        encoding=encoding,
    )
    if plot:
        from qe.comparison.plot import interval_figure

        save_figure(interval_figure(comparison), plot)
    if layout == "json":
        print(json.dumps(comparison.to_dict(), indent=2))
    else:
        from qe.comparison.tables import print_comparison

        print_comparison(comparison, layout)
