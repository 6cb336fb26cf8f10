"""`giati train`."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

import giati
from giati.audio.recordings import recordings_in
from giati.cli.corpus import corpus_options, files_option, read_pairs
from giati.model.settings import CLASS_METHODS, KINDS, SEGMENT_METHODS, Settings

log = logging.getLogger(__name__)

_SIDES = ("source", "target", "corpus")


@click.command()
@corpus_options
@click.option("-o", "--output", required=True, type=Path, metavar="MODEL", help="File to write.")
@files_option("--dev-source", "Sentences to tune on; by default a tenth of the corpus is held out.")
@files_option("--dev-target", "Their translations.")
@files_option("--dev-corpus", "Or both in one file.")
@click.option("--tune/--no-tune", default=True, help="Tune the weights, or keep the defaults.")
@click.option(
    "--target-text", metavar="FILE", multiple=True, help="More text in the target language alone."
)
@click.option("--back-translate", is_flag=True, help="Back-translate that text into more pairs.")
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    default=Settings.kind,
    show_default=True,
    help="What a bilingual token is made of.",
)
@click.option(
    "--plain",
    is_flag=True,
    help="The paper's transducer: monotone, scored by the joint n-gram alone.",
)
@click.option("--order", type=int, help="Order of the joint n-gram.  [default: 3, or 5 if plain]")
@click.option(
    "--classes",
    type=click.Choice(CLASS_METHODS),
    help="How words are classed.  [default: statistical]",
)
@click.option("--class-count", type=int, help="Classes a side.  [default: 100, or 200 if plain]")
@click.option("--source-classes", metavar="FILE", help="Your own classes, in mkcls's format.")
@click.option("--target-classes", metavar="FILE", help="The same for the target.")
@click.option("--interpolation", type=float, help="The word model's weight beside categories.")
@click.option(
    "--segments",
    type=click.Choice(SEGMENT_METHODS),
    help="How phrases are found.  [default: statistical]",
)
@click.option("--chunks", metavar="FILE", help="The source again, with | between your chunks.")
@click.option("--alignments", metavar="FILE", help="Your own word alignments, in Pharaoh format.")
@click.option(
    "--recordings",
    metavar="PATH",
    help="A folder or list with a recording of each source, to learn the recogniser's errors from.",
)
@click.option("--asr", metavar="VOSK_MODEL", help="The recogniser that is to hear them.")
def train(output: Path, encoding: str, **given: Any) -> None:
    """Train a model on a parallel corpus of raw text."""
    from giati.model.container import check_replaceable

    if bool(given["recordings"]) != bool(given["asr"]):
        raise click.UsageError("--recordings and --asr go together")
    settings = _settings(given)
    check_replaceable(output)
    languages = settings.source_lang, settings.target_lang
    source, target, corpus = (given[side] for side in _SIDES)
    pairs, dev = read_pairs(source, target, corpus, languages, encoding), None
    source, target, corpus = (given[f"dev_{side}"] for side in _SIDES)
    if source or target or corpus:
        dev = read_pairs(source, target, corpus, languages, encoding, "dev-")
    text = [line for path in given["target_text"] for line in giati.read_lines(path, encoding)]
    annotations = _annotations(given, pairs, encoding)
    recognised = []
    if given["recordings"]:
        recordings = recordings_in(given["recordings"], encoding)
        recognised = giati.recognised_pairs(pairs, recordings, given["asr"], settings.source_lang)
    giati.train(
        pairs, settings, dev=dev, target_text=text, annotations=annotations, recognised=recognised
    ).save(output)
    log.info("Wrote %s (%.1f MB)", output, output.stat().st_size / 1e6)


def _settings(given: Mapping[str, Any]) -> Settings:
    """Naming a file of classes or chunks chooses it as the method."""
    choices = {each.name: given[each.name] for each in fields(Settings)}
    files = {
        "classes": given["source_classes"] or given["target_classes"],
        "segments": given["chunks"],
    }
    for name, path in files.items():
        if path and choices[name] not in (None, "file"):
            raise click.UsageError(f"--{name} {choices[name]} would ignore {path}")
        if path:
            choices[name] = "file"
    return Settings(**{name: value for name, value in choices.items() if value is not None})


def _annotations(
    given: Mapping[str, Any], pairs: Sequence[tuple[str, str]], encoding: str
) -> "giati.Annotations":
    from giati.training.alignment.pharaoh import read_alignments
    from giati.training.classes.mkcls import read_classes
    from giati.training.segments.chunk_file import read_chunks

    return giati.Annotations(
        given["alignments"] and read_alignments(given["alignments"], pairs, encoding),
        given["chunks"] and read_chunks(given["chunks"], pairs, encoding),
        given["source_classes"] and read_classes(given["source_classes"], encoding),
        given["target_classes"] and read_classes(given["target_classes"], encoding),
    )
