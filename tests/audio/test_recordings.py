import pytest

from giati.audio.recordings import list_recordings
from giati.base.errors import InputError


def test_folders_are_expanded_in_natural_order(tmp_path):
    wanted = [tmp_path / name for name in ("a2.wav", "A10.MP3", "b/9/x.flac", "b/10/x.ogg")]
    for file in wanted + [tmp_path / name for name in ("._a2.wav", ".git/x.wav", "notes.txt")]:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    (tmp_path / "b/up").symlink_to(tmp_path)
    found = list_recordings(["./gone.wav", str(tmp_path), "-"])
    assert found == ["./gone.wav", *map(str, wanted), "-"]


def test_a_folder_without_audio_is_refused(tmp_path):
    with pytest.raises(InputError, match="no audio files"):
        list_recordings([str(tmp_path)])


@pytest.mark.parametrize(
    "text",
    [
        "a, b.wav\nsub/c.mp3\n",
        '\ufeff"a, b.wav" \r\n\r\nsub\\c.mp3',
        'a, b.wav\t"open quote\nsub/c.mp3\ttwo\n',
        "id\tPath\n1\ta, b.wav\n2\tsub/c.mp3\n",
        'id,audio\n1,"a, b.wav"\n2,sub/c.mp3\n,\n',
        "Calls\na, b.wav\nsub/c.mp3\tone\ttwo\n",
        'sub,file,note,note\n1,"a, b.wav",w,x\n2,sub/c.mp3,y,z\n',
        "a, b.wav\rsub/c.mp3\r",
        'audio,text\n"a, b.wav",a\ttab\nsub/c.mp3,two\n',
        "Calls\n\nfile;text\na, b.wav;one\nsub/c.mp3;two\n",
        'clip,text\n"a, b.wav","two\nlines"\nsub/c.mp3,two\n',
        '{"audio": "a, b.wav"}\n\n{"id": 2, "audio": "sub/c.mp3"}\n',
    ],
)
def test_every_form_of_manifest_gives_the_same(tmp_path, text):
    (manifest := tmp_path / "list").write_bytes(text.encode())
    found = list_recordings(["first.wav"], str(manifest))
    assert found == ["first.wav", str(tmp_path / "a, b.wav"), str(tmp_path / "sub/c.mp3")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("audio\n", "names no recordings"),
        ("", "names no recordings"),
        ("1\ta.wav\n", "line 1: put the path first"),
        ("id,audio\n1,a.wav\n2,\n", "line 3: the row names no"),
        ('a.wav,x\nb.wav,"cut\nshort\n', "line 2: broken row"),
        ('{"audio": "a.wav"}\n{"audio": 3}\n', "line 2: the row has no path"),
        ('{"audio": \n', "line 1: not one JSON"),
    ],
)
def test_a_bad_manifest_is_refused(tmp_path, text, message):
    (manifest := tmp_path / "list").write_text(text)
    with pytest.raises(InputError, match=message):
        list_recordings([], str(manifest))


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("gone\nb.wav\n", ["gone"]),
        ("audio\none\ntwo\nb.wav\n", ["one", "two"]),
        ("Calls\n\none\ntwo\nb.wav\n", ["one", "two"]),
        ("File name\nb.wav\n", []),
        ("take\thello\nb.wav\tbye\n", ["take"]),
        ("sub/gone,hello\nb.wav,bye\n", ["sub/gone"]),
        ("grabación,texto\ngone,hello\nb.wav,bye\n", ["gone"]),
    ],
)
def test_a_path_without_an_ending_keeps_its_row(tmp_path, text, first):
    (tmp_path / "take").touch()
    (manifest := tmp_path / "list").write_text(text, "utf-8")
    assert list_recordings([], str(manifest)) == [str(tmp_path / x) for x in [*first, "b.wav"]]
