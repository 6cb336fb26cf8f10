"""Choosing the hypotheses that go on: the best of each state, and the best of those."""

import numpy as np

from giati.base.kernel import Records, inner, widen
from giati.decoding.search.agenda import admit, sort_best_first, worst_admitted
from giati.decoding.search.hypothesis import NONE, state_digest
from giati.decoding.search.workspace import Workspace


@inner
def recombine(work: Workspace, count: int, floor: float, for_nbest: bool) -> int:
    """Leave the best hypothesis of each state in one of the first slots, and count those slots."""
    slots = 4
    while slots < 2 * count:
        slots *= 2
    work.slots[:slots] = NONE
    for index in range(count):
        if work.scored[index].score + work.scored[index].future >= floor:
            digest = work.digests[index] = state_digest(work.scored[index])
            slot = widen(digest >> np.uint64(1)) & (slots - 1)
            while work.slots[slot] != NONE and work.digests[work.slots[slot]] != digest:
                slot = (slot + 1) & (slots - 1)
            work.slots[slot] = _contest(work.scored, work.slots[slot], index, for_nbest)
    return slots


@inner
def _contest(scored: Records, holder: int, newcomer: int, for_nbest: bool) -> int:
    """The better of two with one state. The other joins its recombined ones, in order of score."""
    if holder == NONE or scored[newcomer].score > scored[holder].score:
        scored[newcomer].recombined = holder if for_nbest else NONE
        return newcomer
    if for_nbest:
        better, worse = holder, scored[holder].recombined
        while worse != NONE and scored[worse].score >= scored[newcomer].score:
            better, worse = worse, scored[worse].recombined
        scored[better].recombined, scored[newcomer].recombined = newcomer, worse
    return holder


@inner
def keep_best(work: Workspace, slots: int, free: int) -> int:
    """Move the hypotheses that go on to `kept`, best first, and give the next free place."""
    size = 0
    for slot in range(slots):
        index = widen(work.slots[slot])
        if index != NONE:
            rank = work.scored[index].score + work.scored[index].future
            if rank > worst_admitted(work.ranking, size):
                size = admit(work.ranking, size, (rank, 0.0, index, 0, 0))
    sort_best_first(work.ranking, size)
    for place in range(size):
        work.kept[free + place] = work.scored[work.ranking[place].origin]
    return free + size


@inner
def keep_recombined(work: Workspace, first: int, free: int) -> int:
    """Put after those just kept the ones recombined into them, and give the next free place."""
    while first < free:
        if work.kept[first].recombined != NONE:
            work.kept[free] = work.scored[work.kept[first].recombined]
            work.kept[first].recombined = free
            free += 1
        first += 1
    return free
