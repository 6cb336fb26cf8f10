import math

import pytest
import pywrapfst

from giati.base.errors import InputError
from giati.recognition.acoustics.fst_file import FstFile
from giati.recognition.acoustics.model import Acoustics
from giati.recognition.acoustics.ngrams import BOUNDARY, NO_HISTORY, read_ngrams
from giati.text.identification import language_of_words


@pytest.fixture(scope="module")
def english(vosk_model):
    return Acoustics(vosk_model)


def flat_copy(acoustics, folder):
    for path in acoustics.files:
        (folder / path.name).symlink_to(path.resolve())
    return folder


def test_the_stock_unigrams_are_a_distribution_over_words(english):
    assert english.language == "en"
    assert next(iter(english.general)) == "the"
    assert 0.9 < sum(map(math.exp, english.general.values())) < 1  # the rest is </s> and [unk]
    assert not {"<eps>", "#0", "<s>", "</s>", "[unk]", "!SIL"} & english.words.keys()


def test_bigrams_are_read(english):
    after = {word: p for first, word, p in english.general_bigrams(english.words) if first == "new"}
    assert max(after, key=after.get) == "york"
    assert 0.5 < sum(map(math.exp, after.values())) < 1  # the rest is left for backing off


def test_an_ordinary_back_off_automaton_is_read_too():
    compiler = pywrapfst.Compiler()
    compiler.write("0 1 9 0 0.5\n0 2 1 1 1\n1 2 1 1 2\n1 1 2 2 3\n2 1 9 0 0.25\n1 4\n2 5\n")
    columns = read_ngrams(FstFile(compiler.compile().write_to_string()))
    unigrams = {(NO_HISTORY, 1, 2), (NO_HISTORY, 2, 3), (NO_HISTORY, BOUNDARY, 4)}
    assert set(zip(*columns, strict=True)) == unigrams | {(BOUNDARY, 1, 1), (1, BOUNDARY, 5)}


def test_the_stock_lexicon_is_recovered_whole(english):
    phones = english.phones
    assert phones.lexicon.keys() == english.words.keys()
    assert phones.lexicon["night"] == phones.lexicon["knight"]
    cat, tack = phones.lexicon["cat"][0], phones.lexicon["tack"][0]
    assert phones.in_word(phones.sounds(cat)[::-1]) == tack
    assert (phones.hmms[:, 1:] >= 0).all()


def test_the_flat_layout(english, tmp_path):
    assert Acoustics(flat_copy(english, tmp_path)).words == english.words


@pytest.mark.parametrize("name", ["final.mdl", "HCLr.fst", "Gr.fst"])
@pytest.mark.parametrize("size", [0, 60, 5000])
def test_a_file_cut_short_is_named(english, tmp_path, name, size):
    path = flat_copy(english, tmp_path) / name
    with path.open("rb") as file:
        head = file.read(size)
    path.unlink()
    path.write_bytes(head)
    acoustics = Acoustics(tmp_path)
    with pytest.raises(InputError, match=f"{name}: damaged"):
        _ = acoustics.general, acoustics.phones


def test_a_model_with_a_fixed_graph_is_refused_but_has_a_language(tmp_path):
    folder = tmp_path / "vosk-model-cn-0.22"
    (folder / "am").mkdir(parents=True)
    (folder / "am/final.mdl").touch()
    assert Acoustics(folder).language == "zh"
    with pytest.raises(InputError, match=r"no graph/HCLr\.fst"):
        _ = Acoustics(folder).words


def test_several_languages_are_none():
    spanish = ["y", "los", "las", "pero", "muy", "de"]
    assert language_of_words(spanish) == "es"
    assert language_of_words([*spanish, "eta", "ez", "dira"]) is None
