"""Category tokens, and the step back from them to words."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array
from giati.training.estimation.monotone import Tokens


class Classes(NamedTuple):
    """The class of each symbol of either side. The reserved symbols are their own classes."""

    source: Array
    target: Array


def categorise(tokens: Tokens, counts: Array, classes: Classes) -> tuple[Array, Array]:
    """Each token's category, which is its words' classes, and its log share of that category."""
    source, target = tokens
    _, categories = Tokens(
        source.holding(classes.source[source.values]), target.holding(classes.target[target.values])
    ).distinct()
    return categories, np.log(counts / np.bincount(categories, counts)[categories])
