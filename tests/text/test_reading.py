import gzip
import io
import zipfile
from types import SimpleNamespace

import pytest

from giati import InputError, read_lines, read_parallel
from giati.text.reading import MAX_LINE_CHARACTERS


def lines_of(tmp_path, data, name="file", **options):
    (tmp_path / name).write_bytes(data)
    return list(read_lines(tmp_path / name, **options))


@pytest.mark.parametrize(
    "data", [b"a\n\nb\n", b"\xef\xbb\xbfa\n\nb\n", b"a\r\n\r\nb\r\n", b"a\n\nb", b"a\r\rb\r"]
)
def test_saved_forms_read_as_the_clean_file(tmp_path, data):
    assert lines_of(tmp_path, data) == ["a", "", "b"]


@pytest.mark.parametrize("separator", "\u2028\x85\f\r")
def test_only_a_line_feed_ends_a_line(tmp_path, separator):
    assert lines_of(tmp_path, f"a{separator}b\nc\n".encode()) == [f"a{separator}b", "c"]


def test_characters_and_lines_survive_block_boundaries(tmp_path):
    lines = ["ñ" * size for size in range(0, 30_000, 1_001)]
    assert lines_of(tmp_path, gzip.compress("\n".join(lines).encode()), "file.gz") == lines


@pytest.mark.parametrize(
    ("data", "line"), [(b"a\n" * 20_000 + b"a\xf1o\n", 20_001), ("a\n".encode("utf-16-le"), 1)]
)
def test_other_encodings_are_refused_by_line(tmp_path, data, line):
    with pytest.raises(InputError, match=f"file, line {line}: .*`encoding=`"):
        lines_of(tmp_path, data)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_named_encoding_is_read(tmp_path, encoding):
    assert lines_of(tmp_path, "año\nb\n".encode(encoding), encoding=encoding) == ["año", "b"]


def test_an_endless_line_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 2: longer than the limit"):
        lines_of(tmp_path, b"a\n" + b"b" * 2 * MAX_LINE_CHARACTERS)


def test_sides_of_different_length_are_refused_with_both_counts(tmp_path):
    (tmp_path / "a").write_text("1\n2\n3\n")
    (tmp_path / "b").write_text("1\n2\n")
    with pytest.raises(InputError, match=r"a has 3 lines but .*b has 2"):
        read_parallel(tmp_path / "a", tmp_path / "b")


def test_blank_lines_at_the_end_of_one_side_do_not_count(tmp_path):
    (tmp_path / "a").write_text("1\n2\n \n\n")
    (tmp_path / "b").write_text("3\n4")
    assert read_parallel(tmp_path / "a", tmp_path / "b") == [("1", "3"), ("2", "4")]


def test_a_long_file_of_carriage_returns_is_lines(tmp_path):
    lines = [f"línea {n}" for n in range(MAX_LINE_CHARACTERS // 5)]
    assert lines_of(tmp_path, "\r".join(lines).encode()) == lines


@pytest.mark.parametrize("blocks", [[b"a\r", b"b\r"], [b"a\r", b"\nb\r", b"\n"]])
def test_a_stream_gives_each_line_as_it_arrives(monkeypatch, blocks):
    waiting = list(blocks)
    stream = SimpleNamespace(read1=lambda size: waiting.pop(0) if waiting else b"")
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=stream))
    lines = read_lines("-")
    assert (next(lines), list(waiting), list(lines)) == ("a", blocks[1:], ["b"])


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_spreadsheet_is_named_as_one(tmp_path, encoding):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(InputError, match=r"a\.xlsx is a spreadsheet.*CSV"):
        lines_of(tmp_path, data.getvalue(), "a.xlsx", encoding=encoding)


@pytest.mark.parametrize("encoding", ["hex", "rot13", "zlib", "undefined", "klingon"])
def test_only_encodings_of_text_are_taken(tmp_path, encoding):
    with pytest.raises(InputError, match="no such encoding of text"):
        lines_of(tmp_path, b"abcd", encoding=encoding)
