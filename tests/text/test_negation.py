import pytest

from giati.text.negation import is_negated
from giati.text.tokens import GLUE, tokenise


@pytest.mark.parametrize(
    ("lang", "tokens", "expected"),
    [
        ("eu", ["ez", "da"], True),
        ("eu", ["kolor", GLUE + "ez"], False),
        ("eu", ["balio", GLUE + "gabea"], True),
        ("es", tokenise("Sin embargo, funciona."), False),
        ("es", tokenise("Sin embargo, ninguna funciona."), True),
        ("en", tokenise("It doesn’t."), True),
    ],
)
def test_negators_are_told_from_endings_and_idioms(lang, tokens, expected):
    assert is_negated(tokens, lang) is expected
