import random

import pytest
import sacrebleu

from giati import InputError
from qe.metrics.similarity import METRICS, corpus_similarity, similarity

ORACLES = {
    "bleu": lambda *texts: sacrebleu.sentence_bleu(*texts).score,
    "chrf": lambda *texts: sacrebleu.sentence_chrf(*texts).score,
    "ter": lambda *texts: 100 - min(sacrebleu.sentence_ter(*texts).score, 100),
}


@pytest.mark.parametrize("metric", METRICS)
def test_scores_are_sacrebleus(metric):
    draw = random.Random(0)

    def sentence(fewest):
        return " ".join(draw.choices(["a", "room", "Room", "ñu", "?"], k=draw.randint(fewest, 6)))

    for _ in range(100):
        original = sentence(1)
        variants = [draw.choice([original, sentence(0), sentence(0)]) for _ in range(2)]
        expected = ORACLES[metric](original, variants[:1]), ORACLES[metric](original, variants)
        assert similarity(original, variants[0], metric) == pytest.approx(expected[0])
        assert corpus_similarity(original, variants, metric) == pytest.approx(expected[1])


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("texts", [("", ""), (" ", " "), ("", "a room"), ("a room", "")])
def test_empty_text_agrees_with_nothing(metric, texts):
    assert similarity(*texts, metric) == 0


def test_inverse_ter_stops_at_zero():
    assert similarity("one two three four", "five", "ter") == 0


def test_an_unknown_metric_is_refused_even_for_equal_texts():
    with pytest.raises(InputError, match="comet"):
        similarity("a", "a", "comet")
