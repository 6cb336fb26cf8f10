"""`giati adapt`."""

from pathlib import Path

import click

import giati
from giati.cli import options
from giati.cli.corpus import files_option


@click.command()
@click.option(
    "--manifest",
    required=True,
    metavar="PATH",
    help="A table with the columns audio and text, a Common Voice release, a Kaldi data folder, "
    "or a folder of sound files with text, SRT or WebVTT beside them.",
)
@click.option(
    "--asr", required=True, metavar="VOSK_MODEL", help="The model to start from: a folder or name."
)
@click.option("--lang", required=True, metavar="CODE", help="The language spoken, such as eu.")
@click.option("-o", "--output", required=True, type=Path, metavar="FOLDER", help="Folder to write.")
@files_option("--source-text", "More text in the language spoken.")
@click.option(
    "--epochs",
    type=click.IntRange(1),
    help="Passes over the recordings.  [default: by their length]",
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, show_default=True, help="Seed of all random draws."
)
@options.encoding
def adapt(
    manifest: str,
    asr: str,
    lang: str,
    output: Path,
    source_text: tuple[str, ...],
    epochs: int | None,
    seed: int,
    encoding: str,
) -> None:
    """Train a Vosk model on your transcribed recordings. Run it again to resume."""
    text = [line for path in source_text for line in giati.read_lines(path, encoding)]
    giati.adapt(
        manifest, asr, lang, output, source_text=text, epochs=epochs, seed=seed, encoding=encoding
    )
