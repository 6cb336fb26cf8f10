import itertools
import random

import numpy as np
import pytest

import giati
from giati.training.alignment.hmm import _forward_backward, _transitions
from giati.training.alignment.pharaoh import read_alignments, token_links


def test_forward_backward_agrees_with_summing_every_alignment():
    rng = np.random.default_rng(0)
    emit, null, transitions = rng.random((4, 3)), rng.random(4), _transitions(rng.random(21), 3)
    expected, total = np.zeros_like(emit), 0.0
    for alignment in itertools.product([None, 0, 1, 2], repeat=4):
        weight, at = 1.0, 0
        for word, place in enumerate(alignment):
            weight *= null[word] if place is None else transitions[at, place] * emit[word, place]
            at = at if place is None else place + 1
        total += weight
        for word, place in enumerate(alignment):
            if place is not None:
                expected[word, place] += weight
    assert _forward_backward(emit, null, transitions, np.zeros(21)) == pytest.approx(
        expected / total
    )


def test_reversed_sentences_are_aligned_word_for_word():
    rng = random.Random(0)
    sentences = [rng.sample("abcdefghijkl", 4) for _ in range(80)]
    pairs = [(" ".join(words), " ".join(f"x{word}" for word in words[::-1])) for words in sentences]
    alignments = giati.align([*pairs, ("", "skipped")])
    assert alignments == [[(0, 3), (1, 2), (2, 1), (3, 0)]] * 80 + [[]]


def test_a_users_links_between_words_reach_their_tokens():
    links = token_links([("¿Casa roja?", "Red house?")], [[(0, 1), (1, 0)]], [0])
    assert links.tolist() == [[(2, 0), (1, 1), (3, 2)]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0-0 1:1\n", "line 1: '1:1' is not a link"), ("0-2\n", "outside"), ("\n\n", "2 lines for 1")],
)
def test_bad_alignments_are_refused(tmp_path, text, cause):
    (tmp_path / "links").write_text(text)
    with pytest.raises(giati.InputError, match=cause):
        read_alignments(tmp_path / "links", [("a b", "c d")])
