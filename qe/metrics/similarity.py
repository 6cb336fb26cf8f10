"""How alike translations are, from 0 to 100."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from giati import InputError

if TYPE_CHECKING:
    from sacrebleu.metrics.base import Metric

METRICS = ("bleu", "chrf", "ter")


def similarity(original: str, perturbed: str, metric: str = "chrf") -> float:
    """Sentence BLEU, chrF or inverse TER, with the original as hypothesis.

    Empty text agrees with nothing.
    """
    return corpus_similarity(original, (perturbed,), metric)


def corpus_similarity(original: str, variants: Sequence[str], metric: str = "chrf") -> float:
    """One sentence score with every variant as a reference, so one unchanged variant gives 100."""
    check_metric(metric)
    if not original.strip():
        return 0.0
    if original in variants:
        return 100.0
    return _sentence_score(original, tuple(variants), metric)


def check_metric(metric: str) -> None:
    if metric not in METRICS:
        raise InputError(f"unknown metric {metric!r}; the metrics are {', '.join(METRICS)}")


@lru_cache(maxsize=1 << 14)  # a system's variants repeat, and tuning scores them again and again
def _sentence_score(hypothesis: str, references: tuple[str, ...], metric: str) -> float:
    score = min(float(_scorer(metric).sentence_score(hypothesis, references).score), 100.0)
    return 100 - score if metric == "ter" else score


@cache
def _scorer(metric: str) -> Metric:
    from sacrebleu.metrics.bleu import BLEU
    from sacrebleu.metrics.chrf import CHRF
    from sacrebleu.metrics.ter import TER

    if metric == "bleu":
        return BLEU(effective_order=True)
    return CHRF() if metric == "chrf" else TER()
