import json
from itertools import product

import pytest

import giati
from giati.recognition.spoken_forms import SpokenForms
from giati.recognition.vosk.listener import Utterance
from giati.speech.evidence import DomainModel
from giati.text.spoken.numbers import Numbers
from tests.cli.running import run

THINGS = {"key": "llave", "bill": "cuenta", "bag": "bolsa", "towel": "toalla"}
PAIRS = [
    (f"Please bring the {thing} to room {room}.", f"Traiga la {THINGS[thing]} al cuarto {room}.")
    for thing, room in product(THINGS, range(101, 107))
]


def domain_of(pairs):
    model = giati.train(pairs, giati.Settings(source_lang="en"))
    return DomainModel(SpokenForms.of(model), model.source.copied, Numbers("en"))


@pytest.fixture(scope="module")
def domain():
    return domain_of(PAIRS)


def judge(domain, text, *rivals):
    return domain.evidence(Utterance(0, 1, ((text, 5.0), *rivals)), text)


def test_any_number_fits_where_the_corpus_has_one(domain):
    short, long = (
        judge(domain, f"please bring the key to room {number}")
        for number in ("six", "nine hundred ninety nine")
    )
    assert (long.words, long.unknown, long.margin) == (10, 0, None)
    assert short.surprise == long.surprise == pytest.approx(0, abs=0.1)
    assert not long.outside_domain


def test_other_words_and_known_words_in_no_order_are_outside(domain):
    foreign = judge(domain, "the cat sat down", ("the cat set down", 3.5), ("a cat", 1.0))
    assert (foreign.unknown, foreign.margin, foreign.outside_domain) == (0.75, 1.5, True)
    assert judge(domain, "room the to bill please the").outside_domain


@pytest.mark.parametrize("size", [1, 3])
def test_a_tiny_corpus_holds_its_own_sentences(size):
    pairs = [("good morning", "buenos días"), ("thank you", "gracias"), ("stop", "pare")][:size]
    domain = domain_of(pairs)
    assert not any(judge(domain, source).outside_domain for source, _ in pairs)


def test_the_command_marks_rows_and_segments_or_warns(vosk_model, speak, tmp_path):
    giati.train(PAIRS, giati.Settings(source_lang="en")).save(model := tmp_path / "hotel.giati")
    inside, outside = speak("please bring the key to room six"), speak("it is a very cold day")
    command = ["translate", model, "--asr", vosk_model]
    output = run(*command, inside, outside, "--format", "jsonl").stdout
    rows = list(map(json.loads, output.splitlines()))
    marks = [(row["outside_domain"], row["segments"][0]["outside_domain"]) for row in rows]
    assert marks == [(False, False), (True, True)]
    warnings = run(*command, inside, outside).stderr
    assert f"{outside}, at 0." in warnings and str(inside) not in warnings
    assert "outside the domain" in run(*command, outside, "--format", "srt").stderr
