"""Translate the pool on dev recordings, choose from it, and try the choice on held-out ones."""

import logging
import os
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from giati import InputError
from giati.support import Threads, Workers, progress
from qe.config import Config
from qe.estimation.estimator import Estimate, Estimator, Failure, estimate_on
from qe.evaluation.agreement import Agreement, truths_of
from qe.evaluation.scores import Truths
from qe.evaluation.truth import References, bare_words
from qe.perturbations import Filter, Noise, Perturbation, Pitch, Resample, Tempo, Warp
from qe.systems import System
from qe.tuning.search import Example, score, search
from qe.tuning.split import split

log = logging.getLogger(__name__)

# Each family from mild to harsh, since systems break down at very different strengths.
POOL: tuple[Perturbation, ...] = (
    *map(Noise, (30, 20, 15, 10, 5, 0)),
    *map(Warp, (0.8, 0.9, 1.1, 1.25)),
    *map(Tempo, (0.7, 1.3, 1.6)),
    *map(Pitch, (-4, -2, 2, 4)),
    *map(Resample, (4000, 6000)),
    Filter(300, 3000),
    Filter(1000, 2000, stop=True),
)
LEAST_DEV, LEAST_HELD_OUT = 10, 5


@dataclass(frozen=True)
class Tuned:
    """A configuration and how well it did. `held_out` and `default` cover the same recordings."""

    config: Config
    cross_validated: float
    dev: Agreement
    held_out: Agreement
    default: Agreement
    truths: Truths
    failed: int


def tune(
    system: System | Workers[System],
    recordings: Sequence[str],
    truth: References | Truths,
    *,
    pool: Sequence[Perturbation] = POOL,
    held_out: float = 0.3,
    most: int = 6,
    seed: int = 0,
    jobs: int = 1,
) -> Tuned:
    """Recordings without a truth are left out; those that fail are logged and left out."""
    workers = system if isinstance(system, Workers) else Threads(system, jobs)
    groups = _groups(recordings, truth)
    parts = dict(
        zip(groups, split([*groups.values()], [1 - held_out, held_out], seed), strict=True)
    )
    dev, test = ([at for at in parts if parts[at] == part] for part in (0, 1))
    _require_enough(len(dev), len(test))

    def run(config: Config | None, among: list[int], title: str) -> dict[int, Estimate]:
        paths = [recordings[at] for at in among]
        estimator = partial(Estimator, config=config, seed=seed, baseline=False)
        outcomes = estimate_on(workers, paths, estimator)
        done = {}
        for at, outcome in zip(among, progress(outcomes, title, len(paths)), strict=True):
            if isinstance(outcome, Failure):
                log.error("Error: %s", outcome.message)
            else:
                done[at] = outcome
        return done

    pooled = run(Config(tuple(pool)), dev, "Translating the pool")
    _require_enough(len(pooled), len(test))
    truths = _truths(pooled, truth)
    examples = [
        Example(each.translation, [v.translation for v in each.variants], value or 0.0, groups[at])
        for (at, each), value in zip(pooled.items(), truths.values, strict=True)
    ]
    config, cross_validated = search(pool, examples, most, seed)
    tuned = run(config, test, "Trying the choice")
    default = run(None, list(tuned), "Trying the default")
    test_truths = _truths(default, truth)
    return Tuned(
        config,
        cross_validated,
        Agreement.of([score(config, pool, each) for each in examples], truths, seed),
        Agreement.of([tuned[at].score for at in default], test_truths, seed),
        Agreement.of([each.score for each in default.values()], test_truths, seed),
        truths,
        failed=len(groups) - len(pooled) - len(default),
    )


def _groups(recordings: Sequence[str], truth: References | Truths) -> dict[int, Hashable]:
    """A key for each usable recording, to keep repeats together: its reference or its file."""
    if isinstance(truth, Truths):
        pairs = enumerate(zip(recordings, truth.values, strict=True))
        return {at: os.path.realpath(path) for at, (path, value) in pairs if value is not None}
    return {at: tuple(bare_words(line)) for at, line in enumerate(truth) if line}


def _truths(estimates: dict[int, Estimate], truth: References | Truths) -> Truths:
    if isinstance(truth, Truths):
        return replace(truth, values=[truth.values[at] for at in estimates])
    translations = [each.translation for each in estimates.values()]
    return truths_of(translations, [truth[at] for at in estimates])


def _require_enough(dev: int, held_out: int) -> None:
    if dev < LEAST_DEV or held_out < LEAST_HELD_OUT:
        raise InputError(
            f"{dev} usable recordings to tune on and {held_out} to hold out, but tuning needs "
            f"{LEAST_DEV} and {LEAST_HELD_OUT}; those with the same reference stay together"
        )
