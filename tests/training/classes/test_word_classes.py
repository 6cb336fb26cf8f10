import pytest

from giati.base.errors import InputError
from giati.base.ragged import Ragged
from giati.text.tokens import tokenise
from giati.text.vocabulary import RESERVED
from giati.training.classes.methods import word_classes
from giati.training.classes.mkcls import read_classes


def classes(text, method, **options):
    found = word_classes([*RESERVED, *tokenise(text)], Ragged.of([]), method, **options).tolist()
    assert found[:3] == [0, 1, 2]
    return found[3:]


def test_forms_of_a_word_share_a_class():
    assert classes("casa Casas quiero queremos.", "lemma", lang="es") == [3, 3, 4, 4, 5]
    assert classes("mendia mendiak menditik euria", "lemma", lang="eu") == [3, 3, 3, 4]
    assert set(classes("etxe etxea etxean etxeetako etxearekin", "lemma", lang="eu")) == {3}
    assert classes("kissa kissat talo", "lemma", lang="fi") == [3, 3, 4]


def test_a_file_matches_whatever_the_case_or_spacing():
    given = {"CASA": "1", "puerta": "1", "Puerta": "2", ",": "2", "<unk>": "1"}
    assert classes("casa puerta, sol mar <unk>", "file", given=given) == [3, 3, 4, 5, 6, 3]


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("lemma", {}, "`source_lang=`"),
        ("lemma", {"lang": "xx"}, "'xx'"),
        ("lemma", {"lang": "español"}, "'español'"),
        ("file", {"given": {"etxe": "1"}}, "no word"),
    ],
)
def test_what_gives_no_classes_is_refused(method, options, message):
    with pytest.raises(InputError, match=message):
        classes("casa", method, **options)


def test_a_file_as_saved_reads_as_a_clean_one(tmp_path):
    path = tmp_path / "classes"
    path.write_bytes("\ufeffdi\u0301a\t2\r\n\r\n sol  noun \r\ndía 2".encode())
    assert read_classes(path) == {"día": "2", "sol": "noun"}


@pytest.mark.parametrize(
    ("text", "message"),
    [("a 1\nb\n", "line 2: 'b' is not"), ("a 1\na 2\n", "line 2: 'a' is already"), ("\n", "no cl")],
)
def test_a_bad_file_is_refused(tmp_path, text, message):
    (path := tmp_path / "classes").write_text(text)
    with pytest.raises(InputError, match=message):
        read_classes(path)
