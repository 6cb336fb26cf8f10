"""The options that name the examples of `giati concepts`."""

from collections.abc import Callable
from dataclasses import dataclass

import click

import giati
from giati.cli import options
from giati.concepts.tables import read_examples, read_labelled
from giati.model.settings import CONCEPT_NBEST


@dataclass(frozen=True)
class ExampleFiles:
    text: str | None
    labels: str | None
    examples: str | None
    model: str | None
    nbest: int
    clusters: int | None
    encoding: str

    @property
    def is_labelled(self) -> bool:
        return bool(self.labels or self.examples)

    def translator(self) -> "giati.Translator | None":
        return giati.Translator.load(self.model) if self.model else None

    def read(self) -> list[tuple[str, str]]:
        """Utterances with their labels, which are empty if none are given."""
        if self.examples and not (self.text or self.labels):
            pairs = read_examples(self.examples, self.encoding)
        elif not self.text or self.examples:
            raise click.UsageError("give --text, perhaps with --labels, or --examples alone")
        elif self.labels:
            pairs = read_labelled(self.text, self.labels, self.encoding)
        else:
            pairs = [(line, "") for line in giati.read_lines(self.text, self.encoding)]
        return [pair for pair in pairs if any(map(str.isalnum, pair[0]))]


def example_options(command: Callable[..., None]) -> Callable[..., None]:
    """These options reach a command as one `data`."""
    add = options.together(
        click.option("--text", metavar="FILE", help="Utterances, one a line."),
        click.option("--labels", metavar="FILE", help="Their concepts, line by line."),
        click.option(
            "--examples", metavar="FILE", help="Or both: a label, a tab and an utterance."
        ),
        click.option("--model", metavar="MODEL", help="Enrich them with its n-best translations."),
        click.option(
            "--nbest",
            type=click.IntRange(1, 1000),
            default=CONCEPT_NBEST,
            show_default=True,
            help="How many translations of each.",
        ),
        click.option("--clusters", type=click.IntRange(1), help="How many clusters to make."),
        options.encoding,
    )
    return add(options.bundle_options(command, "data", ExampleFiles))
