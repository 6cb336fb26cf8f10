"""With a plain model, the integrated coupling is one search through the model's own transducer."""

import random
from dataclasses import replace

import pynini
import pytest

import giati
from giati.model.openfst import compile_transducer
from giati.recognition.graph.domain import Domain
from giati.recognition.graph.files import TOKENS, write_tokens
from giati.recognition.graph.grammar import build_transducer_grammar
from giati.recognition.spoken_forms import SpokenForms
from giati.text.spoken.numbers import Numbers
from recipes.acoustic_model import MODEL
from tests.toy import HOTEL, SETTINGS, random_pairs

PLAIN = {name: settings for name, settings in SETTINGS.items() if settings.plain}
INTEGRATED = giati.Coupling("integrated")


def chain(labels):
    machine = pynini.Fst()
    machine.add_states(len(labels) + 1)
    for state, choices in enumerate(labels):
        for label in choices:
            machine.add_arc(state, pynini.Arc(label, label, 0, state + 1))
    return machine.set_start(0).set_final(len(labels))


def best(machine):
    path = pynini.shortestpath(machine).paths()
    return [label for label in path.olabels() if label], float(path.weight())


@pytest.mark.parametrize("name", PLAIN)
def test_the_grammar_is_the_transducer_that_is_exported(name, tmp_path, monkeypatch):
    monkeypatch.setattr("giati.recognition.graph.grammar._WORD_REWARD", 0)
    model = giati.train(random_pairs(2, 60), replace(PLAIN[name], interpolation=0, class_count=3))
    domain = Domain.of(SpokenForms.of(model), [], Numbers(None), joint=True)
    write_tokens(*build_transducer_grammar(model, domain, None), tmp_path)
    grammar, outputs = pynini.Fst.read(tmp_path / TOKENS), model.transducer.outputs()
    exported = pynini.Fst.from_pywrapfst(compile_transducer(model.transducer))
    rng = random.Random(0)
    for _ in range(20):
        words = rng.choices("abcde", k=rng.randint(1, 5))
        labels = [[at for at, name in grammar.input_symbols() if name[0] == word] for word in words]
        arcs, cost = best(chain(labels) @ grammar)
        target, expected = best(chain([[model.source.words.index(w)] for w in words]) @ exported)
        assert cost == pytest.approx(expected, abs=1e-3)
        if "category" not in name:  # where words of one class can tie
            assert [word for arc in arcs for word in outputs[arc - 1]] == target


def test_the_translation_is_pynini_s_path_and_no_second_search_is_made(monkeypatch):
    pairs = [tuple(side.lower().strip(".").replace("¿", "") for side in pair) for pair in HOTEL[:4]]
    model = giati.train(pairs * 2, giati.Settings(kind="word", plain=True, source_lang="es"))
    exported = pynini.Fst.from_pywrapfst(compile_transducer(model.transducer))
    with giati.SpeechTranslator(giati.Translator(model), MODEL, INTEGRATED) as speech:
        monkeypatch.delattr("giati.decoding.translator.best_paths")
        found = speech.translate(giati.Voice("es").say("la puerta es grande"))
    target, _ = best(
        chain([[model.source.words.index(w)] for w in found.source.split()]) @ exported
    )
    assert found.text == " ".join(model.target.words[word] for word in target) == "the door is big"


@pytest.mark.parametrize("name", PLAIN)
def test_marks_numbers_and_names_come_out_of_the_one_pass(name, monkeypatch):
    model = giati.train(HOTEL * 3, replace(PLAIN[name], source_lang="es"))
    expected = {
        "Quiero la habitación 48, por favor.": "I want room 48, please.",
        "La llave es de Jon.": "The key belongs to Jon.",
        "¿Es grande la casa?": "Is the house big?",
    }
    with giati.SpeechTranslator(giati.Translator(model), MODEL, INTEGRATED) as speech:
        monkeypatch.delattr("giati.decoding.translator.best_paths")
        found = {text: speech.nbest(giati.Voice("es").say(text), 3, True)[0] for text in expected}
    assert {text: each.text for text, each in found.items()} == expected
    assert all(sum(each.features.values()) == pytest.approx(each.score) for each in found.values())


def test_the_couplings_differ_where_only_the_transducer_remembers_enough():
    """`vaca` and `baca` sound alike, and the word that tells them apart is four back."""
    pairs = [("granja con una buena vaca", "farm with a good cow")] * 3
    pairs += [("coche con una buena baca", "car with a good rack")] * 30
    model = giati.train(pairs, giati.Settings(kind="word", plain=True, source_lang="es"))
    audio, endings = giati.Voice("es").say(pairs[0][0]), []
    for coupling in INTEGRATED, giati.Coupling("decoupled", hypotheses=1):
        with giati.SpeechTranslator(giati.Translator(model), MODEL, coupling) as speech:
            endings.append(speech.translate(audio).text.split()[-1])
    assert endings == ["cow", "rack"]
