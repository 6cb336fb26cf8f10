"""Comparing systems by their translations of a test set that has references."""

from collections.abc import Mapping, Sequence

import numpy as np

from giati import InputError
from giati.support import split_words
from qe.comparison.bootstrap import Measured, bootstrap, check_size
from qe.comparison.result import Comparison
from qe.metrics.catalogue import METRICS, metric_names
from qe.metrics.metric import Segment, Setting


def compare(
    systems: Mapping[str, Sequence[str]],
    references: Sequence[Sequence[str]],
    metrics: Sequence[str] | None = None,
    *,
    lowercase: bool = False,
    lang: str | None = None,
    samples: int = 1000,
    seed: int = 0,
) -> Comparison:
    """Each system and each reference is a whole list of lines. `lang` is that of the lines."""
    check_size(len(systems), samples)
    names = metric_names(metrics)
    _check_lines(systems, references)
    outputs = {name: _clean(lines) for name, lines in systems.items()}
    setting = Setting(list(zip(*map(_clean, references), strict=True)), lowercase, lang)
    numbers: dict[Segment, int] = {}
    places = [
        [numbers.setdefault(Segment(line, wanted), len(numbers)) for line in lines]
        for wanted, *lines in zip(setting.references, *outputs.values(), strict=True)
    ]
    distinct = list(numbers)
    measured = {}
    for name in names:
        metric = METRICS[name](setting)
        rows = np.array(metric.statistics(distinct), np.float64)
        measured[name] = Measured(rows[places], metric.score, metric.signature)
    return bootstrap(outputs, measured, samples, seed)


def _check_lines(systems: Mapping[str, Sequence[str]], references: Sequence[Sequence[str]]) -> None:
    if not references or not len(references[0]):
        raise InputError("no references to compare with")
    numbered = ((f"reference {at}", lines) for at, lines in enumerate(references, 1))
    for name, lines in (*numbered, *systems.items()):
        if isinstance(lines, str):
            raise InputError(f"{name} is one string; give a list of its lines")
        if len(lines) != len(references[0]):
            raise InputError(
                f"{name} has {len(lines)} lines but the first reference has {len(references[0])}"
            )


def _clean(lines: Sequence[str]) -> list[str]:
    return [" ".join(split_words(line)) for line in lines]
