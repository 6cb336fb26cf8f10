import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from giati import InputError
from giati.text.tables import is_file_name, read_table


def cells(folder, text, **options):
    (path := folder / "table").write_bytes(text.encode())
    return [row.cells for row in read_table(path, **options).rows]


@pytest.mark.parametrize("is_data", [is_file_name, lambda cell: False])
@pytest.mark.parametrize(
    "text",
    [
        "audio\ttext\na.wav\tyes, please\nb.wav\tno\n",
        '\ufeffAudio, Text\r\na.wav,"yes, please"\r\n,\r\nb.wav,no',
        "Calls, 2024\n\naudio;text\na.wav;yes, please\nb.wav;no\n",
        '{"audio": "a.wav", "Text": "yes, please"}\n\n{"audio": "b.wav", "text": "no"}\n',
    ],
)
def test_every_form_gives_the_same_rows(tmp_path, text, is_data):
    rows = cells(tmp_path, text, names=["audio"], is_data=is_data)
    assert rows == [{"audio": "a.wav", "text": "yes, please"}, {"audio": "b.wav", "text": "no"}]


@pytest.mark.parametrize("said", [['"Go', 'home"'], ['"Go," I said', '"open']])
def test_quotes_in_a_scripts_tsv_are_text(tmp_path, said):
    text = "path\tsentence\n" + "".join(f"a.mp3\t{each}\n" for each in said)
    assert [row["sentence"] for row in cells(tmp_path, text, names=["path"])] == said


def test_without_a_header_no_row_is_lost(tmp_path):
    rows = cells(tmp_path, "house\tcasa\nsource\tfuente\n", names=["source"])
    assert rows == [{"1": "house", "2": "casa"}, {"1": "source", "2": "fuente"}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a,b,B\n1,2,3\n", "two columns are named 'b'"), ("a,b\n1,2\n1,2,3\n", "line 3: more cells")],
)
def test_unclear_tables_are_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        cells(tmp_path, text, names=["a"])


CELL = st.text('x,;" ñ', max_size=6).map(lambda text: f"x{text}x")


@settings(derandomize=True, max_examples=100, database=None, deadline=None)
@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=4), st.sampled_from("\t;,"))
def test_what_csv_writes_is_read_back(tmp_path_factory, rows, delimiter):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows([("a", "b"), *rows])
    found = cells(tmp_path_factory.getbasetemp(), text.getvalue(), names=["a"])
    assert found == [{"a": a, "b": b} for a, b in rows]
