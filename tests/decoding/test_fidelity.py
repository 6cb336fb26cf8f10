"""What no translation may change, by every kind of model and anywhere in an n-best list."""

import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import giati
from benchmarks.faults.negation import flips_polarity
from benchmarks.faults.pairs import breaks_pairs, pairs
from benchmarks.faults.placeholders import breaks_placeholders
from tests.decoding.noisy_corpus import WORDS, noisy_pairs, sentence, word_for_word_pairs
from tests.toy import SETTINGS, quick

FORMAT1 = Path(__file__).parent.parent / "model" / "format1"
MODELS = [*SETTINGS, "full.giati", "plain.giati"]

NUMBERS = ["7", "12", "25 000", "1 250 000", "−100", "3,5", "8:30", "2027-01-04", "$5", "6 €"]
NUMBERS += ["+34 943 12 34 56"]
PLACEHOLDERS = ["%(n)s", "{x}", "{casa}", "${y}", "<br/>", "https://example.org/casa?id=4"]
PLACEHOLDERS += ["ayuda@example.org", "/usr/share/casa.txt", r"C:\casa\llave.txt"]
# A format string numbers all of its arguments or none.
ARGUMENTS = [["%s", "%d", "%.2f", "%s"], ["%1$d", "%2$s"], ["{}", "{:d}", "{}"]]
MARKS = ["(…)", "[…]", "«…»", "“…”", '"…"', "'…'", "<b>…</b>", '<a href="a.html" id="x">…</a>']

few = settings(quick, max_examples=25, phases=[Phase.generate])
seeded = st.integers(0, 2**32).map(random.Random)


@cache
def translator(name, corpus):
    if name not in SETTINGS:
        return giati.Translator.load(FORMAT1 / name)
    chosen = replace(SETTINGS[name], source_lang="es", target_lang="en")
    return giati.Translator(giati.train(corpus(), chosen))


def nbest(name, source):
    """The best translation is also asked for alone, as that search keeps fewer paths."""
    noisy = translator(name, noisy_pairs)
    return [each.text for each in (noisy.translate(source), *noisy.nbest(source, 8))]


def among_words(rng, items):
    """A sentence with the items in any order, and a word before each to keep them apart."""
    shuffled = rng.sample(items, len(items))
    words = [part for item in shuffled for part in (rng.choice(list(WORDS)), item)]
    return sentence(
        words + rng.sample(list(WORDS), rng.randint(0 if words else 1, 2)), rng.choice([".", ""])
    )


def enclosing(rng, words):
    """A sentence with one pair of marks or two nested ones, and the words that each holds."""
    start = rng.randrange(1, len(words))
    end = rng.randint(start + 1, len(words))
    spans = [(start, end), (rng.randint(1, start), rng.randint(end, len(words)))]
    marked, held = list(words), []
    for (start, end), marks in zip(spans, rng.sample(MARKS, rng.randint(1, 2)), strict=False):
        opening, closing = marks.split("…")
        marked[start] = opening + marked[start]
        marked[end - 1] += closing
        held.append(words[start:end])
    return sentence(marked), held


def words_of(text):
    return sorted(re.findall(r"\w+", re.sub("<.*?>", " ", text).lower()))


@pytest.mark.parametrize("name", MODELS)
@few
@given(rng=seeded)
def test_each_number_comes_out_once_and_whole_and_none_is_new(name, rng):
    numbers = rng.sample(NUMBERS, rng.randint(0, 3))
    source = among_words(rng, numbers)
    for text in nbest(name, source):
        rest = text
        for number in sorted(numbers, key=len, reverse=True):
            assert number in rest, (source, text)
            rest = rest.replace(number, "□", 1)
        assert not re.search(r"\d|□[,.:-]?□", rest), (source, text)


