"""Comparing systems with no references, by the scores of `qe estimate`."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from giati import InputError
from qe.comparison.bootstrap import Measured, bootstrap, check_size
from qe.comparison.result import Comparison


def compare_estimates(
    systems: Mapping[str, Mapping[str, float | None]], *, samples: int = 1000, seed: int = 0
) -> Comparison:
    """Each system has a score for each recording, or None where it failed.

    A failure scores 0, or a system would gain by failing on what is hard. A recording on which
    all fail says nothing of them, and is left out.
    """
    check_size(len(systems), samples)
    recordings = sorted({audio for scores in systems.values() for audio in scores})
    for name, scores in systems.items():
        if missing := [audio for audio in recordings if audio not in scores]:
            raise InputError(
                f"{name} has no row for {missing[0]} ({len(missing)} of {len(recordings)} "
                "recordings are missing); run every system on the same paths"
            )
    kept = [a for a in recordings if any(scores[a] is not None for scores in systems.values())]
    if not kept:
        raise InputError("no recording has a score")
    outputs = {name: [scores[audio] for audio in kept] for name, scores in systems.items()}
    table = np.array([[score or 0.0 for score in scores] for scores in outputs.values()])
    mean = Measured(table.T[..., None], lambda totals: totals[0] / len(kept), "mean|failed:0")
    return replace(
        bootstrap(outputs, {"qe": mean}, samples, seed),
        failed={name: scores.count(None) for name, scores in outputs.items() if None in scores},
        left_out=len(recordings) - len(kept),
    )
