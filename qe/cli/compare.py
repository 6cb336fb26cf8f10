"""`qe compare`: which system is better, and how surely."""

import json
from dataclasses import replace
from pathlib import Path

import click

from giati.support import options
from qe.cli.figures import plot_option, save_figure


@click.command(context_settings={"show_default": True})
@click.argument("files", metavar="SYSTEM_FILE...", nargs=-1, required=True)
@click.option("--ref", "refs", metavar="FILE", multiple=True, help="References; may be repeated.")
@click.option(
    "--metrics",
    "-m",
    metavar="NAME,...",
    multiple=True,
    help="Of bleu, chrf, ter, nist, wer, per, ser and meteor.  [default: all]",
)
@click.option("--lowercase", is_flag=True, help="Ignore case, as TER and METEOR always do.")
@click.option("--target-lang", "--lang", "lang", metavar="CODE", help="For METEOR's stemmer.")
@click.option("--samples", default=1000, help="Bootstrap sets.")
@click.option("--seed", type=click.IntRange(0), default=0, help="The seed of the bootstrap.")
@click.option(
    "--format", "layout", type=click.Choice(["table", "json", "markdown", "latex"]), default="table"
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
    import qe
    from qe.comparison.files import read_estimated, read_test_set

    names = _names(files)
    if refs:
        read = read_test_set(files, refs, encoding)
        comparison = qe.compare(
            {name: read[file].lines for name, file in names.items()},
            [read[file].lines for file in refs],
            " ".join(metrics).replace(",", " ").split(),
            lowercase=lowercase,
            lang=lang,
            samples=samples,
            seed=seed,
        )
        failed = {name: read[file].failed for name, file in names.items() if read[file].failed}
        comparison = replace(comparison, failed=failed)
    else:
        scores = {name: read_estimated(file, encoding) for name, file in names.items()}
        comparison = qe.compare_estimates(scores, samples=samples, seed=seed)
    if plot:
        from qe.comparison.plot import interval_figure

        save_figure(interval_figure(comparison), plot)
    if layout == "json":
        print(json.dumps(comparison.to_dict(), indent=2))
    else:
        from qe.comparison.tables import render

        print(render(comparison, layout))


def _names(files: tuple[str, ...]) -> dict[str, str]:
    """A file that is given again is another system, numbered by its place."""
    return {
        f"{file} ({at + 1})" if file in files[:at] else file: file for at, file in enumerate(files)
    }
