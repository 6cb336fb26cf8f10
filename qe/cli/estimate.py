"""`qe estimate`."""

from functools import partial

import click

from giati.support import list_recordings, options, progress
from qe.cli.systems import SystemChoice, system_options
from qe.presets import PRESETS


@click.command()
@click.argument("audio", nargs=-1)
@click.option("--manifest", metavar="FILE", help="A list of recordings.")
@system_options
@options.scheduler
@click.option("--preset", type=click.Choice(PRESETS), metavar="NAME", help="One of the thesis's.")
@click.option("--config", "config_file", metavar="FILE", help="Or a configuration in JSON.")
@click.option("--use-confidence", is_flag=True, help="Also ask our own system how sure it is.")
@click.option("--words", is_flag=True, help="Perturb more stretches, for better word marks.")
@click.option("--format", "layout", type=click.Choice(["table", "jsonl"]), default="table")
@click.option("--seed", type=click.IntRange(0), default=0, help="Of the added noise.")
def estimate(
    audio: tuple[str, ...],
    manifest: str | None,
    choice: SystemChoice,
    scheduler: str | None,
    preset: str | None,
    config_file: str | None,
    use_confidence: bool,
    words: bool,
    layout: str,
    seed: int,
) -> None:
    """Score the translation of each AUDIO file from 0 to 100, with no reference.

    The score says how well the translation holds when the sound is perturbed.
    """
    from qe import presets
    from qe.config import load_config
    from qe.estimator import Estimator, Failure, estimate_on
    from qe.report import Table, json_row

    if preset and config_file:
        raise click.UsageError("give --preset or --config, not both")
    if use_confidence and not choice.model:
        raise click.UsageError("--use-confidence needs our own system: --model with --asr")
    if not (paths := list_recordings(audio, manifest)):
        raise click.UsageError("name some recordings")
    config = presets.preset(preset) if preset else load_config(config_file) if config_file else None
    table, failed = Table(paths), False
    estimator = partial(
        Estimator, config=config, seed=seed, use_confidence=use_confidence, words=words
    )
    with choice.workers(scheduler) as workers:
        outcomes = progress(estimate_on(workers, paths, estimator), "Estimating", len(paths))
        if layout == "table":
            click.echo(table.header())
        for path, outcome in zip(paths, outcomes, strict=True):
            if isinstance(outcome, Failure):
                failed = True
                click.echo(f"Error: {outcome.message}", err=True)
            click.echo((table.row if layout == "table" else json_row)(path, outcome))
    if failed:
        raise SystemExit(1)
