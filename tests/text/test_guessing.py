"""Known words that stand for unknown ones. The vocabularies are made up."""

from difflib import SequenceMatcher
from itertools import product
from random import Random

import numpy as np
import pytest
from rapidfuzz.distance import OSA

from giati.text.guessing.guesser import Guesser
from giati.text.guessing.lexicon import Lexicon
from giati.text.guessing.neighbours import _longest_shared
from giati.text.guessing.typos import corrections
from giati.text.negation import negation_of
from giati.text.skeletons import inflects_at_start, skeleton, unaccented

VERBS = "activ guard cambi cancel seleccion orden"
SPANISH = (
    "habitación archivo documento configurar posible no sin nunca pena qué sesenta marco González "
    "simétrico pero máximo importar sentido "
    + " ".join(stem + ending for stem in VERBS.split() for ending in ("ar", "ado", "ando"))
    + " reservar desactivado"
)
ENGLISH = "i do not is it am can will room locked care less use able eight book mark legal typical"
STEMS = ["".join(letters) for letters in product("bkls", "áó", "mt", ("ba", "sí"))]
BANTU = " ".join(prefix + stem for stem in STEMS for prefix in ("mi", "yé", "ló", "bá", "tu"))


def guesser(words, lang=None, target="", count=200):
    return Guesser(words.split(), np.full(len(words.split()), count), target.split(), lang)


@pytest.mark.parametrize(
    ("words", "token", "right"),
    [
        (SPANISH, "habitacion", "habitación"),
        (SPANISH, "habitaciòn", "habitación"),
        (SPANISH, "Que", "qué"),
        (SPANISH, "HABITACION", "habitación"),
        (SPANISH, "arhcivo", "archivo"),
        (SPANISH, "archibo", "archivo"),
        (SPANISH, "docmento", "documento"),
        (SPANISH, "Documneto", "documento"),
        (SPANISH, "habitaccion", "habitación"),
        (SPANISH, "reservando", "reservar"),
        (SPANISH, "desactivar", "desactivado"),
        (SPANISH, "reconfigurar", "configurar"),
        (ENGLISH, "bookmark", "book mark"),
        ("hotel zimmer arbeit", "arbeitszimmer", "arbeit zimmer"),
        (ENGLISH, "don\u2019t", "do not"),
        (ENGLISH, "dont", "do not"),
        (ENGLISH, "doesn't", "do not"),
        (ENGLISH, "won't", "will not"),
        (ENGLISH, "cannot", "can not"),
        (ENGLISH, "It's", "it is"),
        ("can't", "cannot", "can't"),
        ("le homme", "L'homme", "le homme"),
        ("que qui il", "qu'il", "que il"),
        ("se si il", "s'il", "si il"),
        ("ne na est", "n'est", "ne est"),
        ("de école", "d'ecole", "de école"),
        (BANTU, "mikoomba", "mikómba"),
        (BANTU + " lóondzúe", "yéendzúe", "lóondzúe"),
        (BANTU + " l apóa", "lapóa", "l apóa"),
    ],
)
def test_guesses(words, token, right):
    assert guesser(words).guess(token, False) == right.split()


@pytest.mark.parametrize(
    ("words", "tokens"),
    [
        (SPANISH, "imposible desguardar inactivar asimétrico mínimo exportar sinsentido nuca"),
        (SPANISH, "setenta perro"),
        (SPANISH, "Marcos Marta Peña gonzales arHcivo QUE"),
        (SPANISH, "archivo2 archivo_ archivo.odt <archivo> {archivo} archivo\x1f \x1farchivos"),
        (ENGLISH, "unlocked careless useless unable disable illegal atypical eighty knot nott"),
        ("do is can", "don't isn't cannot"),
        ("de angelo", "D'Angelo"),
        (BANTU, "hatukómba"),
        ("", "word l'eau " + "a" * 10_000),
    ],
)
def test_opposites_numbers_names_and_code_are_left_alone(words, tokens):
    guess = guesser(words).guess
    assert [token for token in tokens.split(" ") if guess(token, False)] == []


