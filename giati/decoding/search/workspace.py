"""The size of a search, and the memory that it works in."""

from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Records, kernel
from giati.decoding.search.agenda import CANDIDATE
from giati.decoding.search.hypothesis import HYPOTHESIS
from giati.decoding.search.spans import Chart


class Beam(NamedTuple):
    """How hard to search, at each step through the input."""

    candidates: int  # extensions scored in full
    hypotheses: int  # of those, how many go on
    slack: float  # how far behind the best a candidate's estimate may be
    margin: float  # and a hypothesis's score


class Workspace(NamedTuple):
    """Row `n % len(agendas)` of `agendas` holds the candidates that have translated `n` nodes."""

    kept: Records
    agendas: Records
    sizes: Array
    floors: Array
    scored: Records
    digests: Array
    slots: Array
    ranking: Records
    penalty_sums: Array
    cache: Records


@kernel
def workspace(chart: Chart, beam: Beam, for_nbest: bool, cache: Records) -> Workspace:
    size, longest = len(chart.future_to_end) - 1, 1
    for span in chart.spans:
        while longest < span.end - span.start:
            longest *= 2
    return Workspace(
        np.empty(1 + size * (beam.candidates if for_nbest else beam.hypotheses), HYPOTHESIS),
        np.empty((longest, beam.candidates), CANDIDATE),
        np.zeros(longest, np.int64),
        np.full(longest, -np.inf),
        np.empty(beam.candidates, HYPOTHESIS),
        np.empty(beam.candidates, np.uint64),
        np.empty(4 * beam.candidates, np.int32),
        np.empty(beam.hypotheses, CANDIDATE),
        np.zeros(len(chart.future_to_end)),
        cache,
    )
