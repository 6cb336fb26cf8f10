import pytest

import giati
from giati.recognition.spoken_forms import SpokenForms
from giati.speech.restoration import Restorer
from giati.text.spoken.numbers import Numbers

LINES = [
    "¿Dónde está la habitación 12?",
    "¿Dónde está la llave?",
    "Quiero la habitación 305, por favor.",
    "Quiero una llave, por favor.",
    "Hola. ¿Dónde está el check-in?",
]


@pytest.fixture(scope="module")
def restorer():
    model = giati.train([(line, line) for line in LINES * 3])
    return Restorer(SpokenForms.of(model), Numbers("es"))


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("dónde está la habitación doscientos treinta y uno", "¿dónde está la habitación 231?"),
        ("quiero una llave por favor", "quiero una llave, por favor."),
        ("quiero una toalla por favor", "quiero una toalla, por favor."),
        ("hola dónde está el check in", "hola. ¿dónde está el check-in?"),
    ],
)
def test_bare_words_are_written_as_the_corpus_writes(restorer, said, written):
    assert restorer.restore([said, "hola"])[0].lower() == written
