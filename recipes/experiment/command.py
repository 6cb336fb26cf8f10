"""A recipe's command line."""

import logging
from pathlib import Path

import click
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress, TimeElapsedColumn
from rich.table import Table

from giati import InputError
from giati.base.console import describe
from recipes.experiment.acoustics import choose_acoustics
from recipes.experiment.config import Config
from recipes.experiment.corpus import Corpus
from recipes.experiment.direction import Direction
from recipes.experiment.report import correlations, write_report
from recipes.experiment.results import Results, run
from recipes.experiment.stages import slug


def recipe(config_file: Path) -> click.Command:
    config = Config.read(config_file)

    @click.command(help=config.title)
    @click.option("--corpus", default=config.corpus, help="One of corpora/, or your own folder.")
    @click.option("--vosk-model", help="A folder or name; else ours, for synthetic voices only.")
    @click.option("--epochs", type=click.IntRange(1), help="Passes over any training recordings.")
    @click.option("--work", type=Path, default="work", help="Where the stages and report go.")
    def command(corpus: str | None, vosk_model: str | None, epochs: int | None, work: Path) -> None:
        if not corpus:
            raise click.ClickException("name your copy of the corpus with CORPUS=FOLDER")
        logging.basicConfig(format="%(message)s")
        for slow_part in "giati.audio.transcripts", "giati.recognition.adaptation":
            logging.getLogger(slow_part).setLevel(logging.INFO)
        work = (
            work
            / slug(config_file.parent.name.replace("_", " "))
            / slug(Path(corpus).name or "own")
        )
        log = Console(stderr=True, markup=False)
        try:
            text = Corpus.find(corpus, config.langs, work, config.layout)
            # A mistake in any language's recordings shows before any work is done.
            chosen = {a: choose_acoustics(text, a, vosk_model) for a, _ in config.directions}
            directions = [
                Direction(config, text, a, b, chosen[a].model(work, epochs), work)
                for a, b in config.directions
            ]
            with Progress(
                *Progress.get_default_columns()[:3],
                TimeElapsedColumn(),
                console=log,
                disable=not log.is_terminal,
            ) as progress:
                results = [run(direction, progress) for direction in directions]
            write_report(results, work / "report.html")
        except (InputError, OSError) as error:
            raise click.ClickException(describe(error)) from error
        for each in results:
            Console().print(_summary(each))
        click.echo(text.description.partition("\n")[0])
        click.echo(f"The report is {work / 'report.html'}")

    return command


def _summary(results: Results) -> Table:
    direction, scores = results.direction, results.comparisons
    pearson = ", ".join(f"{name} {row['Pearson']}" for name, row in correlations(results).items())
    voices = "human" if direction.recordings else "synthetic"
    caption = f"The speech is {voices}. QE against chrF: {pearson}"
    columns = (escape(name).replace(", ", ",\n") for name in scores)
    table = Table(f"BLEU, {direction}", *columns, caption=caption, box=SIMPLE_HEAD)
    for system in direction.config.systems:
        row = (each.systems[system]["bleu"] for each in scores.values())
        table.add_row(system, *(f"{bleu.mean:.1f} ± {bleu.two_sigma:.1f}" for bleu in row))
    return table
