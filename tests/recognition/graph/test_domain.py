from dataclasses import replace

import pynini
import pytest

import giati
from giati.recognition.graph.domain import Domain
from giati.recognition.graph.files import write_grammar
from giati.recognition.graph.grammar import build_grammar
from giati.recognition.graph.opposites import opposites_of
from giati.recognition.spoken_forms import SpokenForms
from giati.text.spoken.numbers import Numbers

LINES = ["The door is now locked.", "Wait for me.", "Wake me early."] * 100 + ["For."]


@pytest.fixture(scope="module")
def cost(tmp_path_factory):
    model = giati.train([(line, line) for line in LINES], giati.Settings(plain=True))
    domain = Domain.of(SpokenForms.of(model), model.source.copied, Numbers("en"), False)
    grammar = build_grammar(replace(domain, opposites={"locked": ["unlocked"]}), None)
    folder = tmp_path_factory.mktemp("graph")
    write_grammar(grammar, dict.fromkeys(grammar.words, 1), folder)
    machine = pynini.Fst.read(folder / "Gr.fst").project("output")

    def cost(text):
        paths = pynini.accep(text, token_type=machine.output_symbols()) @ machine
        return float(pynini.shortestdistance(paths, reverse=True)[paths.start()])

    return cost


def test_a_digit_alone_outweighs_a_stray_homophone(cost):
    assert cost("four") < cost("for")


@pytest.mark.parametrize(
    "said", ["half past five", "seven oh five", "nineteen eighteen", "fifteen hundred"]
)
def test_a_corpus_without_digits_can_hear_any_number(cost, said):
    assert cost(said) < cost("early locked wait now")


def test_an_opposite_stands_where_its_word_does(cost):
    assert 0 < cost("the door is now unlocked") - cost("the door is now locked") < 3


def test_opposites_add_drop_or_change_a_prefix():
    known = {"unlocked", "disable", "valid", "into", "locked"}
    assert opposites_of(["locked", "enable", "invalid", "to"], known, "en") == {
        "locked": ["unlocked"],
        "enable": ["disable"],
        "invalid": ["valid"],
    }
