"""`qe perturb`."""

from pathlib import Path

import click

from giati import InputError
from giati.support import describe, progress, with_flags
from qe.presets import PRESETS, preset


@click.command(context_settings={"show_default": True})
@click.argument("audio", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    required=True,
    help="Where each AUDIO file gets a new folder of its own.",
)
@click.option(
    "--preset",
    "preset_name",
    type=click.Choice(PRESETS),
    metavar="NAME",
    help=f"A fixed configuration from Andreeva (2024): {', '.join(PRESETS)}.",
    show_default="every severity level of noise and tempo that qe estimate may try",
)
@click.option(
    "--config", metavar="FILE", help="A fixed configuration in JSON, in place of --preset."
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, help="The random seed of the added noise."
)
def perturb(
    audio: tuple[str, ...], folder: Path, preset_name: str | None, config: str | None, seed: int
) -> None:
    """Write the variants of each AUDIO file to listen to, with their spectrograms.

    Prints the folder that it made for each file. Nothing is overwritten.
    """
    from qe.config import load_config
    from qe.listening import write_variants

    if preset_name and config is not None:
        raise click.UsageError("give --preset or --config, not both")
    if preset_name:
        perturbations = preset(preset_name).perturbations
    elif config is not None:
        perturbations = load_config(config).perturbations
    else:
        from qe.estimation.probes import ALL_LEVELS

        perturbations = ALL_LEVELS

    failed = False
    for path in progress(audio, "Perturbing", len(audio)):
        try:
            print(write_variants(path, perturbations, folder, seed), flush=True)
        except InputError as error:
            click.echo(f"Error: {with_flags(describe(error))}", err=True)
            failed = True
    if failed:
        raise SystemExit(1)
