import math
import random
from itertools import permutations, product

import numpy as np
import pytest

import giati
from giati.base.ragged import Ragged, offsets_of
from giati.decoding.search.constraints import NO_ZONES
from giati.decoding.search.features import path_features
from giati.decoding.search.hypothesis import NONE
from giati.decoding.search.paths import READ, Paths, Wanted, best_paths
from giati.decoding.search.workspace import Beam
from giati.decoding.sources import WORD_BONUS, Reader
from giati.model.assembly import weigh
from giati.text.lattices.lattice import Edge
from tests.toy import SETTINGS, random_pairs

UNPRUNED = Beam(5000, 5000, math.inf, math.inf)
WEIGHT = 2.0


@pytest.fixture(scope="module", params=SETTINGS)
def translator(request):
    model = giati.train(random_pairs(0), SETTINGS[request.param])
    translator = giati.Translator(model, input_weight=WEIGHT)
    translator.beam = UNPRUNED
    return translator


def segmentations(inputs, words, start=0):
    """Each way to read the words from `start` on, as a list of phrases, each a list of reads."""
    if start == len(words):
        yield []
    for arc, phrase in enumerate(inputs):
        end = start + len(phrase)
        if words[start:end] == phrase:
            reads = [(start, arc), *((edge, NONE) for edge in range(start + 1, end))]
            yield from ([reads, *rest] for rest in segmentations(inputs, words, end))


@pytest.mark.parametrize("kind", ["full word", "full category", "full phrase"])
def test_the_search_finds_the_best_of_all_segmentations_and_orders(kind):
    model = giati.train(random_pairs(1), SETTINGS[kind])
    # Hypotheses merge whatever their last arc, so only without its turns is the search exact.
    counted = [not name.startswith("exit") for name in model.feature_names]
    transducer = weigh(model.transducer, model.transducer.weights * counted)
    for letters in random.Random(0).sample(list(product("abcde", repeat=3)), 10):
        lattices = Reader(model).read([" ".join(letters)]).lattices
        reads = [
            read
            for phrases in segmentations(transducer.inputs(), lattices.values["word"].tolist())
            for order in permutations(phrases)
            for phrase in order
            for read in phrase
        ]
        count = len(reads) // len(letters)
        rows = Ragged(np.array(reads, READ), offsets_of([len(letters)] * count))
        paths = Paths(rows, np.zeros(count, np.int64), np.zeros(count))
        scores = path_features(transducer, lattices, paths) @ transducer.weights
        found = best_paths(transducer, lattices, NO_ZONES, UNPRUNED, Wanted(1, 1))
        assert found.scores == pytest.approx([scores.max()], abs=1e-3)


def random_lattice(rng):
    """With words of several tokens, and unknown ones."""
    words = [*"abcde", "a,b", "Ane", "7"]
    spans = [(0, 1), (0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (2, 3), (3, 4), (2, 4)]
    edges = [Edge(*span, rng.choice(words), -2 * rng.random()) for span in spans]
    return giati.Lattice.of(edges, 0, {4: 0.0})


def sentences(lattice, node=0):
    leaving = [edge for edge in lattice.edges if edge.start == node]
    for edge in leaving:
        for text, score in sentences(lattice, edge.end):
            yield f"{edge.word} {text}".strip(), edge.score + score
    if not leaving:
        yield "", 0.0


@pytest.mark.parametrize("seed", range(4))
def test_a_list_and_a_lattice_give_the_best_of_their_sentences(translator, seed):
    lattice = random_lattice(random.Random(seed))
    scored = tuple(sentences(lattice))
    inputs = [(text, WEIGHT * (score + WORD_BONUS * len(text.split()))) for text, score in scored]
    best = max(translator.translate(text).score + score for text, score in inputs)
    assert translator.translate(giati.Hypotheses(scored)).score == pytest.approx(best, abs=1e-3)

    found = translator.translate(lattice, explain=True)
    paths = [score for text, score in inputs if text == found.source]
    assert found.features["input"] == pytest.approx(max(paths), abs=1e-3)
    # A full model takes its advice on order from the recogniser's best path alone.
    if translator.model.settings.plain:
        assert found.score == pytest.approx(best, abs=1e-3)


def test_a_lattice_of_one_path_is_its_sentence(translator):
    words = ["b", "a,c", "Ane", "d"]
    chain = giati.Lattice(
        tuple(Edge(at, at + 1, word, -WORD_BONUS) for at, word in enumerate(words))
    )
    assert translator.nbest(chain, 3) == translator.nbest(" ".join(words), 3)


def test_silence_is_chosen_only_by_the_recogniser(translator):
    silent = [giati.Lattice(()), giati.Hypotheses(()), giati.Hypotheses((("", -1), ("a", -2)))]
    spoken = giati.Hypotheses((("a", -1.0), ("", -1.1)))
    found = translator.translate_all([*silent, spoken])
    assert [each.source for each in found] == ["", "", "", "a"]


@pytest.mark.parametrize("source", ["b b b a", "b c d a", "b c a d e f"])
def test_hypotheses_that_have_read_different_words_never_merge(source):
    translator = giati.Translator(giati.train([("a", "z")]))  # whose n-gram states are all alike
    for each in translator.nbest(source, 20):
        assert sorted(each.text.split()) == sorted(source.replace("a", "z").split())
