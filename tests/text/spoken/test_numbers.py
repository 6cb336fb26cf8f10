import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from giati.text.spoken.cardinals import cardinals_of
from giati.text.spoken.numbers import Numbers

GENERAL = [
    ("en", "121", "one hundred twenty one"),
    ("en", "121", "a hundred and twenty one"),
    ("en-GB", "2300005", "two million three hundred thousand and five"),
    ("en", "007", "oh oh seven"),
    ("en", "3.05", "three point oh five"),
    ("es", "21", "veintiún"),
    ("es", "106", "ciento seis"),
    ("es", "501", "quinientas una"),
    ("es", "3,25", "tres coma veinticinco"),
    ("es", "0,05", "cero punto cero cinco"),
    ("eu", "75", "hirurogeita hamabost"),
    ("eu", "1984", "mila bederatziehun eta laurogeita lau"),
    ("eu", "1200000", "milioi bat eta berrehun mila"),
    ("eu", "3,5", "hiru koma bost"),
    ("fr", "97", "quatre vingt dix sept"),
    ("de", "121", "einhunderteinundzwanzig"),
]
KNOWN_ONLY = [
    ("en", "1905", "nineteen oh five"),
    ("en", "325", "three twenty five"),
    ("en", "5:30", "half past five"),
    ("en", "17:05", "five oh five"),
    ("en", "5:00", "five o'clock"),
    ("en", "1,250.5", "one thousand two hundred fifty point five"),
    ("es", "7.250", "siete mil doscientas cincuenta"),
    ("es", "12:45", "una menos cuarto"),
    ("es", "3-05", "tres cinco"),
    ("eu", "5:30", "bost eta erdiak"),
]


def read(numbers, words):
    found = numbers.readings(["xx", *words, "xx"])
    return [token for start, end, token in found if (start, end) == (1, len(words) + 1)]


@pytest.mark.parametrize(("lang", "token", "said"), GENERAL + KNOWN_ONLY)
def test_spells_and_reads_known_numbers(lang, token, said):
    numbers = Numbers(lang, [token])
    assert tuple(said.split()) in numbers.spell(token)
    assert read(numbers, said.split())[0] == token


@pytest.mark.parametrize(("lang", "token", "said"), GENERAL)
def test_reads_unseen_numbers(lang, token, said):
    assert read(Numbers(lang), said.split()) == [token]


@pytest.mark.parametrize(
    ("lang", "token", "said"),
    [
        ("es", "7.250", "siete mil doscientos cincuenta"),
        ("en", "7.250", "seven point two five zero"),
        ("en", "1984", "nineteen eighty four"),
        ("en", "007", "zero zero seven"),
        ("es", "1", "uno"),
    ],
)
def test_the_commonest_comes_first(lang, token, said):
    assert Numbers(lang).spell(token)[0] == tuple(said.split())


def test_gives_every_span_and_no_other():
    found = Numbers("en").readings(["oh", "a", "room", "and", "twenty", "one", "two", "point"])
    assert list(found) == [(4, 5, "20"), (4, 6, "21"), (5, 6, "1"), (5, 7, "12"), (6, 7, "2")]


@pytest.mark.parametrize("lang", [None, "", "xx"])
def test_other_languages_have_no_spellings(lang):
    assert Numbers(lang).spell("12") == list(Numbers(lang, ["12"]).readings(["twelve"])) == []


def test_a_huge_number_is_said_digit_by_digit():
    assert Numbers("es").spell("9" * 5000) == [("nueve",) * 5000]


@pytest.mark.parametrize("lang", ["en", "es", "eu", "fr", "de", "pt", "ca"])
@settings(max_examples=40, derandomize=True, deadline=None)
@given(number=st.integers(0, 9999) | st.integers(0, 999_999_999))
def test_reads_back_what_it_spells(lang, number):
    for said in cardinals_of(lang).spell(number):
        assert read(Numbers(lang), said.split()) == [str(number)]
