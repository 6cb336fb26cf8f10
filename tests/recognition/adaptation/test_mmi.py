from itertools import product

import numpy as np
import pytest

from giati.recognition.acoustics.alphabet import Alphabet
from giati.recognition.adaptation.batches import CHUNK_FRAMES, lay_out, pack
from giati.recognition.adaptation.mmi import forward_backward, mmi_loss
from giati.recognition.adaptation.supervision import Supervision

SENTENCES = [["ab", "a"], ["ba"], ["b", "ab"]]
ALPHABET = Alphabet(["a", "b"])
LEXICON = ALPHABET.pronounce(["a", "b", "ab", "ba"])
SUPERVISION = Supervision(ALPHABET.phones, ALPHABET.pdfs, LEXICON, SENTENCES)


def scores(frames, seed=0):
    return np.random.default_rng(seed).normal(size=(frames, ALPHABET.pdfs.max() + 1))


def by_brute_force(graph, likelihoods, state=0):
    if not len(likelihoods):
        return graph.finals[state]
    total = 0
    for arc, length in product(graph.arcs.tolist(), range(1, len(likelihoods) + 1)):
        source, target, entering, looping, probability = arc
        if source == state:
            own = probability * likelihoods[0, entering] * likelihoods[1:length, looping].prod()
            total += own * by_brute_force(graph, likelihoods[length:], target)
    return total


@pytest.mark.parametrize("graph", [SUPERVISION.denominator, SUPERVISION.numerator(["ab", "a"])])
def test_the_forward_pass_sums_all_paths(graph):
    likelihoods = np.exp(scores(5))
    total, posteriors = forward_backward(graph, likelihoods)
    assert np.exp(total) == pytest.approx(by_brute_force(graph, likelihoods))
    assert posteriors.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("words", SENTENCES)
def test_the_gradient_agrees_with_finite_differences(words):
    graphs, direction = (SUPERVISION.numerator(words), SUPERVISION.denominator), scores(9, 1)
    loss, gradient = mmi_loss(scores(9), *graphs)
    nudged, _ = mmi_loss(scores(9) + 1e-6 * direction, *graphs)
    assert loss > 0
    assert (nudged - loss) / 1e-6 == pytest.approx((gradient * direction).sum(), abs=1e-3)


def test_too_few_frames_teach_nothing():
    loss, gradient = mmi_loss(
        scores(2), SUPERVISION.numerator(["ab", "a"]), SUPERVISION.denominator
    )
    assert loss == np.inf and not gradient.any()


def test_each_utterance_is_packed_once_and_finds_its_outputs():
    lengths = [*np.random.default_rng(0).integers(20, 700, 300).tolist(), 4000]
    batches = list(pack(lengths, 40))
    assert sorted(place for batch in batches for place in batch) == list(range(len(lengths)))
    used = 0
    for batch in batches:
        utterances = [np.arange(lengths[place])[:, None] + 1e4 * place for place in batch]
        chunks, outputs = lay_out(utterances, 26, 14)
        centres = np.concatenate([chunk[26:-14:3] for chunk in chunks])
        assert all(
            (centres[rows] == own[::3]).all() for rows, own in zip(outputs, utterances, strict=True)
        )
        used += len(chunks) * CHUNK_FRAMES
    assert sum(lengths) + 40 * len(lengths) > 0.95 * used
