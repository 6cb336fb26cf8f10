"""Rival guesses at an unknown word, as parallel edges: the search chooses one by its context."""

import numpy as np

from giati.base.ragged import Ragged
from giati.decoding.sources import Readings
from giati.text.line_reader import LineReader
from giati.text.vocabulary import Role


def with_rivals(readings: Readings, lines: LineReader) -> Readings:
    """Each rival has the constraints of the first guess's edge, and a lower score."""
    guessed = np.flatnonzero(readings.roles[readings.places] == Role.GUESSED)
    tokens = (readings.tokens[place] for place in readings.places[guessed].tolist())
    found = [lines.rivals(token) for token in tokens]
    if not any(found):
        return readings
    repeats = np.ones(len(readings.places), np.int64)
    repeats[guessed] += [len(rivals) for rivals in found]
    origins = np.repeat(np.arange(len(repeats)), repeats)
    added = np.flatnonzero(origins[1:] == origins[:-1]) + 1
    rivals, costs = zip(*(rival for rivals in found for rival in rivals), strict=True)
    edges = readings.lattices.values[origins]
    edges["word"][added] = [rival.symbol for rival in rivals]
    edges["score"][added] -= costs
    return readings._replace(
        lattices=Ragged(edges, np.searchsorted(origins, readings.lattices.offsets)),
        places=readings.places[origins],
        rivals=dict(zip(added.tolist(), rivals, strict=True)),
    )
