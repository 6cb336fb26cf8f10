"""`qe estimate`."""

from functools import partial

import click

from giati.support import list_recordings, options, progress, with_flags
from qe.cli.systems import SystemChoice, system_options
from qe.presets import PRESETS


@click.command(context_settings={"show_default": True})
@click.argument("audio", nargs=-1)
@click.option(
    "--manifest", metavar="FILE", help="A list or table of recordings, scored after AUDIO."
)
@system_options
@options.scheduler
@click.option(
    "--preset",
    type=click.Choice(PRESETS),
    metavar="NAME",
    help=f"A fixed configuration from Andreeva (2024): {', '.join(PRESETS)}.",
    show_default="perturbations that adapt to the system",
)
@click.option(
    "--config",
    "config_file",
    metavar="FILE",
    help="A fixed configuration in JSON, in place of --preset.",
)
@click.option(
    "--use-confidence",
    is_flag=True,
    help="With --model, also use the confidence from its n-best lists; the best predictor.",
)
@click.option("--words", is_flag=True, help="Translate four more variants, for better word scores.")
@click.option(
    "--format",
    "layout",
    type=click.Choice(["table", "jsonl"]),
    default="table",
    help="A table, or JSON Lines with word scores and every variant.",
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, help="The random seed of the added noise."
)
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

    The score says how little the translation changes when the audio is perturbed.
    """
    from qe import presets
    from qe.config import load_config
    from qe.estimation.estimator import Estimator, Failure, estimate_on
    from qe.estimation.report import Table, json_row

    if preset and config_file:
        raise click.UsageError("give --preset or --config, not both")
    if use_confidence and not choice.model:
        raise click.UsageError("--use-confidence needs our own system: --model with --asr")
    if not (paths := list_recordings(audio, manifest, choice.coupling.encoding)):
        raise click.UsageError("name some recordings")
    config = presets.preset(preset) if preset else load_config(config_file) if config_file else None
    table, failed = Table(paths), False
    estimator = partial(
        Estimator,
        config=config,
        seed=seed,
        use_confidence=use_confidence,
        words=words,
        baseline=layout == "jsonl",  # the table has no column for it
    )
    with choice.workers(scheduler) as workers:
        outcomes = progress(estimate_on(workers, paths, estimator), "Estimating", len(paths))
        if layout == "table":
            click.echo(table.header())
        for path, outcome in zip(paths, outcomes, strict=True):
            if isinstance(outcome, Failure):
                failed = True
                click.echo(f"Error: {with_flags(outcome.message)}", err=True)
            click.echo((table.row if layout == "table" else json_row)(path, outcome))
    if failed:
        raise SystemExit(1)
