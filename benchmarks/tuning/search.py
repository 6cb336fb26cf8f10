"""Coordinate search over named constants."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from types import ModuleType
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.harness import table

Values = Mapping[str, float]
Objective = Callable[[Values], float]


class Constant(NamedTuple):
    """Its value today, and the grid that is searched: so many `steps` to either side."""

    current: float
    step: float
    steps: int = 4


def coordinate_search(constants: Mapping[str, Constant], score: Objective, rounds: int) -> Values:
    """Move each constant in turn for as long as the score rises, in at most so many rounds."""

    def values_at(point: tuple[int, ...]) -> Values:
        moves = zip(constants.items(), point, strict=True)
        return {name: each.current + steps * each.step for (name, each), steps in moves}

    score_at = cache(lambda point: score(values_at(point)))
    best = (0,) * len(constants)
    for _ in range(rounds):
        for axis, constant in enumerate(constants.values()):
            for direction in 1, -1:
                while abs(steps := best[axis] + direction) <= constant.steps:
                    trial = (*best[:axis], steps, *best[axis + 1 :])
                    if not score_at(trial) > score_at(best):
                        break
                    best = trial
    return values_at(best)


def report(constants: Mapping[str, Constant], score: Objective, measure: str, quick: bool) -> str:
    """A table of the current values beside those found, and of the score of each."""
    current = {name: each.current for name, each in constants.items()}
    score_of = cache(lambda items: score(dict(items)))
    found = coordinate_search(constants, lambda v: score_of(tuple(v.items())), 1 if quick else 5)
    rows = [[f"`{name}`", f"{current[name]:g}", f"{round(found[name], 6):g}"] for name in found]
    scores = [f"{score_of(tuple(values.items())):.3f}" for values in (current, found)]
    return table(["constant", "current", "found"], [*rows, [measure, *scores]])


class Globals:
    """Constants that are globals of modules, each given as its module, name and step."""

    def __init__(self, *entries: tuple[ModuleType, str, float]) -> None:
        self._modules = {name: module for module, name, _ in entries}
        self.constants = {
            name: Constant(getattr(module, name), step) for module, name, step in entries
        }

    @contextmanager
    def set_to(self, values: Values) -> Iterator[None]:
        with ExitStack() as stack:
            for name, module in self._modules.items():
                stack.enter_context(patch.object(module, name, values[name]))
            yield
