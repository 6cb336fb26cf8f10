import random
from dataclasses import replace

import numpy as np
import pytest
from sacrebleu import BLEU
from scipy.optimize import approx_fprime

import giati
from giati.base.ragged import Ragged, offsets_of
from giati.model.assembly import weigh
from giati.text.tokens import GLUE, tokenise
from giati.training.tuning.bleu import count_matches, pieces, spell
from giati.training.tuning.dev_set import DevSet
from giati.training.tuning.objective import Candidates, expected_log_bleu
from giati.training.tuning.tuner import tune
from tests.toy import HOTEL, random_pairs


def spelt(tokens):
    return spell(Ragged(pieces(tokens), offsets_of([len(tokens)])))


def test_counts_are_sacrebleus():
    rng, oracle = random.Random(0), BLEU(lowercase=True, effective_order=True)
    words = ["a", "a", "A", "b", "b", "b,", "(a)", "a-b", "a's", "3.5", "b?"]
    for _ in range(200):
        ours, theirs = (" ".join(rng.choices(words, k=rng.randint(1, 12))) for _ in range(2))
        counts = count_matches(spelt(tokenise(ours)), np.zeros(1, int), spelt(tokenise(theirs)))
        expected = oracle.sentence_score(ours, [theirs])
        assert counts[0].tolist() == expected.counts + expected.totals


def test_a_stem_and_its_ending_count_as_their_word():
    assert spelt(["la", "etxe", GLUE + "tik"]).tolist() == spelt(["la", "etxetik"]).tolist()


@pytest.mark.parametrize("reference_length", [30, 50, 80])
def test_the_gradient_agrees_with_finite_differences(reference_length):
    rng = np.random.default_rng(0)
    counts = np.hstack([rng.integers(0, 8, (30, 4)), rng.integers(8, 13, (30, 4))])
    features, weights = rng.normal(size=(30, 5)).astype(np.float32), rng.normal(size=5)
    candidates = Candidates(features, counts.astype(np.float32), offsets_of([6] * 5))

    def objective(weights):
        return expected_log_bleu(candidates, reference_length, weights)

    slopes = [approx_fprime(weights, lambda w: objective(w)[0], step) for step in (0.01, -0.01)]
    assert objective(weights)[1] == pytest.approx(np.mean(slopes, axis=0), abs=5e-4)


def test_tuning_mends_a_spoilt_weight():
    model = giati.train(random_pairs(0, 300), giati.Settings(tune=False))
    sources, references = zip(*random_pairs(2, 300), strict=True)

    def bleu(weights):
        weighed = replace(model, transducer=weigh(model.transducer, weights))
        texts = [each.text for each in giati.Translator(weighed).translate_all(sources)]
        return BLEU().corpus_score(texts, [references]).score

    spoilt = model.transducer.weights.copy()
    spoilt[model.feature_names.index("words")] = 8
    dev = DevSet.of(random_pairs(1, 1000), model)
    assert bleu(tune(weigh(model.transducer, spoilt), dev)) > bleu(spoilt) + 3


def test_weights_are_tuned_on_dev_or_on_held_out_pairs_unless_declined():
    def weights(settings=None, **options):
        return tuple(giati.train(random_pairs(0, 200), settings, **options).transducer.weights)

    assert len({weights(giati.Settings(tune=False)), weights(), weights(dev=random_pairs(1))}) == 3


def test_a_dev_set_of_nothing_is_refused():
    with pytest.raises(giati.InputError, match="no pair to tune on"):
        giati.train(HOTEL, dev=[("", "a")])
