"""Files of format 1, which every later release must open. Never write them again."""

from math import log
from pathlib import Path

import pytest

import giati
from giati.concepts.mixing import probabilities

FOLDER = Path(__file__).with_name("format1")
RECORDED = {
    "La llave es roja.": "The key is red.",
    "La casa es de Ane.": "The house belongs to Ane.",
    "Quiero la habitación 47, por favor.": "I want room 47, please.",
}


@pytest.mark.parametrize("name", ["full.giati", "plain.giati"])
def test_a_model_translates_as_recorded(name):
    translator = giati.Translator.load(FOLDER / name)
    assert {source: translator.translate(source).text for source in RECORDED} == RECORDED


def test_concepts_answer_as_recorded():
    concepts = giati.Concepts.load(FOLDER / "concepts")
    key, weather = concepts.answer(["Quiero la llave, por favor.", "Mañana lloverá"])
    assert (key.concept, key.text, weather) == ("key", "Here is your key.", None)
    # The recorded score is that of the stored mix, before it is tempered.
    mix = concepts.classifier.mix
    (evidence,) = concepts.classifier.evidence([key.source], [mix.interpolation])
    assert log(probabilities(evidence, mix).max()) == pytest.approx(-0.01067, abs=1e-4)


def test_concepts_keep_negations_and_numbers():
    concepts = giati.Concepts.load(FOLDER / "concepts", threshold=0.5)
    texts = ["No quiero la llave, por favor.", "Quiero la llave doce, por favor."]
    assert [best.probability > 0.5 for (best,) in concepts.classifier.rank(texts)] == [True, True]
    assert concepts.answer(texts) == [None, None]


@pytest.mark.parametrize("name", ["full.giati", "plain.giati"])
def test_a_model_saved_again_is_of_the_present_format_and_the_same(name, tmp_path):
    giati.Model.load(FOLDER / name).save(tmp_path / name)
    assert (tmp_path / name).read_bytes()[8] == 2
    translator = giati.Translator.load(tmp_path / name)
    assert {source: translator.translate(source).text for source in RECORDED} == RECORDED
