import math
import random
from collections import Counter, defaultdict
from itertools import product

import numpy as np
import pytest

import giati
from giati.base.ragged import Ragged
from giati.model.model import Model
from giati.model.ngram.automaton import score_sentences
from giati.model.recaser import no_weights
from giati.model.transducer import FEATURE_UNIT
from giati.text.bitext import Bitext
from giati.text.vocabulary import NAME, NUMBER, SourceVocabulary, TargetVocabulary
from giati.training.alignment.aligner import align_tokens
from giati.training.classes.methods import word_classes
from giati.training.estimation.categories import Classes
from giati.training.estimation.copies import categorise_copies
from giati.training.estimation.monotone import segment_tokens
from giati.training.estimation.plain import infer_plain
from giati.training.estimation.source_tokens import source_corpus
from giati.training.segments.frequent import frequent_starts
from tests.toy import HOTEL, random_pairs


def frequent(text):
    return frequent_starts(text, 3, 2)


def whole(text):
    return text.positions == 0


KINDS = {
    "word": {},
    "category": {"interpolation": 0},
    "interpolated": {"interpolation": 0.3},
    "phrase": {"cut": frequent},
    "sentence": {"cut": whole},
    "phrase categories": {"cut": frequent, "interpolation": 0},
}
every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


def aligned(pairs):
    bitext = Bitext.of(pairs)
    return categorise_copies(bitext, align_tokens(bitext))


def infer(pairs, cut=None, interpolation=None):
    bitext, links, copied = aligned(pairs)
    options = {"starts": cut(bitext.source)} if cut else {}
    if interpolation is not None:
        source = word_classes(bitext.source_words, bitext.source, count=2)
        target = word_classes(bitext.target_words, bitext.target, count=3)
        options |= {"classes": Classes(source, target), "interpolation": interpolation}
    return Model(
        giati.Settings(kind="word", plain=True),
        SourceVocabulary(bitext.source_words, copied),
        TargetVocabulary(bitext.target_words, bitext.casing),
        *infer_plain(bitext, links, 3, **options),
        source_corpus(bitext, links, plain=True),
        no_weights(),
    )


def chance(ngrams, state, symbol):
    for label, _, score in ngrams.arcs_of(state).tolist():
        if label == symbol:
            return math.exp(score)
    _, shorter, backoff = ngrams.states[state].tolist()
    return math.exp(backoff) * chance(ngrams, shorter, symbol)


@every_kind
def test_the_arcs_of_every_state_sum_to_one(kind):
    model = infer(random_pairs(0, 15), **kind)
    transducer = model.transducer
    symbols = transducer.rows["symbols"][transducer.arcs["row"]]
    for index, name in enumerate(model.feature_names[: len(transducer.ngrams.roots)]):
        shares = np.exp(transducer.features[:, 0] * FEATURE_UNIT) if name == "category" else 1
        for state in transducer.ngrams.states_of(index):
            chances = np.array([chance(transducer.ngrams, state, s) for s in symbols[:, index]])
            assert (chances * shares).sum() == pytest.approx(1, abs=FEATURE_UNIT)


def paths(inputs, words):
    if not words:
        yield []
    for arc, phrase in enumerate(inputs):
        if words[: len(phrase)] == phrase:
            yield from ([arc, *rest] for rest in paths(inputs, words[len(phrase) :]))


