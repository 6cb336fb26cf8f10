"""`qe tune`: a configuration for one system, chosen on dev data and tried on held-out data."""

from __future__ import annotations

from pathlib import Path

import click

from giati import InputError
from giati.support import list_recordings, options, print_table, with_flags
from qe.cli.evaluate import TruthSource, truth_options
from qe.cli.systems import SystemChoice, system_options


@click.command(context_settings={"show_default": True})
@click.argument("audio", nargs=-1)
@click.option("--manifest", metavar="FILE", help="A list or table of recordings, used after AUDIO.")
@truth_options
@system_options
@options.scheduler
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="CONFIG.json",
    required=True,
    help="The configuration to write, for qe estimate --config.",
)
@click.option(
    "--held-out",
    type=click.FloatRange(0.05, 0.95),
    default=0.3,
    help="The share of the recordings kept out of the search, to test its result.",
)
@click.option(
    "--most", type=click.IntRange(1, 32), default=6, help="The most perturbations to choose."
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    default=0,
    help="The random seed of the split and the added noise.",
)
def tune(
    audio: tuple[str, ...],
    manifest: str | None,
    source: TruthSource,
    choice: SystemChoice,
    scheduler: str | None,
    output: Path,
    held_out: float,
    most: int,
    seed: int,
) -> None:
    """Choose the perturbations, weights and metric that best predict quality on AUDIO."""
    from qe.evaluation.agreement import table_rows
    from qe.tuning import tuner

    if not (recordings := list_recordings(audio, manifest, source.encoding)):
        raise click.UsageError("name the recordings: AUDIO or --manifest")
    inputs = [path for path in (source.ref, source.scores, manifest, *recordings) if path]
    if output.resolve() in {Path(path).resolve() for path in inputs}:
        raise InputError(f"{output}: the configuration would overwrite an input")
    truth = source.read(recordings)
    with choice.workers(scheduler) as workers:
        tuned = tuner.tune(workers, recordings, truth, held_out=held_out, most=most, seed=seed)
    config = tuned.config
    config.save(output)
    rows = {"dev": tuned.dev, "held out": tuned.held_out, "held out, default": tuned.default}
    print_table(table_rows(rows), figures=False)
    print("", with_flags(tuned.truths.caption), sep="\n")
    print(f"Cross-validated Pearson on dev: {tuned.cross_validated:.3f}.")
    names = ", ".join(each.name for each in config.perturbations)
    scoring = "corpus" if config.as_corpus else "pairwise"
    print(f"Wrote {output}: {scoring} {config.metric} of {names}.")
    if tuned.failed:
        raise click.ClickException(f"{tuned.failed} recordings failed and were left out")
