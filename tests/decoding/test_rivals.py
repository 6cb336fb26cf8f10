"""Context chooses among the guesses at an unknown word. The language is made up."""

from functools import cache

import pytest

import giati
from giati.text.vocabulary import Guess
from tests.text.test_guessing import BANTU, STEMS

MEANINGS = {stem: f"verb{'aeio'[at % 4]}{chr(97 + at // 4)}" for at, stem in enumerate(STEMS)}
PAIRS = [(f"nga {word}", f"i {MEANINGS[word[2:]]}") for word in BANTU.split()]
PAIRS += [("nga mipendzá nyama", "i cook meat"), ("nga mipendzó lembo", "i sing songs")] * 6
PAIRS += [("nga mipendzá", "i cook"), ("nga mipendzó", "i sing")] * 3
KINDS = pytest.mark.parametrize("plain", [False, True])


@cache
def translator(plain):
    return giati.Translator(giati.train(PAIRS, giati.Settings(plain=plain, tune=False)))


@KINDS
@pytest.mark.parametrize(
    ("noun", "read_as", "expected"),
    [("nyama", "mipendzá", "i cook meat"), ("lembo", "mipendzó", "i sing songs")],
)
def test_the_guess_that_fits_is_taken_and_reported(plain, noun, read_as, expected):
    source = f"nga mipendzú {noun}"
    _, found, _ = translator(plain).translate_all(["yépendzú", source, ""])
    assert (found.source, found.text) == (source, expected)
    assert found.guessed == (Guess("mipendzú", read_as),)


@KINDS
def test_a_rivals_cost_is_among_the_features(plain):
    found = translator(plain).nbest("nga yépendzá lembo", 5, explain=True)
    costs = {each.guessed[0].read_as: each.features.get("input", 0) for each in found}
    assert costs["mipendzó"] < costs["mipendzá"] == 0
    assert all(sum(each.features.values()) == pytest.approx(each.score, abs=0.05) for each in found)


@KINDS
def test_rivals_keep_to_their_brackets_and_sentences(plain):
    for each in translator(plain).nbest("nga (mipendzú) nyama 12. nga mipendzú lembo", 10):
        first, second = each.text.lower().split(". ")
        assert {"(cook)", "(sing)"} & set(first.split())
        assert "12" in first
        assert "songs" in second


def test_a_guess_without_a_translation_is_carried_over_as_typed():
    pairs = [("la casa", "the house"), ("la llave", "the key"), ("la casa habitación", "the house")]
    links = [[(0, 0), (1, 1)]] * len(pairs)
    model = giati.train(pairs, annotations=giati.Annotations(alignments=links))
    assert giati.Translator(model).translate("habitacion").text == "habitacion"