@pytest.mark.parametrize("name", MODELS)
@few
@given(rng=seeded)
def test_each_placeholder_url_address_and_path_comes_out_once_and_whole(name, rng):
    items = rng.sample(PLACEHOLDERS, rng.randint(1, 3))
    source = among_words(rng, items)
    for text in nbest(name, source):
        assert [text.count(item) for item in items] == [1] * len(items), (source, text)
        assert not breaks_placeholders(source, text), (source, text)


@pytest.mark.parametrize("name", MODELS)
@few
@given(rng=seeded)
def test_a_format_s_arguments_keep_their_order_or_have_numbers(name, rng):
    arguments = rng.choice(ARGUMENTS)
    source = among_words(rng, arguments[: rng.randint(2, len(arguments))])
    for text in nbest(name, source):
        assert not breaks_placeholders(source, text), (source, text)


@pytest.mark.parametrize("name", MODELS)
@few
@given(rng=seeded)
def test_marks_stay_paired_around_the_numbers_that_they_held(name, rng):
    words = [part for n in rng.sample("34589", 3) for part in (rng.choice(list(WORDS)), n)]
    source, held = enclosing(rng, words)
    expected = [sorted(filter(str.isdigit, each)) for each in held]
    for text in nbest(name, source):
        assert not breaks_pairs(source, text), (source, text)
        found = [list(filter(str.isdigit, words_of(pair.held))) for pair in pairs(text)[0]]
        assert all(each in found for each in expected), (source, text)


@pytest.mark.parametrize("name", SETTINGS)
@few
@given(rng=seeded)
def test_marks_hold_the_translation_of_what_they_held(name, rng):
    """Where the corpus reorders, a plain model writes a word late, so its corpus does not."""
    corpus = word_for_word_pairs if SETTINGS[name].plain else noisy_pairs
    source, held = enclosing(rng, rng.sample(list(WORDS), rng.randint(2, 6)))
    text = translator(name, corpus).translate(source).text
    expected = [sorted(WORDS[word] for word in each) for each in held]
    assert [words_of(pair.held) for pair in pairs(text)[0]] == expected, (source, text)


@pytest.mark.parametrize("name", ["full.giati", "plain.giati"])
@pytest.mark.parametrize("marks", MARKS)
def test_a_stored_model_translates_the_text_within_marks(name, marks):
    text = (
        giati.Translator.load(FORMAT1 / name)
        .translate(f"La {marks.replace('…', 'llave')} es roja.")
        .text
    )
    assert [words_of(pair.held) for pair in pairs(text)[0]] == [["key"]], text


@pytest.mark.parametrize("name", MODELS)
@few
@given(rng=seeded)
def test_nothing_crosses_a_sentence_boundary(name, rng):
    """The numbers of the first sentence are in the 100s, those of the second in the 200s…"""
    sentences = [
        [part for n in range(rng.randint(1, 2)) for part in (rng.choice(list(WORDS)), f"{s}0{n}")]
        for s in range(1, rng.randint(3, 4))
    ]
    source = " ".join(sentence([*words, rng.choice(list(WORDS))]) for words in sentences)
    expected = re.findall(r"(\d)0\d", source)
    for text in nbest(name, source):
        assert re.findall(r"(\d)0\d", text) == expected, (source, text)
        for piece in text.split("."):
            assert len(set(re.findall(r"(\d)0\d", piece))) <= 1, (source, text)


# The stored models' corpus has no negation to translate.
@pytest.mark.parametrize("name", SETTINGS)
@few
@given(rng=seeded)
def test_each_sentence_keeps_its_polarity(name, rng):
    sentences = [rng.sample(list(WORDS), rng.randint(2, 4)) for _ in range(rng.randint(1, 2))]
    for words in sentences:
        if rng.random() < 0.5:
            words.insert(rng.randrange(len(words)), rng.choice(["no", "nunca"]))
    source = " ".join(map(sentence, sentences))
    for text in nbest(name, source):
        assert not flips_polarity(source, text, "es", "en"), (source, text)
