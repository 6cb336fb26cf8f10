"""`giati info` and `giati export`."""

import json

import click

import giati
from giati.base.console import print_table
from giati.cli import options


@click.command()
@options.model
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="The form of the output.",
)
def info(model: str, form: str) -> None:
    """Describe a model: its settings, size and weights."""
    facts = giati.Model.load(model).describe()
    if form == "json":
        click.echo(json.dumps(facts, ensure_ascii=False, indent=2))
        return
    facts |= {f"weight of {name}": round(value, 3) for name, value in facts.pop("weights").items()}
    rows = [
        [name.replace("_", " "), str(value)] for name, value in facts.items() if value is not None
    ]
    print_table(rows, figures=False)


@click.command()
@options.model
@click.option("-o", "--output", required=True, metavar="FOLDER", help="A new folder to write.")
def export(model: str, output: str) -> None:
    """Write a model as OpenFst with symbol tables, as ARPA and, if small, as a drawing."""
    for path in giati.export(giati.Model.load(model), output):
        click.echo(path)
