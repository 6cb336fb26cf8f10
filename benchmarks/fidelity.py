"""How often a translation breaks a number, a placeholder or a pair of marks, or flips polarity."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import click

import giati
from benchmarks.faults.negation import flips_polarity, is_negated
from benchmarks.faults.numbers import breaks_numbers, numbers
from benchmarks.faults.pairs import breaks_pairs, pairs
from benchmarks.faults.placeholders import breaks_placeholders, placeholders
from benchmarks.gettext_messages import message_splits
from benchmarks.harness import TASKS, Bench, Pairs, Task, table

GETTEXT = [Task("gettext", "en", "es"), Task("gettext", "en", "eu")]
HEADER = [
    *("test set", "translations", "lines"),
    *("with numbers", "broken"),
    *("with placeholders", "broken"),
    *("with pairs", "broken"),
    *("negated", "lost or added", "%"),
]


def fidelity(bench: Bench) -> str:
    return table(HEADER, [row for test_set in _test_sets(bench) for row in rows(*test_set)])


def rows(task: Task, model: giati.Model, test: Pairs) -> list[list[Any]]:
    """The model's faults, which are also listed on standard error, and the references' own."""
    sources = [source for source, _ in test]
    ours = [(each.source, each.text) for each in giati.Translator(model).translate_all(sources)]
    our_faults = _faults(task, ours)
    for kind, offenders in our_faults.items():
        for source, translation in offenders:
            click.echo(f"{task}\t{kind}\t{source}\t{translation}", err=True)
    return [
        [task, "giati", *_counts(task, sources, our_faults)],
        [task, "references", *_counts(task, sources, _faults(task, test))],
    ]


def _test_sets(bench: Bench) -> Iterator[tuple[Task, giati.Model, Pairs]]:
    # Read first, so that a missing catalogue stops the run before any training.
    messages = {task: message_splits(task.target) for task in GETTEXT}
    for task in TASKS:
        yield task, giati.Model.load(bench.model(task)), bench.pairs(task, "test")
    for task, splits in messages.items():
        settings = giati.Settings(source_lang=task.source, target_lang=task.target)
        yield task, giati.train(splits["train"], settings, dev=splits["dev"]), splits["test"]


def _faults(task: Task, translated: Pairs) -> dict[str, Pairs]:
    checks: dict[str, Callable[[str, str], bool]] = {
        "number": partial(breaks_numbers, source_lang=task.source),
        "placeholder": breaks_placeholders,
        "pair": breaks_pairs,
        "negation": partial(flips_polarity, source_lang=task.source, target_lang=task.target),
    }
    return {kind: [each for each in translated if fails(*each)] for kind, fails in checks.items()}


def _counts(task: Task, sources: list[str], faults: dict[str, Pairs]) -> list[Any]:
    negated = sum(is_negated(source, task.source) for source in sources)
    flipped = len(faults["negation"])
    return [
        len(sources),
        *(sum(bool(numbers(source)) for source in sources), len(faults["number"])),
        *(sum(bool(placeholders(source)) for source in sources), len(faults["placeholder"])),
        *(sum(bool(pairs(source)[0]) for source in sources), len(faults["pair"])),
        *(negated, flipped, 100 * flipped / negated if negated else None),
    ]
