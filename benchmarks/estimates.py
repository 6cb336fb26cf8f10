"""Estimating the quality of utterances' translations, and the truth to hold that against."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import qe
from benchmarks.harness import Bench
from benchmarks.speech_data import Utterance
from benchmarks.speech_sets import ENGLISH_MODEL
from qe.evaluation.statistics import area_under_roc
from qe.evaluation.truth import sentence_chrf, wrong_words
from qe.systems import System
from qe.systems.cache import CachedSystem

JOBS = 2


@contextmanager
def our_system(bench: Bench, model: Path) -> Iterator[System]:
    with (
        qe.GiatiSystem(model, ENGLISH_MODEL) as system,
        closing(CachedSystem(system, bench.work / "translations", system.identity)) as cached,
    ):
        yield cached


def estimate_all(
    system: System,
    utterances: Sequence[Utterance],
    config: qe.Config | None = None,
    jobs: int = JOBS,
    **options: Any,
) -> list[qe.Estimate]:
    estimator = qe.Estimator(system, config, **options)
    outcomes = list(estimator.estimate_files([each.audio for each in utterances], jobs))
    if failures := [each.message for each in outcomes if isinstance(each, qe.Failure)]:
        raise RuntimeError(failures[0])
    return [each for each in outcomes if isinstance(each, qe.Estimate)]


def true_scores(estimates: list[qe.Estimate], utterances: Sequence[Utterance]) -> list[float]:
    pairs = zip(estimates, utterances, strict=True)
    return [sentence_chrf(each.translation, spoken.reference) for each, spoken in pairs]


def word_auc(estimates: list[qe.Estimate], utterances: Sequence[Utterance]) -> float | None:
    pairs = zip(estimates, utterances, strict=True)
    wrong = [w for each, u in pairs for w in wrong_words([w.word for w in each.words], u.reference)]
    return area_under_roc([word.score for each in estimates for word in each.words], wrong)
