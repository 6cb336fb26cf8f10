from pathlib import Path

import pytest

from giati.base.errors import InputError
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.pronunciation.espeak import phonemise
from giati.recognition.pronunciation.identification import identify
from giati.recognition.pronunciation.lexicon import pronounce


@pytest.fixture(scope="module")
def english(vosk_model):
    return Acoustics(vosk_model)


def test_stock_pronunciations_win_and_espeak_fills_in(english):
    stock = english.phones.lexicon
    said = pronounce(["the", "%", "phlatt", ","], english, "en-US")
    assert said == {"the": stock["the"], "%": stock["percent"][:1], "phlatt": stock["flat"]}


@pytest.mark.parametrize(
    ("lang", "word", "twin"),
    [("es", "si", "see"), ("es", "ji", "he"), ("es", "ñu", "knew"), ("eu", "txip", "cheap")],
)
def test_a_foreign_word_borrows_the_nearest_phones(english, lang, word, twin):
    assert set(pronounce([word], english, lang)[word]) & set(english.phones.lexicon[twin])


def test_the_user_has_the_last_word(english):
    said = pronounce(["the"], english, "en", {"the": ["k æ t", "dɔɡ"]})
    assert said["the"] == english.phones.lexicon["cat"] + english.phones.lexicon["dog"][-1:]


def test_a_language_that_espeak_lacks_needs_a_lexicon(english):
    assert list(pronounce(["a", "b"], english, "zz", {"a": ["a"]})) == ["a"]
    with pytest.raises(InputError, match="has no language 'zz'"):
        pronounce(["a"], english, "zz")


def test_without_espeak_the_stock_lexicon_remains(vosk_model, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert list(pronounce(["the", "phlatt"], Acoustics(vosk_model), "en")) == ["the"]


def test_phones_named_in_ipa_are_used_directly():
    acoustics = Acoustics(Path(__file__).parents[3] / "recipes/acoustic_model/model")
    phones = acoustics.phones
    (said,) = pronounce(["itsasontzi"], acoustics, "eu")["itsasontzi"]
    assert acoustics.language is None
    assert [tuple(map(phones.names.get, phones.sounds(said)))] == phonemise(["itsasontzi"], "eu")


def test_spellings_that_disagree_identify_nothing():
    assert identify([(("a", "b"), (number, number + 1)) for number in [*range(50)] * 2]) == {}
