"""The `qe` command: a module for each subcommand, each a thin layer over the API.

`systems` has the options that name a system, and `figures` has `--plot`. Heavy imports wait
until a command runs, so that `--help` is instant.
"""

import click

import giati
from giati.support import Commands
from qe.cli.compare import compare
from qe.cli.estimate import estimate
from qe.cli.evaluate import evaluate
from qe.cli.perturb import perturb
from qe.cli.tune import tune
from qe.cli.verify import verify


@click.group(cls=Commands, commands=[estimate, compare, perturb, evaluate, tune, verify])
@click.version_option(giati.__version__)
def main() -> None:
    """Judge the translations of any speech translator."""
