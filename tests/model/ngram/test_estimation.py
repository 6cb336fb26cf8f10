import math
from collections import Counter

import kenlm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from giati.base.kernel import kernel
from giati.base.ragged import Ragged
from giati.model.ngram.arpa import arpa_lines
from giati.model.ngram.automaton import Ngrams, score_sentences, step
from giati.model.ngram.estimation import discounts, estimate
from tests.toy import quick

SYMBOLS = 7
NAMES = ["</s>", "<unk>", *"abcde"]
corpora = st.lists(st.lists(st.integers(1, SYMBOLS - 2), max_size=8), min_size=1, max_size=30)
orders = st.integers(1, 5)


@kernel
def total_probability(ngrams, state):
    return sum([math.exp(step(ngrams, state, label)[0]) for label in range(SYMBOLS)])


@quick
@given(corpora, orders, st.sampled_from([1, 50]))
def test_each_states_probabilities_sum_to_one(corpus, order, repeats):
    model = estimate(Ragged.of(corpus * repeats), SYMBOLS, order)
    for state in model.states_of(0):
        assert total_probability(model, state) == pytest.approx(1, abs=1e-5)


@quick
@given(corpora, orders, corpora)
def test_kenlm_scores_our_arpa_as_we_do(tmp_path_factory, corpus, order, sentences):
    other = estimate(Ragged.of([[1, 2]]), 3, 2)
    models = Ngrams.join([other, estimate(Ragged.of(corpus), SYMBOLS, order)])
    path = tmp_path_factory.mktemp("arpa") / "model.arpa"
    path.write_text("\n".join(arpa_lines(models, 1, NAMES)) + "\n")
    oracle, sentences = kenlm.Model(str(path)), [*sentences, *corpus, [SYMBOLS - 1]]
    expected = [oracle.score(" ".join(NAMES[word] for word in words)) for words in sentences]
    ours = score_sentences(models, 1, Ragged.of(sentences)) / math.log(10)
    assert ours == pytest.approx(expected, abs=1e-4)


def test_probabilities_follow_the_textbook_recursion():
    rng = np.random.default_rng(0)
    size, order = 300, 3
    corpus = [(rng.zipf(1.4, rng.integers(1, 9)) % (size - 1) + 1).tolist() for _ in range(500)]
    padded = [("<s>", *words, 0) for words in corpus]
    raw = Counter(s[i : i + n] for s in padded for n in (1, 2, 3) for i in range(len(s) - n + 1))
    del raw[("<s>",)]
    counts = Counter({gram: n for gram, n in raw.items() if len(gram) == order or gram[0] == "<s>"})
    counts.update(gram[1:] for gram in raw if len(gram) > 1)

    def discount(gram):
        n = Counter(count for other, count in counts.items() if len(other) == len(gram))
        k = min(counts[gram], 3)
        return k and k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k]

    def probability(gram):
        if not gram:
            return 1 / size
        siblings = [other for other in counts if other[:-1] == gram[:-1]]
        if not siblings:
            return probability(gram[1:])
        kept = counts[gram] - discount(gram) + sum(map(discount, siblings)) * probability(gram[1:])
        return kept / sum(counts[other] for other in siblings)

    sentence = ("<s>", 2, 3, 2, 17, 0)
    expected = sum(math.log(probability(sentence[max(0, i - 2) : i + 1])) for i in range(1, 6))
    model = estimate(Ragged.of(corpus), size, order)
    assert score_sentences(model, 0, Ragged.of([sentence[1:-1]])) == pytest.approx([expected])


def test_a_repetitive_corpus_gets_usable_discounts():
    assert discounts(np.array([40, 40, 80])).tolist() == [0, 0.5, 1, 1.5]
