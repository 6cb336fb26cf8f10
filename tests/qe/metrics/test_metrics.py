import random
from functools import cache
from types import SimpleNamespace

import jiwer
import pytest
import Stemmer
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.translate.meteor_score import meteor_score
from nltk.translate.nist_score import corpus_nist
from sacrebleu import BLEU, CHRF, TER
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from qe import compare
from qe.metrics import Edits, tokenise, word_edits

TEXT = "el El la casa casas llueve llover 3,5 norte, sur. ¿qué? &amp; a 7-8 (mar) ñu 😀"
WORDS = TEXT.split()


def garbled(words, chance, vocabulary):
    words = list(words)
    for _ in range(chance.randrange(len(words) // 2 + 2)):
        start = chance.randrange(len(words) + 1)
        block = words[start : start + chance.randint(1, 4)]
        del words[start : start + len(block)]
        to = chance.randrange(len(words) + 1)
        words[to:to] = chance.choice([block, block, chance.choices(vocabulary, k=2)])
    return words


@cache
def corpus(references, size=60):
    chance = random.Random(references)
    seeds = [chance.choices(WORDS, k=chance.randint(1, 12)) for _ in range(size)]
    lines = [
        [" ".join(garbled(each, chance, WORDS)) or "a" for each in seeds]
        for _ in range(references + 1)
    ]
    return lines[0], lines[1:]


def score(metric, lines, references, **options):
    return compare({"a": lines}, references, [metric], samples=2, **options).systems["a"][metric][0]


@pytest.mark.parametrize(("count", "lowercase"), [(1, False), (2, True), (3, False)])
def test_scores_and_signatures_are_sacrebleus(count, lowercase):
    lines, references = corpus(count, 300)
    lines = [*lines, "", "a b", ""]
    references = [[*each, "la casa", "", ""] for each in references]
    ours = compare({"a": lines}, references, lowercase=lowercase, samples=2)
    peers = {"bleu": BLEU(lowercase=lowercase), "chrf": CHRF(lowercase=lowercase), "ter": TER()}
    for name, peer in peers.items():
        assert ours.systems["a"][name].score == peer.corpus_score(lines, references).score
        assert ours.signatures[name] == str(peer.get_signature())


@settings(derandomize=True, max_examples=150, database=None, deadline=None)
@given(st.lists(st.tuples(*[st.text("abA. ", max_size=9)] * 3), min_size=1, max_size=4))
def test_short_and_empty_lines_score_as_in_sacrebleu(rows):
    lines, *references = map(list, zip(*rows, strict=True))
    for name, peer in {"bleu": BLEU(), "chrf": CHRF(), "ter": TER()}.items():
        expected = peer.corpus_score(lines, references).score
        assert score(name, lines, references) == pytest.approx(expected, abs=1e-12)


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.text("aé1٣²., -&;<'", max_size=12))
def test_tokens_are_those_of_13a(text):
    assert tokenise(text) == Tokenizer13a()(text).split()


def test_nist_is_nltks():
    lines, [reference] = corpus(1)
    for each in (lines, [line[: len(line) // 2] for line in lines]):
        expected = corpus_nist([[tokenise(r)] for r in reference], list(map(tokenise, each)))
        assert score("nist", each, [reference]) == pytest.approx(expected)


def test_nist_pools_references():
    # Two words of 2 bits each; the bigram is in neither reference.
    assert score("nist", ["a d"], [["a b"], ["c d"]]) == pytest.approx(2)


@pytest.mark.parametrize("lang", ["es-ES", None, "zz"])
def test_meteor_is_nltks(lang):
    lines, references = corpus(2)
    stemmer = SimpleNamespace(stem=Stemmer.Stemmer("es").stemWord if lang == "es-ES" else str)
    no_synonyms = SimpleNamespace(synsets=lambda word: [])
    expected = sum(
        meteor_score(map(tokenise, wanted), tokenise(line), stemmer=stemmer, wordnet=no_synonyms)
        for line, *wanted in zip(lines, *references, strict=True)
    )
    assert score("meteor", lines, references, lang=lang) == pytest.approx(100 * expected / 60)


def test_error_rates_are_jiwers_or_counted_directly():
    lines, [reference] = corpus(1)
    said, wanted = (list(map(tokenise, each)) for each in (lines, reference))
    expected = jiwer.wer(list(map(" ".join, wanted)), list(map(" ".join, said)))
    assert score("wer", lines, [reference]) == pytest.approx(100 * expected)
    pairs = list(zip(said, wanted, strict=True))
    assert score("ser", lines, [reference]) == pytest.approx(sum(a != b for a, b in pairs) / 0.6)
    errors = 0
    for words, goal in pairs:
        surplus = [words.count(word) - goal.count(word) for word in {*words, *goal}]
        errors += (sum(map(abs, surplus)) + abs(sum(surplus))) / 2
    assert score("per", lines, [reference]) == pytest.approx(100 * errors / sum(map(len, wanted)))


def test_the_nearest_reference_counts():
    assert word_edits("abc", ["xyz", "ab", "abcd"]) == Edits(1, 4, 2)
    assert word_edits("a", ["", "xyz"]) == Edits(3, 3, 1)
    assert word_edits("ab", [""]) == Edits(2, 0, 0)
