"""`giati align`."""

import click

import giati
from giati.cli.corpus import corpus_options, read_pairs


@click.command()
@corpus_options
def align(
    source: tuple[str, ...],
    target: tuple[str, ...],
    corpus: tuple[str, ...],
    source_lang: str | None,
    target_lang: str | None,
    encoding: str,
) -> None:
    """Print each pair's word alignment, in Pharaoh format."""
    from giati.training.alignment.pharaoh import format_alignment

    pairs = read_pairs(source, target, corpus, (source_lang, target_lang), encoding)
    click.echo("\n".join(map(format_alignment, giati.align(pairs))))
