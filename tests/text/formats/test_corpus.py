import csv
import gzip
import io

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from giati import InputError
from giati.text.corpora.reading import read_corpus

seeded = settings(derandomize=True, deadline=None, database=None)

PAIRS = [("el año", "urtea"), ("sí", "bai")]
BACKWARDS = [pair[::-1] for pair in PAIRS]
TMX = """<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="es-ES"/><body>
<tu><note>no</note><tuv xml:lang="eu"><seg>ur<hi>tea</hi></seg></tuv>
<tuv xml:lang="es-ES"><seg><bpt i="1">&lt;a <sub>no</sub></bpt>el<ph>br</ph>año
<ept i="1">&lt;/a></ept></seg></tuv></tu>
<tu><tuv lang="ES"><seg>s&#237;</seg></tuv><tuv lang="eu_ES"><seg>bai</seg></tuv></tu>
<tu><tuv xml:lang="es"><seg>solo</seg></tuv></tu>
</body></tmx>"""
PO = r"""msgid ""
msgstr "Language: eu_ES\nContent-Type: text/plain; charset=UTF-8\n"

msgctxt "date"
msgid ""
"el\n"
"año"
msgstr "urtea"

#, fuzzy
msgid "dudoso"
msgstr "zalantza"

msgid "vacío"
msgstr ""

msgid "sí"
msgstr "bai"

#~ msgid "viejo"
#~ msgstr "zaharra"
"""
MO = polib.pofile(PO).to_binary()
FILES = {
    "a.tsv": "el año\turtea\nsí\tbai\n".encode(),
    "a.txt": "el año ||| urtea\nsí ||| bai\n".encode(),
    "a.TMX": TMX.encode(),
    "a.po": PO.encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_as_it_is_saved(saved, name):
    data = FILES[name]
    windows = b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n\r\n"
    assert read_corpus(saved(data, name)) == PAIRS
    assert read_corpus(saved(windows, name)) == PAIRS
    assert read_corpus(saved(gzip.compress(data), name + ".gz")) == PAIRS
    assert read_corpus(saved(data.replace("í".encode(), "í\u2028".encode()), name)) == PAIRS
    latin = saved(data.decode().encode("cp1252"), name)
    assert read_corpus(latin, encoding="cp1252") == PAIRS
    with pytest.raises(InputError, match=r"line \d.*`encoding=`"):
        read_corpus(latin)


@pytest.mark.parametrize(
    ("content", "name"), [(TMX.encode("utf-16"), "a.tmx"), (PO, "a.po"), (MO, "a.mo")]
)
def test_the_direction_follows_the_languages(saved, content, name):
    path = saved(content, name)
    for source, target in [("es", "eu"), ("es", None), (None, "eu"), ("es-ES", "EU")]:
        assert sorted(read_corpus(path, source, target)) == PAIRS
        assert sorted(read_corpus(path, target, source)) == sorted(BACKWARDS)
    with pytest.raises(InputError, match=f"{name}: .*fr"):
        read_corpus(path, "es", "fr")


def test_variants_of_one_language_are_told_apart(saved):
    variants = [("es-MX", "carro"), ("es", "auto"), ("es-ES", "coche"), ("eu", "autoa")]
    unit = "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in variants)
    path = saved(f"<tmx><body><tu>{unit}</tu></body></tmx>", "a.tmx")
    assert read_corpus(path, "es-ES", "es-MX") == [("coche", "carro")]
    assert read_corpus(path, "es") == [("auto", "autoa")]
    with pytest.raises(InputError, match="has es, es-es, es-mx, eu; choose"):
        read_corpus(path)


@pytest.mark.parametrize(
    ("forms", "expected"),
    [("x", ["ax", "bx"]), ("xy", ["ax", "by"]), ("xyz", ["ax"]), ("012345", ["a1"])],
)
def test_plural_forms(saved, forms, expected):
    translations = "".join(f'msgstr[{n}] "{form}"\n' for n, form in enumerate(forms))
    path = saved(f'msgid "a"\nmsgid_plural "b"\n{translations}', "a.po")
    assert read_corpus(path) == [tuple(pair) for pair in expected]


@seeded
@given(
    st.lists(st.tuples(st.text('a" ,\n\\'), st.text('a" \t|')), max_size=4),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_tsv_as_spreadsheets_save_it(saved, pairs, quoting):
    pairs, text = [*pairs, *PAIRS], io.StringIO()
    csv.writer(text, csv.excel_tab, quoting=quoting).writerows((*pair, "") for pair in pairs)
    expected = [tuple(" ".join(side.split()) for side in pair) for pair in pairs]
    assert read_corpus(saved(text.getvalue(), "a.tsv")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"a" b\tc\n"d"\te', [('"a" b', "c"), ('"d"', "e")]),
        ('"a\tb\nc"\td', [('"a', "b"), ('c"', "d")]),
        ("a ||| b\tc\n\nd\t\ne\tf", [("a ||| b", "c"), ("", ""), ("d", ""), ("e", "f")]),
        ("a\tb ||| c\nd |||", [("a b", "c"), ("d", "")]),
        ("a\t|||\tb", [("a", "b")]),
        ("Source\tTarget\na\tb", [("a", "b")]),
        ("eu\tes\na\tb", [("b", "a")]),
    ],
)
def test_lines_as_they_are_typed(saved, text, expected):
    assert read_corpus(saved(text), "es", "eu") == expected


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ('"a\nb"\tc\nd\te\tf', "a.tsv", "line 3: ambiguous: 3 fields"),
        ("a\tb\rc\td\ne\tf", "a.tsv", "line 1: a carriage return"),
        ("a\tb\nc", "a.tsv", "line 2: 1 field"),
        ("a ||| b ||| c", "a.txt", "line 1: ambiguous: 3 fields"),
        ("a\tb ||| c", "a.txt", "ambiguous: .*tsv"),
        (TMX[:-20], "a.tmx", "line 7: broken XML"),
        ("<html/>", "a.tmx", "line 1: not TMX"),
        (TMX.replace("bai", "&nbsp;"), "a.tmx", "line 6: entity 'nbsp'"),
        ('<!DOCTYPE tmx [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><tmx/>', "a.tmx", "entity 'a'"),
        ('<!DOCTYPE tmx [<!ENTITY a SYSTEM "a.txt">]><tmx>&a;</tmx>', "a.tmx", "entity 'a'"),
        (gzip.compress(TMX.encode(), mtime=0)[:-30], "a.tmx.gz", "broken gzip"),
        ('msgid "a"\nmsgstr "bc', "a.po", "line 2: .*closing quote"),
        ('msgid "a"\nhola', "a.po", "line 2: not gettext"),
        (MO[:-3], "a.mo", "not a whole"),
    ],
)
def test_errors_name_the_place_and_the_cause(saved, content, name, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_corpus(saved(content, name))


@pytest.mark.parametrize("name", [*FILES, "a.mo"])
@seeded
@given(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=3))
def test_damage_gives_pairs_or_one_line(saved, name, where, cut, patch):
    data = FILES.get(name, MO)
    place = int(where * len(data))
    try:
        pairs = read_corpus(saved(data[:place] + patch + data[place + cut :], name))
    except InputError as error:
        assert name in str(error) and "\n" not in str(error)
    else:
        assert all(len(pair) == 2 and "\n" not in "".join(pair) for pair in pairs)


