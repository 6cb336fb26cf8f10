import logging
import random

import pytest

import giati
from giati.base.workers import ordered_map
from tests.toy import HOTEL, SETTINGS


@pytest.fixture(scope="module", params=SETTINGS)
def settings(request):
    return SETTINGS[request.param]


@pytest.fixture(scope="module")
def translator(settings):
    return giati.Translator(giati.train(HOTEL * 3, settings))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("La llave es grande.", "The key is big."),
        ("LA  CASA ES ROJA .", "THE HOUSE IS RED."),
        ("Quiero la habitación 7.250, por favor.", "I want room 7.250, please."),
        ("La casa es de Saint-Étienne.", "The house belongs to Saint-Étienne."),
        ("la casa es de miren.", "The house belongs to Miren."),
        ("", ""),
        (" \t", ""),
    ],
)
def test_raw_text_in_and_out(translator, source, expected):
    assert translator.translate(source).text == expected


@pytest.mark.parametrize("word", ["|||", "&amp;", "a\\b", "iPhone"])
def test_unknown_words_are_carried_over_and_named(translator, word):
    translation = translator.translate(f"{word} es grande.")
    assert word in translation.text.replace(".", " ").split()
    assert translation.unknown == (word,)


@pytest.mark.parametrize("word", ["<s>", "<unk>", "<eps>", "[x]"])
def test_other_tools_symbols_are_text(translator, word):
    assert word in translator.translate(f"{word} es grande.").text.replace(".", " ").split()


def test_the_wrong_call_names_the_right_one(translator):
    with pytest.raises(giati.InputError, match="translate_all"):
        translator.translate(["La casa", "La llave"])
    with pytest.raises(giati.InputError, match=r"call translate\(\)"):
        translator.translate_all("La casa")


def test_no_order_of_words_loses_a_name_or_a_number(translator):
    rng, copies = random.Random(0), ["Ane", "Zuriñe", "7", "41"]
    words = [word for source, _ in HOTEL for word in source.split()] + copies * 4
    for _ in range(100):
        text = rng.choices(words, k=rng.randint(1, 14))
        written = [word.strip(".,?") for word in translator.translate(" ".join(text)).text.split()]
        assert list(map(written.count, copies)) == list(map(text.count, copies))


def test_an_explanation_accounts_for_the_score_and_for_every_word(translator):
    source = "Quiero la casa grande de Ane, por favor."
    explained = translator.nbest(source, 20, explain=True)
    assert [t.score for t in explained] == [t.score for t in translator.nbest(source, 20)]
    for each in explained:
        assert sum(each.features.values()) == pytest.approx(each.score, abs=1e-3)
        read, written = ("".join(side).lower() for side in zip(*each.alignment, strict=True))
        assert sorted(read.replace(" ", "")) == sorted(source.lower().replace(" ", ""))
        assert written.replace(" ", "") == each.text.lower().replace(" ", "")


def test_an_nbest_list_is_distinct_and_in_order(translator):
    translations = translator.nbest("Quiero la casa grande.", 5)
    assert len({each.text for each in translations}) == len(translations) > 1
    assert translations == sorted(translations, key=lambda each: -each.score)


def test_a_line_of_thousands_of_words_is_translated_whole(translator):
    line = " ".join(f"Quiero la habitación {room}." for room in range(1000, 2000))
    words = translator.translate(line).text.replace(".", " ").replace(",", " ").split()
    assert sorted(word for word in words if word.isdigit()) == list(map(str, range(1000, 2000)))


def test_workers_keep_the_order(translator):
    lines = [f"Quiero la habitación {room}." for room in range(900)]
    assert list(translator.translate_all(lines, jobs=3)) == list(map(translator.translate, lines))


def test_a_failure_to_read_reaches_the_caller_after_the_earlier_results():
    def items():
        yield 1
        raise giati.InputError("bad")

    results = ordered_map(str, items(), jobs=2)
    assert next(results) == "1"
    with pytest.raises(giati.InputError):
        next(results)


@pytest.mark.parametrize("pairs", [[("sí", "bai")], HOTEL[:3], HOTEL[:1] * 2000])
def test_tiny_and_repetitive_corpora_train(settings, pairs):
    translator = giati.Translator(giati.train(pairs, settings))
    for source, target in pairs[:3]:
        assert translator.translate(source).text == target


def test_unusable_pairs_are_skipped_and_counted(caplog):
    with caplog.at_level(logging.WARNING):
        model = giati.train([*HOTEL, ("", "a"), ("a", " "), ("a " * 251, "a")])
    assert model.pairs == len(HOTEL)
    assert "2 with an empty side and 1 of more than 250 tokens" in caplog.text
    with pytest.raises(giati.InputError, match="no pair to train on"):
        giati.train([("", "")])
