"""`giati translate`."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import click

import giati
from giati.audio.formats import MAX_RATE, MIN_RATE
from giati.audio.recordings import list_recordings
from giati.base.pool import open_workers
from giati.base.workers import Workers
from giati.cli import options
from giati.cli.choice import TranslatorChoice, translator_options
from giati.cli.output import Writer
from giati.cli.speaking import speaking
from giati.cli.speech import print_recordings, translate_live
from giati.decoding.input_files import INPUT_FORMATS, read_inputs
from giati.speech.coupling import Coupling
from giati.speech.showing import SHOWN
from giati.speech.subtitles import FORMS as SUBTITLES
from giati.text.reading import STANDARD_INPUT


@click.command()
@translator_options
@click.argument("inputs", nargs=-1, metavar="[FILE]...")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl", *SUBTITLES]),
    default="text",
    show_default=True,
    help="The form of the output.",
)
@click.option(
    "--show",
    type=click.Choice(SHOWN),
    default="target",
    show_default=True,
    help="The language of text and subtitles. JSON Lines always have both.",
)
@click.option("--nbest", type=click.IntRange(1), help="List so many translations, with scores.")
@click.option(
    "--input-format",
    type=click.Choice(INPUT_FORMATS),
    help="What the files hold; by default their ending decides.",
)
@click.option("--manifest", metavar="FILE", help="A list of recordings.")
@click.option(
    "--raw-rate",
    type=click.IntRange(MIN_RATE, MAX_RATE),
    default=16_000,
    show_default=True,
    help="Sampling rate of raw audio on standard input, the file `-`.",
)
@click.option(
    "-o", "--output", type=Path, metavar="FOLDER", help="Folder for each recording's subtitles."
)
@click.option("--speak", type=Path, help="Speak into this audio file, or a file a row in a folder.")
@options.voice
@options.jobs
@options.scheduler
def translate(
    choice: TranslatorChoice,
    inputs: tuple[str, ...],
    form: str,
    nbest: int | None,
    input_format: str | None,
    jobs: int,
    scheduler: str | None,
    show: str,
    manifest: str | None,
    raw_rate: int,
    output: Path | None,
    speak: Path | None,
    voice: str | None,
) -> None:
    """Translate text (standard input by default) a line at a time, or audio a file at a time."""
    asr, encoding = choice.asr, choice.coupling.encoding
    if not asr and (
        manifest or form in SUBTITLES or choice.coupling != Coupling(encoding=encoding)
    ):
        raise click.UsageError("these options are for speech; name a Vosk model with --asr")
    if output and form not in SUBTITLES:
        raise click.UsageError("-o is for subtitles; other results go to standard output")
    if speak and form in SUBTITLES:
        raise click.UsageError("--speak goes with text or JSON Lines, not with subtitles")
    is_live = inputs == (STANDARD_INPUT,) and not manifest
    paths = list_recordings(inputs, manifest, encoding) if asr and not is_live else []
    if asr and not paths and not is_live:
        raise click.UsageError("--asr needs recordings, or - for raw audio on standard input")
    if form in SUBTITLES and len(paths) > 1 and not output:
        raise click.UsageError("subtitles of several recordings need a folder: add -o FOLDER")
    if asr and is_live and scheduler:
        raise click.UsageError("live audio is translated here; --scheduler is for recordings")
    if speak and not voice:
        voice = choice.loaded_model.settings.target_lang
    with speaking(speak, voice) if speak else nullcontext() as say:
        writer, is_whole = Writer(form, nbest, say, show), True
        if not asr:
            files = [
                read_inputs(each, input_format, encoding) for each in inputs or [STANDARD_INPUT]
            ]
            with open_workers(choice.open_text, jobs, scheduler) as translators:
                _translate_text(translators, chain.from_iterable(files), writer)
        elif is_live:
            with choice.open_speech() as speech:
                translate_live(speech, raw_rate, writer)
        else:
            with open_workers(choice.open_speech, jobs, scheduler) as workers:
                is_whole = print_recordings(workers, paths, writer, output)
    if choice.concepts and form == "text":
        writer.log_answers()
    raise SystemExit(0 if is_whole else 1)


def _translate_text(
    workers: Workers["giati.Translator"], batches: Iterable[Sequence[Any]], writer: Writer
) -> None:
    work = partial(giati.Translator.translate_batch, n=writer.nbest or 1, explain=writer.explains)
    for batch in workers.map(work, batches):
        for translations in batch:
            writer.write(translations)
        sys.stdout.flush()
