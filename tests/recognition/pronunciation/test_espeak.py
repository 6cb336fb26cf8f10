import random

import pytest

from giati.base.errors import InputError
from giati.recognition.pronunciation.espeak import phonemise


def test_phonemes_come_without_stress():
    assert phonemise(["etxea", "", "..."], "eu") == [("e", "tʃ", "e", "a"), (), ()]


def test_no_word_disturbs_its_neighbours():
    chance = random.Random(0)
    pieces = [*"ab1.,;:!?¿…。\n\r\0\x01\u2028 <>-_%€😀", "[[", "]]", "\ud800", "9" * 90]
    odd = ["".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(100)]
    said = phonemise([word for other in odd for word in (other, "sol")], "es")
    assert said[1::2] == [("s", "o", "l")] * len(odd)


@pytest.mark.parametrize("lang", ["zz", "", "../es", "--help"])
def test_an_unknown_language_is_refused(lang):
    with pytest.raises(InputError, match="has no language"):
        phonemise(["sol"], lang)
