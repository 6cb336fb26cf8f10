from dataclasses import replace

import pytest

import giati
from giati.concepts.languages import languages_of
from giati.concepts.mixing import Mix, tempered
from giati.concepts.quantities import keeps_numbers

WAYS = ["{}", "please {}", "I want to {}", "can you {}", "I need to {}", "{} now", "just {}"]
EXAMPLES = {
    "cancel": [
        *(way.format("cancel my reservation") for way in WAYS),
        "I can't come, so cancel the reservation",
    ],
    "wake": [way.format("wake us up tomorrow") for way in WAYS],
    "card": [
        "my card was declined",
        "they declined my card",
        "my card did not work",
        "card won't work",
    ],
    "lost": ["I don't understand", "I do not understand you", "sorry, I can't understand"],
}


@pytest.fixture(scope="module")
def concepts(tmp_path_factory):
    """With no threshold, only polarity and numbers can withhold an answer."""
    pairs = [(text, label) for label, texts in EXAMPLES.items() for text in texts]
    folder = tmp_path_factory.mktemp("approval")
    giati.learn_concepts(pairs, folder, answers=dict.fromkeys(EXAMPLES, "Está bien, gracias."))
    return giati.Concepts.load(folder, threshold=0)


def answered(concepts, text):
    (answer,) = concepts.answer([text])
    return answer and answer.concept


def test_every_example_gets_its_answer(concepts):
    for label, texts in EXAMPLES.items():
        assert [answered(concepts, text) for text in texts] == [label] * len(texts)


@pytest.mark.parametrize(
    "text",
    [
        "please don’t cancel my reservation",
        "I do not want to cancel the reservation",
        "I can't come, but don't cancel the reservation",
        "never wake us up",
        "I understand you",
        "Please wake us up tomorrow at six",
        "wake us up at 6:30",
    ],
)
def test_another_polarity_or_a_lost_number_gets_none(concepts, text):
    without_examples = replace(concepts, classifier=replace(concepts.classifier, examples=None))
    assert answered(concepts, text) is answered(without_examples, text) is None
    assert answered(without_examples, "please wake us up") == "wake"


def test_in_a_concept_of_both_polarities_the_nearest_example_decides(concepts):
    texts = ["my card was not declined", "my card did work", "my card does not work"]
    assert [answered(concepts, text) for text in texts] == [None, None, "card"]


@pytest.mark.parametrize(
    ("text", "answer", "is_kept"),
    [
        ("en: wake us at six", "es: a las seis", True),
        ("en: wake us at six", "es: a las 6:00", True),
        ("en: wake us at six", "es: a las siete", False),
        ("en: wake us at six", "eu: esnatu seietan", True),
        ("en: at 6pm", "es: a las 18:00", True),
        ("en: at six p.m.", "es: a las 6:00", False),
        ("en: at half past six", "es: a las seis", False),
        ("en: at half past six", "es: a las seis y media", True),
        ("en: at noon", "es: mañana", False),
        ("en: at one", "es: mañana", False),
        ("en: I like this one", "es: me gusta", True),
        ("en: on the third of May", "es: en mayo", False),
        ("en: room two hundred and five", "es: la 205", True),
        ("en: from 2 to 5", "es: de 5 a 2", False),
        ("en: set it to −5", "es: a 5", False),
        ("es: quiero una habitación", "en: a room", True),
        ("es: a la una", "en: soon", False),
        ("es: en una hora", "en: soon", False),
        ("eu: gela bat nahi dut", "es: quiero habitación", True),
        ("eu: esnatu hamarretan", "es: mañana", False),
        ("eu: esnatu hiruretan", "es: a las tres", True),
    ],
)
def test_numbers_are_compared_by_value(text, answer, is_kept):
    assert keeps_numbers(text[4:], answer[4:], [text[:2]], [answer[:2]]) == is_kept


@pytest.mark.parametrize(
    ("text", "lang"),
    [("quiero la llave por favor", "es"), ("set my alarm", "en"), ("non dago", "eu")],
)
def test_a_few_words_tell_the_language(text, lang):
    assert languages_of([text.split()]) == (lang,)


def test_few_examples_temper_a_fitted_mix():
    mix = Mix(0.9, -4.0, (8.0, 2.0))
    assert tempered(mix, 100) == mix
    assert tempered(mix, 5).weights[0] == pytest.approx(5.5, abs=0.1)
