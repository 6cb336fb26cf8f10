"""Hypothesis expansion within the distortion limit, ranked by an estimate of the score."""

import numpy as np

from giati.base.kernel import Record, inner
from giati.decoding.search.agenda import admit, worst_admitted
from giati.decoding.search.constraints import may_read, open_zone
from giati.decoding.search.hypothesis import next_hole
from giati.decoding.search.reordering import distortion_score, sum_penalties
from giati.decoding.search.spans import Chart, admits
from giati.decoding.search.workspace import Beam, Workspace
from giati.model.transducer import Transducer

# A cost rather than a ban, since some word may have no translation but an ending.
IMPLAUSIBLE_JOIN = 20.0


@inner
def expand(
    transducer: Transducer, chart: Chart, beam: Beam, work: Workspace, origin: int, done: int
) -> None:
    """Offer each span that the hypothesis may translate next to the agenda that it leads to."""
    hypothesis, size = work.kept[origin], len(chart.future_to_end) - 1
    limit, places = transducer.distortion_limit, chart.penalties.places
    horizon = min(hypothesis.gap + limit + 1, size)
    if limit:
        reach = max(horizon, min(hypothesis.gap + len(work.agendas), size))
        sum_penalties(chart.penalties, hypothesis, reach, work.penalty_sums)
    zone = open_zone(chart.zones, hypothesis, hypothesis.zone)
    left, right = next_hole(hypothesis, hypothesis.gap, size)
    while left < horizon:
        elsewhere = hypothesis.future - _future_cost(chart, left, right)
        for index in range(chart.first[left], chart.first[min(right, horizon)]):
            span = chart.spans[np.uint64(index)]
            # Only a step that leaves nothing behind may pass the horizon.
            if span.end > right or (span.end > horizon and span.start > hypothesis.gap):
                continue
            future = (
                elsewhere
                + chart.future_within[left, span.start - left]
                + _future_cost(chart, span.end, right)
            )
            rank = hypothesis.score + span.estimate + future
            agenda = (done + span.end - span.start) & (len(work.agendas) - 1)
            if limit:
                rank += (
                    work.penalty_sums[places[span.end]]
                    - work.penalty_sums[places[span.start]]
                    - span.own_penalty
                )
                if rank > work.floors[agenda]:
                    rank += distortion_score(transducer, chart.penalties, hypothesis, span)
            if rank > work.floors[agenda] and (
                not limit or may_read(chart.zones, hypothesis, span, zone, horizon)
            ):
                _offer(transducer, beam, work, agenda, (rank, future, origin, index), span)
        left, right = next_hole(hypothesis, right, size)


@inner
def _future_cost(chart: Chart, start: int, end: int) -> float:
    score: float = (
        chart.future_to_end[start]
        if end + 1 == len(chart.future_to_end)
        else chart.future_within[start, end - start]
    )
    return score


@inner
def _offer(
    transducer: Transducer,
    beam: Beam,
    work: Workspace,
    agenda: int,
    extension: tuple[float, float, int, int],
    span: Record,
) -> None:
    """Add the span's arcs to an agenda, for as long as they are good enough."""
    best_rank, future, origin, index = extension
    heap, size = work.agendas[agenda], work.sizes[agenda]
    joins = transducer.joins[work.kept[origin].tail]
    is_implausible = not joins[transducer.arcs[span.first_arc].ending]
    floor = max(work.floors[agenda], best_rank - IMPLAUSIBLE_JOIN * is_implausible - beam.slack)
    for arc in range(span.first_arc, span.last_arc):
        rank = best_rank - transducer.arcs[span.first_arc].estimate + transducer.arcs[arc].estimate
        if rank <= floor:
            break
        rank -= IMPLAUSIBLE_JOIN * (not joins[transducer.arcs[arc].ending])
        if rank > floor and admits(span, transducer.arcs[arc]):
            size = admit(heap, size, (rank, future, origin, index, arc))
            floor = max(floor, worst_admitted(heap, size))
    work.sizes[agenda], work.floors[agenda] = size, floor
