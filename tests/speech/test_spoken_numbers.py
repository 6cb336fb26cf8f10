from dataclasses import replace
from random import Random

import numpy as np
import pytest

import giati
from benchmarks.number_frames import FRAMES
from benchmarks.spoken_numbers import generate, is_right, restorer_of

CORPORA = {
    "en": "Wake me at 12:00.|Set an alarm for 7:00 tomorrow.|Wake me at 6:30.|I am in the hall.",
    "es": "Avísame a las 07:00.|Avísame a las 8:15.|Pon una alarma.|Son 2 €, o −4.|Hay 12 000.",
    "eu": "Jarri alarma bat 6:00etan.|Jarri alarma bat 7:30ean.|Itxaron 5 minutu.",
}


def model_of(lines, lang):
    return giati.train([(x, x) for x in lines], giati.Settings(source_lang=lang, tune=False))


@pytest.fixture(scope="module")
def models():
    return {lang: model_of(text.split("|") * 3, lang) for lang, text in CORPORA.items()}


def restore(model, said):
    return restorer_of(model).restore([said])[0].lower().rstrip(".")


ANY_FORMAT = [
    ("en", "i am in room twelve", "i am in room 12"),
    ("en", "a table for seven", "a table for 7"),
    ("en", "table twelve tomorrow", "table 12 tomorrow"),
    ("en", "wake me at ten ten", "wake me at 10:10"),
    ("en", "i am in room ten ten", "i am in room 1010"),
    ("en", "seven oh five", "7:05"),
    ("en", "my room is seven oh five", "my room is 705"),
    ("en", "nineteen eighteen", "1918"),
    ("en", "wake me at nineteen eighteen", "wake me at 19:18"),
    ("en", "fifteen hundred", "1500"),
    ("en", "wake me at ten to five", "wake me at 4:50"),
    ("en", "from five to ten days", "from 5 to 10 days"),
    ("en", "room three oh five two nights", "room 305 2 nights"),
    ("en", "agent double oh seven", "agent 007"),
    ("es", "siete minutos", "7 minutos"),
    ("es", "avísame a las cinco y diez", "avísame a las 5:10"),
    ("es", "avísame a la una menos cuarto", "avísame a la 12:45"),
    ("es", "entre cinco y diez", "entre 5 y 10"),
    ("es", "habitaciones cinco y diez", "habitaciones 5 y 10"),
    ("es", "de las siete habitaciones", "de las 7 habitaciones"),
    ("es", "son cinco euros", "son 5 €"),
    ("es", "hay menos tres", "hay −3"),
    ("es", "al menos tres", "al menos 3"),
    ("es", "hay veinticinco mil", "hay 25 000"),
    ("es", "hay veintiuno mil cien", "hay 21 100"),
    ("eu", "jarri alarma bat bost eta erdietan", "jarri alarma bat 5:30ean"),
    ("eu", "jarri alarma bat seiak hamar gutxitan", "jarri alarma bat 5:50ean"),
    ("eu", "jarri alarma bat hogei minutuz", "jarri alarma bat 20 minutuz"),
    ("eu", "egun batean", "egun batean"),
]
HOURS = [
    ("en", "wake me at twenty one", "wake me at 21:00"),
    ("en", "wake me at five", "wake me at 5:00"),
    ("en", "set an alarm for nine tomorrow", "set an alarm for 9:00 tomorrow"),
    ("es", "avísame a las siete", "avísame a las 7:00"),
    ("eu", "jarri alarma bat hamarretan", "jarri alarma bat 10:00etan"),
]


@pytest.mark.parametrize(("lang", "said", "written"), ANY_FORMAT + HOURS)
def test_context_chooses_the_form(models, lang, said, written):
    assert restore(models[lang], said) == written


@pytest.mark.parametrize(("lang", "said", "written"), ANY_FORMAT + HOURS)
def test_cues_serve_a_model_with_no_record_of_forms(models, lang, said, written):
    model = models[lang]
    old = replace(model, corpus=model.corpus._replace(numbers=model.corpus.numbers[:0]))
    assert restore(old, said) == written.replace(":00", "")


def test_the_file_keeps_each_numbers_spelling(models, tmp_path):
    models["en"].save(tmp_path / "model")
    model = giati.Model.load(tmp_path / "model")
    assert [model.source.copied[x] for x in model.corpus.numbers] == ["12:00", "7:00", "6:30"] * 3


@pytest.mark.parametrize("numbers", [[0], [99] * 9])
def test_a_wrong_record_is_refused(models, tmp_path, numbers):
    corpus = models["en"].corpus._replace(numbers=np.array(numbers, np.int32))
    replace(models["en"], corpus=corpus).save(tmp_path / "model")
    with pytest.raises(giati.InputError, match="in its corpus"):
        giati.Model.load(tmp_path / "model")


def test_a_corpus_without_digits_keeps_its_own_number_words():
    model = model_of(["I want two rooms.", "I want a room."] * 3, "en")
    assert restore(model, "i want two rooms") == "i want two rooms"
    assert restore(model, "i want ninety rooms") == "i want 90 rooms"


@pytest.mark.parametrize("lang", FRAMES)
def test_random_numbers_agree_with_the_oracle(lang):
    corpus, test = (generate(FRAMES[lang][0], lang, 200, Random(seed)) for seed in (7, 8))
    restorer = restorer_of(model_of([each.written for each in corpus], lang))
    outputs = zip(restorer.restore([each.said for each in test]), test, strict=True)
    assert [(x, y) for x, y in outputs if not is_right(x, y.written, either_hour=False)] == []
