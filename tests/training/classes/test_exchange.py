import math
import random
from collections import Counter
from itertools import pairwise

import pytest

from giati.base.ragged import Ragged
from giati.training.classes.exchange import exchange_classes


def likelihood(sentences, classes):
    bigrams = [pair for words in sentences for pair in pairwise([0, *words, 0])]
    joint = Counter((classes[a], classes[b]) for a, b in bigrams)
    words, sizes = Counter(b for _, b in bigrams), Counter(classes[b] for _, b in bigrams)
    return sum(
        math.log(joint[classes[a], classes[b]] / sizes[classes[a]] * words[b] / sizes[classes[b]])
        for a, b in bigrams
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_single_move_makes_the_text_likelier(seed):
    rng = random.Random(seed)
    sentences = [rng.choices(range(1, 14), k=rng.randint(0, 7)) for _ in range(40)]
    classes = exchange_classes(Ragged.of(sentences), 16, 4).tolist()
    assert classes[:3] == [0, 1, 2]
    assert set(classes[3:]) <= {3, 4, 5, 6}
    reached = likelihood(sentences, classes)
    for word in range(3, 16):
        for other in range(3, 7):
            moved = [*classes[:word], other, *classes[word + 1 :]]
            assert likelihood(sentences, moved) <= reached + 1e-9
    assert exchange_classes(Ragged.of(sentences), 16, 4).tolist() == classes


def test_parts_of_speech_are_found():
    rng = random.Random(0)
    parts = [range(3, 8), range(8, 13), range(13, 18)]
    sentences = [[rng.choice(part) for part in parts] for _ in range(200)]
    classes = exchange_classes(Ragged.of(sentences), 18, 3)
    assert sorted(tuple({classes[word] for word in part}) for part in parts) == [(3,), (4,), (5,)]


@pytest.mark.parametrize("symbols", [3, 6])
def test_few_words_get_a_class_each(symbols):
    classes = exchange_classes(Ragged.of([range(1, symbols)]), symbols, 100)
    assert classes.dtype == "int32"
    assert sorted(classes) == list(range(symbols))
