"""`giati concepts`."""

from itertools import chain
from pathlib import Path

import click

import giati
from giati.base.console import Commands, json_line, print_table
from giati.cli import options
from giati.cli.examples import ExampleFiles, example_options
from giati.concepts.tables import read_answers
from giati.text.reading import STANDARD_INPUT, read_batches


@click.group(cls=Commands)
def concepts() -> None:
    """Classify utterances, so as to answer with approved translations."""


@concepts.command()
@example_options
@click.option("--answers", metavar="FILE", help="A label, a tab and its approved translation.")
@click.option(
    "--method",
    type=click.Choice(["js", "kl", "kmeans", "random"]),
    help="How to cluster: by Jensen-Shannon (the default) or KL divergence, or by a baseline.",
)
@click.option("-o", "--output", required=True, type=Path, metavar="DIR", help="Folder to write.")
def train(data: ExampleFiles, answers: str | None, method: str | None, output: Path) -> None:
    """Learn concepts from labels or, with none, from clusters that you can then edit."""
    from giati.concepts.learning import cluster_count

    pairs, translator = data.read(), data.translator()
    if data.is_labelled and (data.clusters or method):
        raise click.UsageError("with labels, nothing is clustered; see `giati concepts evaluate`")
    count = data.clusters or cluster_count(len(pairs))
    names = {label for _, label in pairs} if data.is_labelled else {*map(str, range(1, count + 1))}
    approved = read_answers(answers, names, data.encoding) if answers else None
    if data.is_labelled:
        giati.learn_concepts(pairs, output, translator, data.nbest, approved)
    else:
        texts = [text for text, _ in pairs]
        giati.cluster_concepts(
            texts, output, translator, data.nbest, count, method or "js", approved
        )


@concepts.command()
@click.argument("folder", metavar="DIR")
@click.argument("inputs", nargs=-1, metavar="[TEXT_FILE]...")
@click.option("--reject/--no-reject", default=True, help="Say oos when unsure, or always answer.")
@options.threshold
@click.option("--nbest", type=click.IntRange(1), help="List so many concepts, with probabilities.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl"]),
    default="text",
    show_default=True,
    help="The form of the output.",
)
@options.encoding
def classify(
    folder: str,
    inputs: tuple[str, ...],
    reject: bool,
    threshold: float,
    nbest: int | None,
    form: str,
    encoding: str,
) -> None:
    """Print the concept of each line, or oos for a line outside them all."""
    known = giati.Concepts.load(folder, threshold)
    for lines in chain.from_iterable(read_batches(p, encoding) for p in inputs or [STANDARD_INPUT]):
        rows = []
        for line, guesses in zip(lines, known.classifier.rank(lines, nbest or 4), strict=True):
            label = known.label(line, guesses[0]) if reject else guesses[0].label
            label, guesses = (label, guesses) if line.strip() else ("", [])
            if form == "jsonl":
                best = [{"label": name, "probability": round(p, 4)} for name, p in guesses]
                rows.append(json_line({"source": line, "label": label, "concepts": best}))
            else:
                rows.append("\t".join([label, *(f"{n}\t{p:.4f}" for n, p in guesses if nbest)]))
        click.echo("\n".join(rows))


@concepts.command()
@example_options
def evaluate(data: ExampleFiles) -> None:
    """Cluster labelled utterances by each method, and report how well the labels come back."""
    from giati.concepts.classifier import nbest_lists
    from giati.concepts.clustering import as_documents
    from giati.concepts.evaluation import compare_methods, split

    if not data.is_labelled:
        raise click.UsageError("this needs --labels or --examples")
    (pairs, test), translator = split(data.read()), data.translator()
    texts, count = [text for text, _ in pairs], data.clusters or len({label for _, label in pairs})
    lists = translator and nbest_lists(translator, texts, data.nbest)
    found = compare_methods(pairs, test, count, as_documents(texts, lists) if lists else None)
    rows = [[name, *(f"{value:.2f}" for value in quality)] for name, quality in found.items()]
    print_table([["method", "agreement", "entropy", "accuracy", "in four"], *rows])
