"""Paths that another search has found, in the form in which our own are written out."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from giati.base.kernel import records
from giati.base.ragged import Ragged, offsets_of
from giati.decoding.search.constraints import NO_ZONES
from giati.decoding.search.hypothesis import NONE
from giati.decoding.search.lattice import linear_lattices
from giati.decoding.search.paths import READ, Paths
from giati.decoding.sources import Readings
from giati.text.vocabulary import SourceToken


class GivenPath(NamedTuple):
    """Its `arcs` read its `tokens` in order, each so many as `lengths` says."""

    tokens: list[SourceToken]
    arcs: list[int]
    lengths: list[int]
    score: float


def as_searched(given: Sequence[GivenPath]) -> tuple[Readings, Paths]:
    """Each path gets a lattice of its own."""
    tokens, count = list(chain.from_iterable(path.tokens for path in given)), len(given)
    symbols = Ragged.of([[token.symbol for token in path.tokens] for path in given])
    places, roles = np.arange(len(tokens)), np.array([token.role for token in tokens], np.int32)
    arcs = np.full(len(tokens), NONE)
    firsts = offsets_of([length for path in given for length in path.lengths])[:-1]
    arcs[firsts] = [arc for path in given for arc in path.arcs]
    readings = Readings(
        lattices=linear_lattices(symbols),
        zones=NO_ZONES,
        tokens=tokens,
        symbols=symbols,
        roles=roles,
        places=places,
        tagged={},
        source_ids=[0] * count,
        texts=[None] * count,
        scores=[0.0] * count,
        all_roles=[0] * count,
    )
    scores = np.array([path.score for path in given])
    return readings, Paths(symbols.holding(records(READ, places, arcs)), np.arange(count), scores)
