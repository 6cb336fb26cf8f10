"""BLEU, chrF and TER: sacrebleu's scores and signatures, from statistics counted faster."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sacrebleu import BLEU, CHRF, TER

from giati import InputError
from qe.metrics.error_rates import tokenised
from qe.metrics.metric import Metric, Segment, Setting
from qe.metrics.ngrams import Texts, shared_ngrams
from qe.metrics.shifts import edits_with_shifts

MAX_TER_WORDS = 1000


def bleu(setting: Setting) -> Metric:
    scorer = BLEU(lowercase=setting.lowercase)
    order = scorer.max_ngram_order

    def statistics(segments: Sequence[Segment]) -> ArrayLike:
        rows = [[words, *others] for words, others in tokenised(segments, setting.lowercase)]
        texts = Texts.of_words(rows)
        length, others = texts.lengths[:, :1], np.sort(texts.lengths[:, 1:])
        closest = others[np.arange(len(rows)), abs(others - length).argmin(axis=1)]
        matches = [
            np.bincount(each.segments, each.matches.max(axis=0), len(rows))
            for each in shared_ngrams(texts, order)
        ]
        return np.column_stack([length, closest, *matches, texts.totals(order)[:, 0]])

    return _metric(scorer, setting, statistics)


def chrf(setting: Setting) -> Metric:
    scorer = CHRF(lowercase=setting.lowercase)
    order = scorer.char_order

    def letters(text: str) -> str:
        return "".join((text.lower() if setting.lowercase else text).split())

    def statistics(segments: Sequence[Segment]) -> ArrayLike:
        rows = [list(map(letters, (each.hypothesis, *each.references))) for each in segments]
        texts = Texts.of_characters(rows)
        matches = [
            [np.bincount(each.segments, found, len(rows)) for found in each.matches]
            for each in shared_ngrams(texts, order)
        ]
        totals = texts.totals(order)
        wanted = totals[:, 1:]
        triples = np.stack([totals[:, :1] * (wanted > 0), wanted, np.transpose(matches)], axis=-1)
        choices = triples.reshape(len(rows), -1, 3 * order)
        if choices.shape[1] == 1:
            return choices[:, 0]
        return [max(each, key=scorer._compute_f_score) for each in choices.tolist()]

    return _metric(scorer, setting, statistics)


def ter(setting: Setting) -> Metric:
    """Always in lower case and split at spaces alone, as sacrebleu's is by default."""

    def row(segment: Segment) -> tuple[int, float]:
        words = segment.hypothesis.lower().split()
        references = [each.lower().split() for each in segment.references]
        if (longest := max(map(len, [words, *references]))) > MAX_TER_WORDS:
            raise InputError(
                f"a line has {longest:,} words, past TER's limit of {MAX_TER_WORDS:,}; "
                "split it into sentences, or leave ter out of --metrics"
            )
        edits = min(edits_with_shifts(words, each) for each in references)
        return edits, sum(map(len, references)) / len(references)

    return _metric(TER(), setting, lambda segments: list(map(row, segments)))


def _metric(
    scorer: Any, setting: Setting, statistics: Callable[[Sequence[Segment]], ArrayLike]
) -> Metric:
    scorer.num_refs = len(setting.references[0])
    return Metric(
        statistics,
        lambda totals: scorer._compute_score_from_stats(totals).score,
        str(scorer.get_signature()),
    )
