import math

import pynini
import pytest

import giati
from giati.recognition.graph.domain import Domain
from giati.recognition.graph.files import write_grammar
from giati.recognition.graph.general import General
from giati.recognition.graph.grammar import build_grammar
from giati.recognition.spoken_forms import SpokenForms
from giati.text.spoken.numbers import Numbers
from tests.toy import HOTEL


@pytest.fixture(scope="module", params=[False, True], ids=["words", "tokens"])
def machine(request, tmp_path_factory):
    model, folder = giati.train(HOTEL * 2), tmp_path_factory.mktemp("graph")
    domain = Domain.of(SpokenForms.of(model), model.source.copied, Numbers("es"), request.param)
    grammar = build_grammar(
        domain, General({"perro": -5.0}, {"perro": {"perro": -4.0}}, {"perro": 0})
    )
    write_grammar(grammar, dict.fromkeys(grammar.words, 1), folder)
    return pynini.Fst.read(folder / "Gr.fst").project("output")


def cost(machine, text):
    paths = pynini.accep(text, token_type=machine.output_symbols()) @ machine
    return float(pynini.shortestdistance(paths, reverse=True)[paths.start()])


def test_the_domain_is_cheap_and_the_rest_possible(machine):
    texts = ["la casa es roja", "roja es casa la", "perro perro perro perro"]
    assert sorted(texts, key=lambda text: cost(machine, text))[0] == texts[0]
    assert cost(machine, texts[-1]) < math.inf


def test_any_number_fits_where_one_was_seen(machine):
    number = "cuarenta y dos"
    assert cost(machine, f"quiero la habitación {number}") < cost(
        machine, f"quiero la casa {number}"
    )


def test_no_cycle_is_silent(machine):
    silent = pynini.accep("") @ machine
    assert silent.properties(pynini.ACYCLIC, True) == pynini.ACYCLIC