@every_kind
def test_the_search_agrees_with_brute_force(kind):
    model = infer(random_pairs(1), **kind)
    transducer, translator = model.transducer, giati.Translator(model)
    translator.beam = type(translator.beam)(5000, 5000, math.inf, math.inf)
    symbols = transducer.rows["symbols"][transducer.arcs["row"]]
    inputs, outputs = transducer.inputs(), transducer.outputs()
    mix = kind.get("interpolation", 1)
    for letters in random.Random(0).sample(list(product("abcde", repeat=3)), 12):
        text = " ".join(letters)
        found = Ragged.of(
            list(paths(inputs, [t.symbol for t in map(model.source.look_up, letters)]))
        )
        scores = np.zeros(found.size)
        for index, name in enumerate(model.feature_names):
            if name == "membership":
                own = np.bincount(
                    found.row_ids, transducer.features[found.values, 0] * FEATURE_UNIT
                )
            else:
                own = score_sentences(
                    transducer.ngrams, index, found.holding(symbols[found.values, index])
                )
            scores += own * (mix if name == "joint" else 1 - mix)
        best = defaultdict(lambda: -math.inf)
        for path, score in zip(found.tolist(), scores, strict=True):
            output = " ".join(model.target.words[word] for arc in path for word in outputs[arc])
            best[output] = max(best[output], score)
        ours = translator.translate(text)
        assert ours.score == pytest.approx(scores.max(), abs=1e-3)
        assert ours.score == pytest.approx(best[ours.text], abs=1e-3)


def test_membership_is_a_tokens_share_of_its_category():
    bitext, links, _ = aligned([("a", "x")] * 3 + [("b", "y")])
    together = np.array([0, 1, 2, 3, 3])
    transducer, _ = infer_plain(bitext, links, 2, classes=Classes(together, together))
    shares = np.exp(transducer.features[:, 0] * FEATURE_UNIT)
    assert shares == pytest.approx([1, 1, 1, 0.75, 0.25], abs=FEATURE_UNIT)


@pytest.mark.parametrize("seed", range(4))
def test_any_segments_spell_the_corpus(seed):
    bitext, links, _ = aligned(random_pairs(seed))
    starts = (
        whole(bitext.source)
        | (np.random.default_rng(seed).random(links.size * 5) < 0.5)[: len(bitext.source.values)]
    )
    tokens, _ = segment_tokens(bitext, links, starts)
    assert tokens.source.values.tolist() == bitext.source.values.tolist()
    assert tokens.target.values.tolist() == bitext.target.values.tolist()
    firsts = bitext.source.where(starts).offsets
    assert tokens.target.offsets[firsts].tolist() == bitext.target.offsets.tolist()


@every_kind
def test_any_input_is_translated_with_its_names_and_numbers(kind):
    model = infer(HOTEL, **kind)
    for inputs, outputs in zip(model.transducer.inputs(), model.transducer.outputs(), strict=True):
        assert all(inputs.count(copy) == outputs.count(copy) for copy in (NAME, NUMBER))
    rng, copies = random.Random(0), ["Ane", "Zuriñe", "7", "41"]
    words = [word for source, _ in HOTEL for word in source.split()] + copies * 4
    translator = giati.Translator(model)
    for _ in range(100):
        text = rng.choices(words, k=rng.randint(1, 8))
        translation = translator.translate(" ".join(text))
        assert -math.inf < translation.score < 0
        written = Counter(word.strip(".,?") for word in translation.text.split())
        assert [written[copy] for copy in copies] == [text.count(copy) for copy in copies]


def test_a_phrase_orders_its_copies_as_the_corpus_mostly_does():
    pairs = [("página 1 de 2", "1 orritik 2")]
    pairs += [(f"página {n} de {n + 9}", f"{n + 9} orritik {n}") for n in range(3, 9)]
    translator = giati.Translator(infer(pairs, cut=whole))
    assert translator.translate("página 30 de 70").text == "70 orritik 30"


def test_a_phrase_may_be_as_long_as_a_sentence():
    source, target = "a b " * 120, "x y " * 120
    translator = giati.Translator(infer([(source + "1", "1 " + target)] * 3, cut=whole))
    assert translator.translate(source + "5").text == "5 " + target.strip()


def test_an_impossible_interpolation_is_refused():
    with pytest.raises(giati.InputError, match="from 0 to 1"):
        giati.Settings(kind="category", plain=True, interpolation=1.5)
