"""The search that finds tuned constants again."""

from itertools import product
from random import Random
from types import ModuleType

import pytest

from benchmarks.tuning import graph, qe_scores
from benchmarks.tuning.search import Constant, Globals, coordinate_search


@pytest.mark.parametrize("seed", range(20))
def test_search_agrees_with_brute_force_on_a_bowl(seed):
    random = Random(seed)
    peak = {name: random.uniform(-3, 3) for name in "abc"}

    def score(values):
        return -sum((values[name] - peak[name]) ** 2 for name in peak)

    grid = product([steps / 2 for steps in range(-4, 5)], repeat=3)
    best = max((dict(zip(peak, point, strict=True)) for point in grid), key=score)
    assert coordinate_search(dict.fromkeys(peak, Constant(0, 0.5)), score, rounds=1) == best


def test_a_constant_that_makes_no_difference_stays():
    assert coordinate_search({"a": Constant(0.3, 0.1)}, lambda _: 1, rounds=3) == {"a": 0.3}


def test_globals_are_put_back():
    module = ModuleType("module")
    module.COST = 1
    with Globals((module, "COST", 1)).set_to({"COST": 2}):
        assert module.COST == 2
    assert module.COST == 1


@pytest.mark.parametrize(
    "group", [graph.GLOBALS, qe_scores.SCORE, qe_scores.WORDS, qe_scores.CONFIDENCE]
)
def test_tuned_constants_are_where_the_benchmarks_look(group):
    assert all(isinstance(each.current, float) for each in group.constants.values())
