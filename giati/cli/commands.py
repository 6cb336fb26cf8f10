"""The `giati` command. Its modules import what they need only when they run."""

import click

import giati
from giati.base.console import Commands
from giati.cli.adapt import adapt
from giati.cli.align import align
from giati.cli.concepts import concepts
from giati.cli.inspect import export, info
from giati.cli.serve import serve
from giati.cli.train import train
from giati.cli.translate import translate


@click.group(cls=Commands, commands=[train, translate, adapt, serve, concepts, align, info, export])
@click.version_option(giati.__version__)
def main() -> None:
    """Train finite-state translators on small corpora, and translate text and speech."""
