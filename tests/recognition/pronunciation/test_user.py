import pytest

from giati.base.errors import InputError
from giati.recognition.pronunciation.user import read_lexicon


def test_a_lexicon_as_people_save_it(tmp_path):
    path = tmp_path / "lexicon.txt"
    text = "\ufeffIrun\u0303a\t/i ˈɾ u ɲ a/\r\n\r\niruña\u00a0 i r u: n j a\r\nIRUÑA i ɾ u ɲ a"
    path.write_bytes(text.encode())
    assert read_lexicon(path) == {"iruña": ["i ɾ u ɲ a", "i r uː n j a"]}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"etxe", "has no phonemes"),
        (b"hello HH AH0 L OW1", "'HH' is not IPA"),
        (b"a" + b" a" * 101, "limit"),
        (b"iru\xf1a i", "`encoding=`"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = tmp_path / "lexicon.txt"
    path.write_bytes(b"sol s o l\n" + line)
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read_lexicon(path)
