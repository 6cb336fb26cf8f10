"""The best paths of a search, one for each different output."""

import heapq
from typing import NamedTuple

import numpy as np

from giati.base.kernel import Array, Record, Records, inner, kernel, widen
from giati.base.numbering import mix
from giati.base.ragged import Ragged, row
from giati.decoding.search.beam import search
from giati.decoding.search.hypothesis import NONE
from giati.decoding.search.ngram_cache import ngram_cache
from giati.decoding.search.reordering import orientation_score
from giati.decoding.search.spans import build_chart
from giati.decoding.search.workspace import Beam
from giati.model.transducer import NOTHING, Transducer

# A path is the edges that it reads, in the order read. The first of each phrase names the arc.
READ = np.dtype([("edge", np.int32), ("arc", np.int32)])


class Paths(NamedTuple):
    """Paths by input, nearly best first. Edges are numbered through all the lattices."""

    reads: Ragged
    inputs: Array
    scores: Array


class Wanted(NamedTuple):
    """Many paths give one output, so the number tried for each input has its own limit."""

    outputs: int
    tries: int
    input_weight: float = 1.0


@kernel
def best_paths(
    transducer: Transducer, lattices: Ragged, zones: Records, beam: Beam, wanted: Wanted
) -> Paths:
    """At least one path for each lattice that has an edge."""
    reads, count = np.empty(len(lattices.values), READ), 0
    offsets, inputs, scores = [0], [0][:0], [0.0][:0]
    cache = ngram_cache(len(lattices.values))
    for index in range(len(lattices.offsets) - 1):
        edges = row(lattices, index)
        if not len(edges):
            continue
        chart = build_chart(transducer, edges, zones, wanted.input_weight)
        kept, best = search(transducer, chart, beam, wanted.outputs > 1, cache)
        for score, trail in _distinct(transducer, kept, chart.spans, best, wanted):
            if count + len(edges) > len(reads):
                reads = _doubled(reads)
            count = _unfold(kept, chart.spans, trail, lattices.offsets[index], reads, count)
            offsets.append(count)
            inputs.append(index)
            scores.append(score)
    return Paths(Ragged(reads[:count], np.array(offsets)), np.array(inputs), np.array(scores))


@kernel
def _doubled(reads: Records) -> Records:
    more = np.empty(2 * len(reads), READ)
    for index in range(len(reads)):
        more[index] = reads[index]
    return more


@kernel
def _distinct(
    transducer: Transducer, kept: Records, spans: Records, best: int, wanted: Wanted
) -> list[tuple[float, list[int]]]:
    """Scores and trails: a trail is a path's hypotheses, from the last to the first.

    Each trail after the first is an earlier one that takes a recombined hypothesis at some depth,
    and from there the best way back.
    """
    trails, found, seen = [[best]], [(0.0, [best])][:0], {np.uint64(0)}
    detours = [(-kept[best].score, 0, 0, best)]
    for _ in range(wanted.tries):
        cost, parent, depth, detour = heapq.heappop(detours)
        trail = trails[parent][:depth] + _way_back(kept, detour)
        for place in range(depth, len(trail)):
            hypothesis = kept[trail[place]]
            if hypothesis.recombined != NONE:
                loss = hypothesis.score - kept[hypothesis.recombined].score
                if place and transducer.distortion_limit:
                    loss += _orientation_loss(
                        transducer, kept, spans, hypothesis, kept[trail[place - 1]]
                    )
                heapq.heappush(
                    detours, (cost + loss, len(trails), place, widen(hypothesis.recombined))
                )
        trails.append(trail)
        digest = _output_digest(transducer, kept, trail)
        if digest not in seen:
            seen.add(digest)
            found.append((-cost, trail))
        if len(found) == wanted.outputs or len(detours) == 0:
            break
    return found


@inner
def _orientation_loss(
    transducer: Transducer, kept: Records, spans: Records, hypothesis: Record, following: Record
) -> float:
    """Recombined hypotheses differ in their last arc, which helps to score the next orientation."""
    span, arc = spans[following.span], following.arc
    own = orientation_score(transducer, hypothesis, span, arc)
    return own - orientation_score(transducer, kept[hypothesis.recombined], span, arc)


@kernel
def _way_back(kept: Records, last: int) -> list[int]:
    trail = [last]
    while kept[trail[-1]].origin:
        trail.append(widen(kept[trail[-1]].origin))
    return trail


@kernel
def _output_digest(transducer: Transducer, kept: Records, trail: list[int]) -> np.uint64:
    digest = np.uint64(1)
    for hypothesis in trail:
        arc = transducer.arcs[kept[hypothesis].arc]
        for place in range(arc.row + arc.rows - 1, arc.row - 1, -1):
            if transducer.rows[place].word != NOTHING:
                digest = mix(digest, transducer.rows[place].word)
    return digest


@kernel
def _unfold(
    kept: Records, spans: Records, trail: list[int], first_edge: int, reads: Records, count: int
) -> int:
    for depth in range(len(trail) - 1, -1, -1):
        hypothesis = kept[trail[depth]]
        span, end = hypothesis.span, count + _length(spans, hypothesis.span)
        for place in range(end - 1, count - 1, -1):
            reads[place].edge, reads[place].arc = first_edge + spans[span].edge, NONE
            span = spans[span].shorter
        reads[count].arc, count = hypothesis.arc, end
    return count


@inner
def _length(spans: Records, span: int) -> int:
    length = 0
    while span >= 0:
        span, length = spans[span].shorter, length + 1
    return length
