"""Text as people read it: capitals, spacing, closing marks, guessed words and other scripts."""

import json
import random

import pytest

import giati
from tests.cli.running import run
from tests.toy import HOTEL, SETTINGS


def translate(pairs, *lines, **settings):
    translator = giati.Translator(giati.train(pairs, giati.Settings(**settings)))
    return [translator.translate(line).text for line in lines]


@pytest.fixture(scope="module", params=SETTINGS)
def hotel(request):
    return giati.Translator(giati.train(HOTEL * 3, SETTINGS[request.param]))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("La Llave es grande.", "The Key is big."),
        ("LA LLAVE ES DE {name}.", "THE KEY BELONGS TO {name}."),
        ("La llave es grande", "The key is big"),
        ("La <b>llave</b> es grande.", "The <b>key</b> is big."),
        ("La ‹llave› es grande.", "The ‹key› is big."),
    ],
)
def test_the_source_s_form_carries_over(hotel, source, expected):
    assert hotel.translate(source).text == expected


def test_a_guessed_word_is_marked_and_a_name_is_not_guessed_at(hotel, tmp_path):
    hotel.model.save(tmp_path / "model")
    lines = "Quiero la habitacion 12.\nLa llave es de Habitacion.\n"
    output = run("translate", tmp_path / "model", "--format", "jsonl", text=lines).stdout
    guessed, name = map(json.loads, output.splitlines())
    assert guessed["translation"] == "I want room 12."
    assert guessed["guessed"] == [{"word": "habitacion", "read_as": "habitación"}]
    assert (name["guessed"], name["unknown"]) == ([], ["Habitacion"])


def test_a_contraction_negates_where_the_corpus_has_only_the_long_form():
    pairs = [("I do not want it.", "No lo quiero."), ("I want it.", "Lo quiero.")] * 3
    assert translate(pairs, "I don't want it.") == ["No lo quiero."]


def test_a_term_s_capital_moves_to_its_first_word():
    rng, nouns = random.Random(0), ["mesa", "casa", "hoja", "fila", "nota", "zona"]
    terms = [(a, b) for a in nouns for b in nouns if a != b]
    held, pairs = terms.pop(7), [(f"{noun}.", f"{noun}x.") for noun in nouns] * 40
    pairs += [("Abra.", "Open.")] * 200
    pairs += [(f"Abra {held[0]} {held[1]}.", f"Open {held[1]}x {held[0]}x.")] * 9
    for head, rest in rng.choices(terms, k=900):
        case = rng.choice([str.lower, str.capitalize])
        pairs.append((f"Abra {case(head)} {rest}.", f"Open {case(rest + 'x')} {head}x."))
    lines = [f"Abra {head} {held[1]}." for head in (held[0], held[0].capitalize())]
    small = f"{held[1]}x {held[0]}x."
    assert translate(pairs, *lines) == [f"Open {small}", f"Open {small.capitalize()}"]


def test_words_that_differ_in_a_letter_s_form_stay_apart():
    pairs = [
        ("die Maße", "the sizes"),
        ("die Masse", "the mass"),
        ("5 MB", "5 Mo"),
        ("5 Mb", "5 Mbit"),
    ]
    sources = ["die Maße", "die Masse", "7 MB", "7 Mb"]
    assert [text.lower() for text in translate(pairs * 3, *sources)] == [
        "the sizes",
        "the mass",
        "7 mo",
        "7 mbit",
    ]
    assert translate([("ocupa 5 MB", "takes 5 MB")] * 3, "ocupa 7 Mb") == ["takes 7 Mb"]


def test_turkish_keeps_its_two_i_s():
    pairs = [
        ("Good night.", "İyi geceler."),
        ("Light is good.", "Işık iyi."),
        ("Hot.", "Sıcak."),
    ] * 3
    lines = "Good night.", "Light is good.", "LIGHT IS GOOD."
    assert translate(pairs, *lines) == ["İyi geceler.", "Işık iyi.", "IŞIK İYİ."]


def test_a_script_without_spaces_is_read_and_written():
    words = {"猫": "cats", "狗": "dogs", "鱼": "fish", "鸟": "birds"}
    pairs = [(f"我爱{a}。", f"I love {b}.") for a, b in words.items()]
    pairs += [(f"你看{a}。", f"You see {b}.") for a, b in list(words.items())[1:]]
    pairs += [(f"{a}。", f"{b.title()}.") for a, b in words.items()]
    assert translate(pairs * 3, "你看猫。") == ["You see cats."]
    assert translate([pair[::-1] for pair in pairs] * 3, "You see cats.") == ["你看猫。"]


def test_a_corpus_s_way_with_percentages_and_endings():
    pairs = [(f"Es del {n} %.", f"Hau % {n}ekoa da.") for n in range(20, 30)]
    pairs += [(f"Escriba a {name}.", f"Idatzi {name}-ri.") for name in ("Ane", "Jon", "Mikel")]
    percent, address = translate(pairs, "Es del 15 %.", "Escriba a ayuda@example.org.")
    assert percent == "Hau % 15ekoa da."
    assert "ayuda@example.org" in address.removesuffix(".").split()


def test_an_hour_takes_the_corpus_s_form_only_where_it_is_one():
    pairs = [(f"alarma a las {n} pm", f"alarm at {n}:00") for n in range(1, 13)] * 2
    pairs += [(f"espera {n} minutos", f"wait {n} minutes") for n in range(30, 50)]
    lines = "alarma a las 17 pm", "espera 5 minutos", "alarma a las 45 pm", "5"
    hour, count, other, alone = translate(pairs, *lines)
    assert (hour, count, alone) == ("alarm at 17:00", "wait 5 minutes", "5")
    assert "45" in other.split()


def test_a_number_word_may_become_its_own_digits_only():
    pairs = [("two keys", "2 llaves"), ("two rooms", "2 cuartos"), ("some keys", "7 llaves")] * 3
    assert translate(pairs, "two keys", source_lang="en") == ["2 llaves"]
    assert "7" not in translate([*pairs, ("some", "unas")], "some keys", source_lang="en")[0]


def test_an_ending_joins_only_a_stem_that_could_take_it():
    rng = random.Random(0)
    stems = ["".join(rng.choices("bdfgklm", k=4)) + rng.choice("at") for _ in range(60)]
    pairs = [(f"w{stem}", stem) for stem in stems] * 2 + [("y", "ba")] * 9
    pairs += [(f"en w{stem}", stem + ("n" if stem[-1] == "a" else "ean")) for stem in stems[10:]]
    lines = [f"en w{stem}" for stem in stems[:10]]
    assert translate(pairs, *lines) == [s + ("n" if s[-1] == "a" else "ean") for s in stems[:10]]
