"""`giati concepts`."""

import logging
from itertools import chain
from pathlib import Path

import click

import giati
from giati.base.console import json_line
from giati.base.errors import InputError
from giati.cli import options
from giati.concepts.tables import read_answers, read_table, write_table
from giati.model.settings import CONCEPT_NBEST
from giati.text.reading import STANDARD_INPUT, read_batches, tidy

log = logging.getLogger(__name__)

_data = options.together(
    click.option("--text", metavar="FILE", help="Utterances, one a line."),
    click.option("--labels", metavar="FILE", help="Their concepts, line by line."),
    click.option("--examples", metavar="FILE", help="Or both: a label, a tab and an utterance."),
    click.option("--model", metavar="MODEL", help="Enrich them with its n-best translations."),
    click.option("--nbest", type=click.IntRange(1, 1000), default=CONCEPT_NBEST, show_default=True),
    click.option("--clusters", type=click.IntRange(1), help="How many to make."),
    options.encoding,
)


@click.group()
def concepts() -> None:
    """Classify utterances, so as to answer with approved translations."""


@concepts.command()
@_data
@click.option("--answers", metavar="FILE", help="A label, a tab and its approved translation.")
@click.option("--method", type=click.Choice(["js", "kl", "kmeans", "random"]), help="To cluster.")
@click.option("-o", "--output", required=True, type=Path, metavar="DIR", help="Folder to write.")
def train(
    text: str | None,
    labels: str | None,
    examples: str | None,
    model: str | None,
    nbest: int,
    clusters: int | None,
    encoding: str,
    answers: str | None,
    method: str | None,
    output: Path,
) -> None:
    """Learn concepts from labels or, with none, from clusters that you can then edit."""
    from giati.concepts.classifier import as_documents
    from giati.concepts.clustering import cluster
    from giati.concepts.folder import ANSWERS, CLUSTERS, check_folder

    check_folder(output)
    pairs, is_labelled = _read(text, labels, examples, encoding), bool(labels or examples)
    translator = giati.Translator.load(model) if model else None
    if is_labelled and (clusters or method):
        raise click.UsageError("with labels, nothing is clustered; see `giati concepts evaluate`")
    if not is_labelled:
        if (output / CLUSTERS).exists() or (output / ANSWERS).exists():
            raise InputError(f"{output} has files that you may have edited; name a new folder")
        documents = as_documents([text for text, _ in pairs], translator, nbest)
        found = cluster(documents, clusters or round(len(pairs) ** 0.5), method or "js").tolist()
        pairs = [
            (text, str(number + 1)) for number, (text, _) in sorted(zip(found, pairs, strict=True))
        ]
    names, kept = {label for _, label in pairs}, output / ANSWERS
    approved = read_answers(answers, names, encoding) if answers else {}
    if not answers and kept.exists():
        read_answers(kept, names)  # they are kept, so must still fit
    classifier = giati.train_classifier(pairs, translator, nbest)
    giati.Concepts(classifier, approved).save(output, keep_answers=not answers)
    if not is_labelled:
        write_table(output / CLUSTERS, ((label, text) for text, label in pairs))
        log.info("Edit %s, then train again with it as --examples", output / CLUSTERS)
    log.info(
        "Learnt %d concepts; their approved translations go in %s", len(classifier.labels), kept
    )


@concepts.command()
@click.argument("folder", metavar="DIR")
@click.argument("inputs", nargs=-1, metavar="[TEXT_FILE]...")
@click.option("--reject/--no-reject", default=True, help="Say oos when unsure, or always answer.")
@options.threshold
@click.option("--nbest", type=click.IntRange(1), help="List so many, each with its probability.")
@click.option("--format", "form", type=click.Choice(["text", "jsonl"]), default="text")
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
@_data
def evaluate(
    text: str | None,
    labels: str | None,
    examples: str | None,
    model: str | None,
    nbest: int,
    clusters: int | None,
    encoding: str,
) -> None:
    """Cluster labelled utterances by each method, and report how well the labels come back."""
    from giati.concepts.classifier import as_documents
    from giati.concepts.evaluation import compare_methods, split

    if not (labels or examples):
        raise click.UsageError("this needs --labels or --examples")
    pairs, test = split(_read(text, labels, examples, encoding))
    texts, count = [text for text, _ in pairs], clusters or len({label for _, label in pairs})
    documents = as_documents(texts, giati.Translator.load(model), nbest) if model else None
    click.echo(f"{'method':22} agreement   entropy  accuracy   in four")
    for name, quality in compare_methods(pairs, test, count, documents).items():
        click.echo(f"{name:22}" + "".join(f"{value:10.2f}" for value in quality))


def _read(
    text: str | None, labels: str | None, examples: str | None, encoding: str
) -> list[tuple[str, str]]:
    """Utterances with their labels, which are empty if none are given."""
    if bool(text) == bool(examples) or (examples and labels):
        raise click.UsageError("give --text, perhaps with --labels, or --examples alone")
    if examples:
        pairs = [(line, label) for _, label, line in read_table(examples, encoding)]
        pairs = pairs[bool(pairs) and _is_header(*pairs[0]) :]
        texts, names = ({pair[side] for pair in pairs} for side in (0, 1))
        if len(names) > 2 * len(texts):
            raise InputError(f"{examples} has more labels than utterances; put the label first")
    elif text and labels:
        pairs = [(line, tidy(label)) for line, label in giati.read_parallel(text, labels, encoding)]
        for number, (line, label) in enumerate(pairs, 1):
            if line.strip() and not label:
                raise InputError(f"{labels}, line {number}: no label; write oos for none")
    else:
        pairs = [(line, "") for line in giati.read_lines(str(text), encoding)]
    return [pair for pair in pairs if any(map(str.isalnum, pair[0]))]


def _is_header(text: str, label: str) -> bool:
    return label.lower() in ("label", "concept", "intent") and text.lower() in ("text", "utterance")
