import numpy as np
import pytest
import sacrebleu
from scipy import stats

from qe.evaluation.statistics import RESAMPLES, area_under_roc, evaluate, quality_kept
from qe.evaluation.truth import sentence_chrf, wrong_words

ORACLES = {
    "pearson": lambda x, y: stats.pearsonr(x, y, axis=-1).statistic,
    "spearman": lambda x, y: ORACLES["pearson"](*stats.rankdata([x, y], axis=-1)),
    "mae": lambda x, y: np.abs(x - y).mean(-1),
    "rmse": lambda x, y: np.sqrt(np.square(x - y).mean(-1)),
}


@pytest.mark.parametrize("size", [30, 600])
def test_measures_and_intervals_are_scipys(size):
    random = np.random.default_rng(size)
    x = random.integers(11, size=size) * 10.0  # many ties
    y = np.round(x / 2 + random.normal(20, 20, size))
    found = evaluate(x, y, seed=3)
    assert found["spearman"].value == pytest.approx(stats.spearmanr(x, y).statistic)
    for name, oracle in ORACLES.items():
        expected = stats.bootstrap(
            (x, y),
            lambda x, y, axis, oracle=oracle: oracle(x, y),
            paired=True,
            n_resamples=RESAMPLES,
            method="percentile",
            rng=np.random.default_rng(3),
        ).confidence_interval
        slack = (expected.high - expected.low) / 10
        assert found[name].value == pytest.approx(oracle(x, y))
        assert found[name][1:] == pytest.approx(tuple(expected), abs=slack)


@pytest.mark.filterwarnings("error")
def test_what_is_undefined_is_none():
    constant = evaluate([0.1] * 3, [0.1, 1.1, 2.1])
    assert (constant["pearson"], constant["spearman"]) == (None, None)
    assert constant["mae"].value == pytest.approx(1)
    assert set(evaluate([], []).values()) == {None}
    assert evaluate([1, 2], [3, 5])["pearson"] == pytest.approx((1, 1, 1))
    assert area_under_roc([1, 2], [False, False]) is area_under_roc([], []) is None


def test_area_under_roc_counts_pairs():
    random = np.random.default_rng(0)
    scores, wrong = random.integers(5, size=40), random.random(40) < 0.3
    wins = [(w < r) + (w == r) / 2 for w in scores[wrong] for r in scores[~wrong]]
    assert area_under_roc(scores, wrong) == pytest.approx(np.mean(wins))


def test_tied_scores_keep_their_mean_quality():
    shares, quality = quality_kept([10, 50, 90, 50], [0, 20, 100, 60])
    assert (list(shares), list(quality)) == ([0.25, 0.5, 0.75, 1], [100, 70, 60, 45])


def test_chrf_ignores_case_and_how_accents_are_stored():
    expected = sacrebleu.sentence_chrf("buenos días", ["muy buenos días"]).score
    assert sentence_chrf("Buenos días", "MUY buenos di\u0301as") == expected


def test_wrong_words_count_repeats_and_ignore_case_and_marks():
    words = ["¿La", "la", "llave,", "check-in", "mesa", "?"]
    assert wrong_words(words, "La llave del check in.") == [False, True, False, False, True, False]
