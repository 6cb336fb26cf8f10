"""The constants of `qe estimate`'s default score, of its word scores and of `use_confidence`."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from statistics import correlation, fmean

import qe
from benchmarks.estimates import estimate_all, our_system, true_scores, word_auc
from benchmarks.harness import Bench
from benchmarks.speech_data import Utterance
from benchmarks.tuning.dev_sets import english_speech
from benchmarks.tuning.search import Globals, Values, report
from qe.estimation import estimator, probes, words

Measure = Callable[[list[qe.Estimate], Sequence[Utterance]], float | None]

SCORE = Globals(
    (probes, "_UNCHANGED", 2.5),
    (probes, "_DIFFERS", 5),
    (probes, "_AFTER_A_CUT", 5),
    (probes, "_DECAY", 0.08),
    (probes, "_LEAST_BYTES_A_SECOND", 1),
    (probes, "_SPEECH_RANGE_DB", 4),
    (probes, "_GRACE_SECONDS", 0.125),
)
WORDS = Globals((words, "_LEAST_SIMILARITY", 7.5))
CONFIDENCE = Globals((estimator, "_BLACK_BOX_WEIGHT", 0.075))


def qe_scores(bench: Bench) -> str:
    """Translations are cached, so only the first trial waits for the recogniser."""
    with ExitStack() as stack:
        dev_sets = [
            (stack.enter_context(our_system(bench, model)), dev)
            for model, dev in english_speech(bench).items()
        ]

        def score(group: Globals, measure: Measure, confident: bool, values: Values) -> float:
            with group.set_to(values):
                return fmean(
                    measure(estimate_all(system, dev, use_confidence=confident), dev) or 0
                    for system, dev in dev_sets
                )

        searches: list[tuple[str, Globals, Measure, bool]] = [
            ("mean dev Pearson", SCORE, _pearson, False),
            ("mean dev word AUC", WORDS, word_auc, False),
            ("mean dev Pearson, `--use-confidence`", CONFIDENCE, _pearson, True),
        ]
        return "\n\n".join(
            report(
                group.constants, partial(score, group, measure, confident), name, bool(bench.sample)
            )
            for name, group, measure, confident in searches
        )


def _pearson(estimates: list[qe.Estimate], utterances: Sequence[Utterance]) -> float:
    return correlation([each.score for each in estimates], true_scores(estimates, utterances))
