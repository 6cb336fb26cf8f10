"""The options that name a parallel corpus."""

from collections.abc import Callable, Sequence
from typing import Any

import click

import giati
from giati.cli import options
from giati.text.reading import display_name


def files_option(name: str, text: str) -> Callable[[Any], Any]:
    return click.option(name, metavar="FILE", multiple=True, help=f"{text} May be repeated.")


corpus_options = options.together(
    files_option("--source", "Source sentences, one a line."),
    files_option("--target", "Their translations, line by line."),
    files_option("--corpus", "Or both in one: TSV, CSV, |||, TMX or gettext."),
    click.option("--source-lang", metavar="CODE", help="Source language, such as es."),
    click.option("--target-lang", metavar="CODE", help="Target language, such as eu."),
    options.encoding,
)


def read_pairs(
    sources: Sequence[str],
    targets: Sequence[str],
    corpora: Sequence[str],
    languages: tuple[str | None, str | None],
    encoding: str,
    prefix: str = "",
) -> list[tuple[str, str]]:
    """The pairs of each two files, then of each corpus. `prefix` begins their options' names."""
    from giati.text.parallelism import check_parallel

    if len(sources) != len(targets) or not (sources or corpora):
        raise click.UsageError(
            f"give --{prefix}source and --{prefix}target, as many of each, or --{prefix}corpus"
        )
    parts = [
        (" and ".join(map(display_name, files)), giati.read_parallel(*files, encoding))
        for files in zip(sources, targets, strict=True)
    ]
    parts += [(display_name(x), giati.read_corpus(x, *languages, encoding)) for x in corpora]
    for name, pairs in parts:
        if not any(source.strip() and target.strip() for source, target in pairs):
            raise giati.InputError(f"{name}: no pair has text on both sides")
        check_parallel(pairs, name)
    return [pair for _, pairs in parts for pair in pairs]
