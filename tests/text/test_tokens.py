import pytest
from hypothesis import given
from hypothesis import strategies as st

from giati.text.casing import Casing, usual_spellings
from giati.text.tokens import GLUE, detokenise, tokenise
from tests.toy import quick


@pytest.mark.parametrize(
    "text",
    [
        "¿Qué tal, señor O'Brien?",
        "Egin klik 'Ados' botoian (elkarrizketa-koadroan).",
        'He said: "wait... until 5:30pm!"',
        r"See https://example.org/a?b=1, C:\dir\x or Len(x) at 50%.",
        "<s> <unk> <eps> ||| [x] &amp; a\\b",
        "नमस्ते दुनिया। كيف؟",
        "我爱你，（3个）。",
        "„Hallo“, »x« 1 250 000 € (+34 943 12 34 56) {archivo} %s%% %s-ren $HOME/x %03lo `a' `b`",
    ],
)
def test_written_text_comes_back_as_it_was(text):
    assert detokenise(tokenise(text)) == text


@quick
@given(st.text("ab1.,¿?'\"()-/:& é\t"))
def test_no_character_is_lost(text):
    assert detokenise(tokenise(text)).replace(" ", "") == "".join(text.split())


@pytest.mark.parametrize(
    "typed",
    ["¿ Sí , a las 5 : 30 ?", "¿Si\u0301,  a\u00a0las\t5:30?", "\ufeff¿Sí, a\u2028las 5:30? "],
)
def test_other_ways_of_typing_give_the_same_tokens(typed):
    assert tokenise(typed) == tokenise("¿Sí, a las 5:30?")


def test_compounds_and_endings_open_up():
    pieces = [token.strip(GLUE) for token in tokenise("menu-barra 10ean 2027-01-02")]
    assert pieces == ["menu", "-", "barra", "10", "ean", "2027-01-02"]


def test_a_capital_is_kept_only_where_it_is_the_words_own():
    spellings = usual_spellings(map(tokenise, ["Today I saw Bilbao.", "Bilbao is near. NATO too."]))
    assert [spellings[word] for word in ("today", "i", "bilbao", "nato")] == [
        "today",
        "I",
        "Bilbao",
        "NATO",
    ]


def test_sentences_get_capitals_but_abbreviations_do_not_end_them():
    casing = Casing.learn([tokenise("Pens etc. are here. Take one.")])
    tokens = tokenise("¿pens etc. too? iPhone. yes")
    casing.capitalise(tokens, verbatim=())
    assert detokenise(tokens) == "¿Pens etc. too? iPhone. Yes"