def test_a_capital_inside_a_sentence_is_guessed_only_in_a_contraction_or_a_heading():
    guess = guesser(f"{SPANISH} {ENGLISH}").guess
    assert guess("Habitacion", True) == []
    assert guess("I'm", True) == ["i", "am"]
    assert guess("HABITACION", True) == ["habitación"]


def test_a_corpus_that_copies_its_rare_words_keeps_commands():
    words, counts = ["print", "chmod", "grep"], np.array([2000, 1, 1])
    assert Guesser(words, counts).guess("printf", False) == ["print"]
    assert Guesser(words, counts, ["chmod", "grep"]).guess("printf", False) == []


def test_a_word_of_the_target_language_is_kept():
    assert guesser(SPANISH, target="dokumento archibo").guess("archibo", False) == []


def test_two_words_contract_to_a_known_one():
    assert guesser("i don't").contract("Do", "not") == "don't"
    assert guesser("i don't").contract("is", "not") is None


def test_prefixes_are_told_from_endings():
    words = unaccented(BANTU).split()
    assert inflects_at_start(words)
    assert not inflects_at_start(word[::-1] for word in words)


def test_only_a_language_of_prefixes_has_rival_guesses():
    rivals = guesser(BANTU).rivals("kakómba", "bákómba")
    assert 0 <= rivals["tukómba"] < rivals["bákámba"]
    assert "bákómba" not in rivals
    assert guesser(SPANISH).rivals("reservando", "reservar") == {}


def test_a_guarded_word_is_neither_a_guess_nor_a_rival():
    words = [*BANTU.split(), "kaapendza", "ka", "pendzi"]
    free, wary = (Guesser(words, np.full(len(words), 200), guarded=g) for g in ([], words[-3:-1]))
    for typed, guarded in ("kaapendzo", "kaapendza"), ("kapendzi", "ka"):
        assert guarded in free.guess(typed, False)
        assert guarded not in wary.guess(typed, False)
    assert "kaapendza" in free.rivals("kapendzo", "pendzi")
    assert "kaapendza" not in wary.rivals("kapendzo", "pendzi")


def test_the_longest_shared_stretch_is_difflibs():
    random = Random(0)
    for _ in range(500):
        word, other = ("".join(random.choices("abc", k=random.randrange(9))) for _ in range(2))
        assert (
            _longest_shared(word, other)
            == SequenceMatcher(None, word, other).find_longest_match().size
        )


def test_vowel_signs_are_not_accents():
    assert skeleton("láapiighá कुल") == "lapigha कुल"


@pytest.mark.parametrize(("words", "lang"), [(SPANISH, "es"), (ENGLISH, "en"), (BANTU, "es")])
def test_a_guess_is_known_and_keeps_polarity(words, lang):
    random, known = Random(0), [*words.lower().split(), "nada", "ninguno"]
    guess, guessed = guesser(" ".join(known), lang).guess, 0
    for _ in range(2000):
        word = random.choice(known)
        place = random.randrange(len(word) + 1)
        typed = word[:place] + random.choice(["", *"anost"]) + word[place + random.randrange(2) :]
        if typed not in known and (tokens := guess(typed, False)):
            guessed += 1
            assert set(tokens) <= set(known)
            assert any(negation_of(t, lang) for t in tokens) == bool(negation_of(typed, lang))
    assert guessed > 50


def test_the_index_finds_the_slips_that_brute_force_does():
    random = Random(0)
    words = {"".join(random.choices("aeio", k=random.randint(5, 7))): 10**6 for _ in range(600)}
    lexicon = Lexicon(words)
    for _ in range(200):
        typed = "".join(random.choices("aeio", k=random.randint(5, 7)))
        slips = {word for word in words if OSA.distance(word, typed) == 1 and word[:2] == typed[:2]}
        assert slips <= set(corrections(typed, lexicon, 0))