@pytest.mark.parametrize(
    ("control", "kept"),
    [("\v", " "), ("&#11;", " "), ("&#x1F;", ""), ("\x1e", "-"), ("&#65;", "A")],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_control_characters_in_tmx_are_cleaned(saved, control, kept, encoding):
    many = 30_000  # so that some stand across the blocks that are read
    path = saved(TMX.replace("bai", f"b{control}ai" * many).encode(encoding), "a.tmx")
    assert read_corpus(path) == [PAIRS[0], ("sí", f"b{kept}ai" * many)]


@pytest.mark.parametrize(
    ("charset", "year"),
    [
        ("ISO-8859-1", "año".encode("latin-1")),
        ("ISO-8859-1", rb"a\361o"),
        ("ISO-8859-1", "año".encode()),
        ("UTF-8", rb"a\303\261o"),
        ("CHARSET", rb"\141\xc3\xb1o"),
    ],
)
def test_a_po_file_is_read_in_its_own_charset(saved, charset, year):
    text = PO.replace("UTF-8", charset).replace("í", "i").replace('"bai"', r'"\\101\042"')
    path = saved(text.encode().replace("año".encode(), year), "a.po")
    assert read_corpus(path) == [PAIRS[0], ("si", '\\101"')]


def test_an_mo_file_is_read_in_its_own_charset(saved):
    catalogue = polib.pofile(PO.replace("UTF-8", "ISO-8859-1"))
    assert sorted(read_corpus(saved(catalogue.to_binary(), "a.mo"))) == PAIRS


@seeded
@given(st.lists(st.tuples(*[st.text('x" ,;\n')] * 2), max_size=4), st.sampled_from(",;"))
def test_csv_as_spreadsheets_save_it(saved, pairs, delimiter):
    pairs, text = [*((f"x{a}", f"x{b}") for a, b in pairs), *PAIRS], io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(pairs)
    expected = [tuple(" ".join(side.split()) for side in pair) for pair in pairs]
    assert read_corpus(saved(text.getvalue(), "a.csv")) == expected
