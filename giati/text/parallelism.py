"""Noticing that the two sides of a corpus have slipped against each other.

A translation is about as long as its source (Gale and Church, 1993), and has the same numbers and
marks. We look for a long run of lines that a nearby line of the other side fits better than their
own does. Sides that merely fit badly raise no alarm.
"""

import logging
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array

log = logging.getLogger(__name__)

_MAX_SHIFT = 10
_ANCHOR = re.compile(r"\d+|[?!:(%]")
_MARGIN = 0.1  # two costs that are closer than this are a tie
# Log-likelihood ratios of a shifted run, where the other line wins 17 times in 20, against chance.
_WIN, _LOSS = math.log(0.85 / 0.5), math.log(0.15 / 0.5)
_ODDS_AGAINST_CHANCE = 100
_CLEARLY_LOWER = 0.75
_TOLERATED_SHARE = 0.05


class _Side(NamedTuple):
    lengths: Array
    anchors: Array


class _Run(NamedTuple):
    start: int
    end: int
    shift: int


def check_parallel(pairs: Sequence[tuple[str, str]], name: str = "the corpus") -> None:
    """Refuse `pairs` if a twentieth of them are shifted. A shorter run is only logged."""
    if not (runs := _shifted_runs(pairs)):
        return
    start, end, shift = min(runs)
    message = (
        f"{name}: the sides do not seem to match from about line {start + 1} to {end}, where "
        f"a source line fits the target {abs(shift)} {'below' if shift > 0 else 'above'} its own; "
        "look for a missing or an extra line"
    )
    if sum(run.end - run.start for run in runs) >= _TOLERATED_SHARE * len(pairs):
        raise InputError(message)
    log.warning("%s", message)


def _shifted_runs(pairs: Sequence[tuple[str, str]]) -> list[_Run]:
    if len(pairs) <= 2 * _MAX_SHIFT:
        return []
    source, target = (_side([pair[side] for pair in pairs]) for side in (0, 1))
    shifts = [shift for shift in range(-_MAX_SHIFT, _MAX_SHIFT + 1) if shift]
    # A pair that comes again is no new evidence.
    is_new = np.zeros(len(pairs), bool)
    is_new[np.unique([hash(tuple(pair)) for pair in pairs], return_index=True)[1]] = True
    needed = math.log(_ODDS_AGAINST_CHANCE * len(shifts) * len(pairs))
    own, runs = _costs(source, target, 0), []
    for shift in shifts:
        gains = (own - _costs(source, target, shift)) * is_new
        evidence, start, end = _best_run(_WIN * (gains > _MARGIN) + _LOSS * (gains < -_MARGIN))
        if evidence > needed:
            # In a corpus of templates, several shifts fit equally well.
            means = {x: _costs(source, target, x)[start:end].mean() for x in [0, *shifts]}
            if means.pop(shift) < _CLEARLY_LOWER * min(means.values()):
                runs.append(_Run(start, end, shift))
    return runs


def _side(lines: list[str]) -> _Side:
    """Lengths are relative to the side's mean, since some scripts take fewer characters."""
    lengths = np.array([len(line.strip()) + 1 for line in lines], float)
    anchors = [hash(frozenset(_ANCHOR.findall(line))) for line in lines]
    return _Side(lengths / lengths.mean(), np.array(anchors))


def _costs(source: _Side, target: _Side, shift: int) -> Array:
    """How badly each source line fits the target line `shift` below it."""
    lengths, anchors = (np.roll(part, -shift) for part in target)
    difference = np.abs(source.lengths - lengths) / np.sqrt(source.lengths + lengths)
    costs: Array = np.minimum(4 * difference, 3) + (source.anchors != anchors)
    return costs


def _best_run(evidence: Array) -> tuple[float, int, int]:
    """The greatest sum of consecutive values, with its start and its end."""
    sums = np.append(0, np.cumsum(evidence))
    end = int(np.argmax(sums - np.minimum.accumulate(sums)))
    start = end - int(np.argmin(sums[end::-1]))
    return float(sums[end] - sums[start]), start, end
