from itertools import product

import kenlm
import pytest

import giati
from giati.training.alignment.pharaoh import read_alignments
from giati.training.segments.chunk_file import read_chunks
from tests.toy import HOTEL, SETTINGS

SYLLABLES = ["ba", "ke", "li", "mo", "nu"]
NOUNS = [(f"x{a}{b}", f"{b}{a}r") for a, b in product(SYLLABLES, repeat=2)]
CASES = [("", ""), ("from", "tik"), ("with", "ekin"), ("for", "entzat")]
INFLECTED = [
    (f"{preposition} {noun}".strip(), stem + ending)
    for (noun, stem), (preposition, ending) in product(NOUNS, CASES)
]
# Either translation of `bank` is as good as the other.
BANKS = [("bank", "banco"), ("bank", "orilla"), ("the", "una")] * 3
BIGRAMS = """\\data\\
ngram 1=5
ngram 2=1

\\1-grams:
-9\t<unk>
-99\t<s>\t0
-1\t</s>
-1\t{liked}
-8\t{other}

\\2-grams:
-0.5\t<s> {liked}

\\end\\
"""
either_bank = pytest.mark.parametrize(
    ("liked", "other"), [("banco", "orilla"), ("orilla", "banco")]
)


@pytest.mark.parametrize("direction", [1, -1], ids=["written", "read"])
def test_an_unseen_form_is_made_of_its_stem_and_ending(direction):
    pairs = [pair[::direction] for pair in INFLECTED]
    source, target = pairs.pop(1)
    translation = giati.Translator(giati.train(pairs * 2)).translate(source)
    assert (translation.text, translation.unknown) == (target, ())


@either_bank
def test_target_text_decides_between_translations(liked, other, tmp_path):
    model = giati.train(BANKS, target_text=[liked, f"una {liked} nueva", ""] * 20)
    assert giati.Translator(model).translate("bank").text == liked
    giati.export(model, tmp_path)
    oracle = kenlm.Model(str(tmp_path / "target.arpa"))
    assert oracle.score(liked) > oracle.score(other)


@either_bank
def test_a_users_language_model_decides_between_translations(liked, other, tmp_path):
    (tmp_path / "lm").write_text(BIGRAMS.format(liked=liked, other=other))
    translator = giati.Translator(giati.train(BANKS), target_lm=giati.TargetLM(tmp_path / "lm"))
    translation = translator.translate("bank", explain=True)
    assert translation.text == liked
    assert translation.features["target_lm"] > 0
    assert sum(translation.features.values()) == pytest.approx(translation.score, abs=1e-3)


@either_bank
@pytest.mark.parametrize("plain", [True, False])
def test_back_translation_makes_more_pairs(liked, other, plain):
    settings = giati.Settings(plain=plain, back_translate=True)
    model = giati.train(BANKS, settings, target_text=[liked, ""] * 10)
    assert model.pairs == len(BANKS) + 10
    assert [each.text for each in giati.Translator(model).nbest("bank", 2)] == [liked, other]


@pytest.mark.parametrize("kind", SETTINGS)
def test_a_word_that_the_corpus_never_translates_does_not_stop_the_search(kind):
    pairs = [*HOTEL, *((f"Pues {source}", target) for source, target in HOTEL)] * 2
    translator = giati.Translator(giati.train(pairs, SETTINGS[kind]))
    assert "Ane" in translator.translate("pues pues Ane pues").text


@pytest.mark.parametrize(
    ("settings", "text", "cause"),
    [
        ({"back_translate": True}, [], "lines of `target_text=`"),
        ({"plain": True}, ["a"], "no target n-gram"),
        ({"classes": "file"}, [], "`source_classes=`"),
        ({"classes": "x"}, [], "no such classes"),
        ({"segments": "x"}, [], "no such segments"),
        ({"class_count": -1}, [], "from 1 to"),
        ({"kind": "word", "classes": "lemma"}, [], "has no classes"),
        ({"kind": "word", "segments": "linguistic"}, [], "has no segments"),
    ],
)
def test_choices_that_cannot_be_met_are_refused(settings, text, cause):
    with pytest.raises(giati.InputError, match=cause):
        giati.train(HOTEL, giati.Settings(**settings), target_text=text)


def test_links_and_chunks_follow_words_that_are_cut(tmp_path):
    pairs = [(f"{target} da", f"is {source}") for source, target in INFLECTED]
    source, target = pairs.pop(1)
    files = {
        "chunks": [left.replace(" ", " | ") for left, _ in pairs],
        "links": ["0-1 0-2 1-0" if right.count(" ") == 2 else "0-1 1-0" for _, right in pairs],
    }
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines))
    given = giati.Annotations(
        read_alignments(tmp_path / "links", pairs), read_chunks(tmp_path / "chunks", pairs)
    )
    model = giati.train(pairs, giati.Settings(segments="file"), annotations=given)
    assert giati.Translator(model).translate(source).text == target
