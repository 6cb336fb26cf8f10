"""Running every stage of the experiment, and comparing what comes out."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from rich.progress import Progress

from giati.base.workers import ordered_map
from giati.speech.coupling import COUPLINGS
from qe.comparison import Comparison, compare
from recipes.experiment.direction import Direction
from recipes.experiment.statistics import text_statistics

Key = TypeVar("Key")
Value = TypeVar("Value")

METRICS = ("bleu", "chrf", "nist", "wer", "per")


@dataclass(frozen=True)
class Results:
    """`comparisons` are of all systems, by condition, and `couplings` of both, by system.

    The rest are of the last system.
    """

    direction: Direction
    statistics: dict[str, dict[str, str]]
    comparisons: dict[str, Comparison]
    couplings: dict[str, Comparison]
    transcripts: dict[str, list[str]]
    estimates: dict[str, list[dict[str, Any]]]


def run(direction: Direction, progress: Progress) -> Results:
    def each(what: str, tasks: Mapping[Key, Callable[[], Value]]) -> dict[Key, Value]:
        done = ordered_map(lambda task: task(), tasks.values(), os.cpu_count() or 1)
        if not progress.console.is_terminal:
            progress.console.print(f"{direction}: {what} ({len(tasks)} stages)")
        shown = progress.track(done, len(tasks), description=f"{direction}: {what}")
        return dict(zip(tasks, list(shown), strict=True))

    systems, tests = list(direction.config.systems), direction.corpus.tests
    models = each("training", {name: partial(direction.model, name) for name in systems})
    text = each(
        "translating text",
        {(s, test): partial(direction.text, s, models[s], test) for s in systems for test in tests},
    )
    spoken = each("preparing speech", {"": lambda: direction.spoken})[""]
    tasks: dict[Any, Callable[[], Any]] = {"qe": partial(direction.estimates, models[systems[-1]])}
    tasks |= {
        (s, way): partial(direction.speech, s, models[s], way) for s in systems for way in COUPLINGS
    }
    speech = each("translating speech, estimating quality", tasks)

    conditions = {
        f"{test}, text": (
            {s: text[s, test] for s in systems},
            [b for _, b in direction.pairs(test)],
        )
        for test in tests
    }
    for way in sorted(COUPLINGS):
        outputs = {s: [translation for _, translation in speech[s, way]] for s in systems}
        conditions[f"speech, {way}"] = outputs, [each.reference for each in spoken]
    comparisons = {
        name: compare(outputs, [references], METRICS, lowercase=True)
        for name, (outputs, references) in conditions.items()
    }
    couplings = {
        system: compare(
            {way: conditions[f"speech, {way}"][0][system] for way in COUPLINGS},
            [[each.reference for each in spoken]],
            METRICS,
            lowercase=True,
        )
        for system in systems
    }
    transcripts = {way: [heard for heard, _ in speech[systems[-1], way]] for way in COUPLINGS}
    statistics = _statistics(direction)
    return Results(direction, statistics, comparisons, couplings, transcripts, speech["qe"])


def _statistics(direction: Direction) -> dict[str, dict[str, str]]:
    training = list(zip(*direction.pairs("train"), strict=True))
    return {
        f"{split}.{lang}": text_statistics(lines, seen)
        for split in ["train", *direction.corpus.tests]
        for lang, lines, seen in zip(
            (direction.source, direction.target),
            zip(*direction.pairs(split), strict=True),
            training,
            strict=True,
        )
    }
