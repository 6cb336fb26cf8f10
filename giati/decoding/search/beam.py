"""Stack decoding: hypotheses compete with those that have translated as much of the input.

Extensions are ranked by a cheap estimate, and only the best few meet the n-gram models and go on.
"""

import numpy as np

from giati.base.kernel import Record, Records, inner, kernel, widen
from giati.decoding.search.expansion import expand
from giati.decoding.search.hypothesis import NONE, cover
from giati.decoding.search.ngram_cache import follow_cached
from giati.decoding.search.recombination import keep_best, keep_recombined, recombine
from giati.decoding.search.reordering import orientation_score
from giati.decoding.search.spans import Chart
from giati.decoding.search.workspace import Beam, Workspace, workspace
from giati.model.ngram.automaton import start_state, step
from giati.model.transducer import APART_TAIL, GLUES_COPY, NAME_TAIL, NO_TAIL, Transducer
from giati.text.vocabulary import BOUNDARY


@kernel
def search(
    transducer: Transducer, chart: Chart, beam: Beam, for_nbest: bool, cache: Records
) -> tuple[Records, int]:
    """All hypotheses, and the place of the best complete one. `for_nbest` keeps recombined ones."""
    work = workspace(chart, beam, for_nbest, cache)
    return work.kept, _run(transducer, chart, beam, for_nbest, work)


@inner
def _run(transducer: Transducer, chart: Chart, beam: Beam, for_nbest: bool, work: Workspace) -> int:
    _begin(transducer, chart, work.kept[0])
    first, last, free = 0, 1, 1
    for done in range(len(chart.future_to_end) - 1):
        for origin in range(first, last):
            expand(transducer, chart, beam, work, origin, done)
        agenda = (done + 1) % len(work.agendas)
        count, floor = _score_agenda(transducer, chart, beam, work, agenda)
        first, last = free, keep_best(work, recombine(work, count, floor, for_nbest), free)
        free = keep_recombined(work, first, last)
    return first


@inner
def _begin(transducer: Transducer, chart: Chart, empty: Record) -> None:
    empty.score, empty.future = 0, chart.future_to_end[0]
    empty.covered = empty.gap = empty.end = empty.zone = 0
    empty.tail = NO_TAIL
    empty.origin = empty.recombined = empty.arc = NONE
    for model in range(len(empty.states)):
        in_use = model < len(transducer.ngrams.roots)
        empty.states[model] = start_state(transducer.ngrams, model) if in_use else 0


@inner
def _score_agenda(
    transducer: Transducer, chart: Chart, beam: Beam, work: Workspace, agenda: int
) -> tuple[int, float]:
    """Turn candidates into hypotheses in `scored`. Their number, and the rank needed to go on."""
    count, floor = 0, -np.inf
    for index in range(work.sizes[agenda]):
        candidate, longer = work.agendas[agenda, index], work.scored[count]
        if candidate.rank >= work.floors[agenda]:
            _extend(transducer, chart, work, candidate, longer)
            floor = max(floor, longer.score + longer.future - beam.margin)
            count += longer.score + longer.future >= floor
    work.sizes[agenda], work.floors[agenda] = 0, -np.inf
    return count, floor


@inner
def _extend(
    transducer: Transducer, chart: Chart, work: Workspace, candidate: Record, longer: Record
) -> None:
    origin = work.kept[candidate.origin]
    span, arc = chart.spans[candidate.span], transducer.arcs[candidate.arc]
    longer.origin, longer.span, longer.arc = candidate.origin, candidate.span, candidate.arc
    longer.future, longer.recombined = candidate.future, NONE
    longer.zone, longer.tail = span.zone, _tail(origin, span, arc)
    cover(longer, origin, span.start, span.end)
    complete = longer.gap + 1 == len(chart.future_to_end)
    score = candidate.rank - candidate.future - arc.estimate + arc.score
    if transducer.distortion_limit:
        score += orientation_score(transducer, origin, span, candidate.arc)
    longer.states[:] = 0
    for model in range(len(transducer.ngrams.roots)):
        own, state = follow_cached(
            transducer, work.cache, model, origin.states[model], candidate.arc
        )
        if complete:
            own += step(transducer.ngrams, state, BOUNDARY)[0]
        else:
            longer.states[model] = state
        score += transducer.weights[model] * own
    longer.score = score
    if complete:
        longer.end = longer.tail = 0


@inner
def _tail(origin: Record, span: Record, arc: Record) -> int:
    if arc.tail == NAME_TAIL and span.forbidden & GLUES_COPY:
        return APART_TAIL
    return widen(origin.tail) if arc.tail == NO_TAIL else widen(arc.tail)
