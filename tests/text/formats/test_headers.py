import pytest

from giati import InputError, read_corpus

HEADERS = [
    "Spanish|Basque",
    "Español|Euskara",
    "CASTELLANO|Euskera",
    "gaztelania|vasco",
    "spa|eus",
    "es_ES|baq",
    "Spanish (Spain)|Basque text",
    "Source (es)|Target (eu)",
    "text_es|Texto en euskera",
]


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("title", ["", "Phrases|\n\n", "Exported|4 May\n"])
@pytest.mark.parametrize(("name", "between"), [("a.tsv", "\t"), ("a.csv", ";")])
def test_a_header_sets_the_direction(saved, header, title, name, between):
    path = saved(f"{title}{header}\nsí|bai\n".replace("|", between), name)
    assert read_corpus(path, "es", "eu") == [("sí", "bai")]
    assert read_corpus(path, "eus", "es") == [("bai", "sí")]
    if "May" not in title:
        assert read_corpus(path) == read_corpus(path, None, "eu") == [("sí", "bai")]
        assert read_corpus(path, "eu") == [("bai", "sí")]


@pytest.mark.parametrize(
    ("text", "languages", "expected"),
    [
        ("id,Inglés,Francés,Español,notes\n1,yes,oui,sí,", ("es", "en"), [("sí", "yes")]),
        ("sep=;\na, b;c, d", (), [("a, b", "c, d")]),
        ("Embosi,French\na,b", ("fr",), [("b", "a")]),
        ("mdw,fra\na,b", ("fr", "mdw"), [("b", "a")]),
        ("es-MX,es-ES\ncarro,coche", ("es-ES", "es-MX"), [("coche", "carro")]),
        ("Translation,Source text\na,b", (), [("b", "a")]),
        ("inglés,English\nsí,yes", ("es", "en"), [("inglés", "English"), ("sí", "yes")]),
        ("sí,yes\nes,is", ("es", "en"), [("sí", "yes"), ("es", "is")]),
        ("no,no\nsí,yes", (), [("no", "no"), ("sí", "yes")]),
    ],
)
def test_headers_and_pairs_that_look_like_them(saved, text, languages, expected):
    assert read_corpus(saved(text, "a.csv"), *languages) == expected


@pytest.mark.parametrize(
    ("text", "languages", "cause"),
    [
        ("Spanish,English\na,b", ("fr",), "line 1: nothing is in fr; the file has es, en"),
        ("es,en,fr\na,b,c", (), "line 1: .*choose with"),
        ("xq,fr\na,b", ("fr",), "line 1: ambiguous"),
        ("es,en\nsí, claro,yes\nno,no", (), "line 2: ambiguous: 3 fields"),
    ],
)
def test_unclear_tables_are_refused(saved, text, languages, cause):
    with pytest.raises(InputError, match=cause):
        read_corpus(saved(text, "a.csv"), *languages)
