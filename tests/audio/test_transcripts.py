import json
import logging
from pathlib import Path

import pytest

from giati.audio.transcripts.reading import read_transcribed
from giati.base.errors import InputError


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files, sounds=""):
    """The sound files are empty: nothing here may decode them."""
    for name, text in {**dict.fromkeys(sounds.split(), ""), **files}.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def read(path):
    usable, set_aside = read_transcribed(path)
    return [tuple(recording) for recording in usable], dict(set_aside)


@pytest.mark.parametrize(
    "manifest",
    [
        "audio\ttext\na.wav\tSí, señor\nb.wav\tno\n",
        "\ufeffMy list\r\n\r\nTranscript;File Name\r\nSi\u0301,  señor;a.wav\r\nno;b.wav",
        'wav_filename,wav_filesize,transcript\na.wav,9,"Sí, señor"\nb.wav,9,no\n',
        "a.wav\tSí, señor\nb.wav\tno\n",
        "Sí, señor\ta.wav\nno\tb.wav\n",
        "path\tsentence\na\tSí, señor\nb\tno\n",
        '{"audio_filepath": "a.wav", "duration": 1.2, "text": "Sí, señor"}\n'
        '{"audio_filepath": "b.wav", "duration": 3, "text": "no"}\n',
    ],
)
def test_manifests_as_people_save_them(manifest):
    write({"d/list": manifest}, "d/a.wav d/b.wav")
    assert read("d/list") == ([("d/a.wav", "Sí, señor", 0, None), ("d/b.wav", "no", 0, None)], {})


def test_times_in_a_manifest():
    row = {"audio": "a.wav", "text": "bat", "offset": 1.5, "duration": 2}
    table = "audio;text;start;end\na.wav;bat;1,5;0:03.5\n"
    write({"m.jsonl": json.dumps(row), "m.csv": table, "bad.csv": table + "a.wav;bi;x;9"}, "a.wav")
    assert read("m.jsonl") == read("m.csv") == ([("a.wav", "bat", 1.5, 3.5)], {})
    with pytest.raises(InputError, match="line 3: 'x' is no time"):
        read("bad.csv")


def test_rows_that_cannot_be_used_are_named():
    rows = "audio,text\na.wav,bat\na.wav,bat\nb.wav,\nc.wav,hiru\n,lau\n"
    write({"d/metadata.csv": rows}, "d/a.wav d/b.wav d/e.wav")
    assert read("d")[1] == {
        "d/a.wav": "listed before, with the same text",
        "d/b.wav": "its transcript is empty",
        "d/c.wav": "no such sound file",
        "d/metadata.csv, line 6": "the row names no sound file",
        "d/e.wav": "metadata.csv lacks it",
    }


def test_a_manifest_with_no_text_is_refused():
    write({"m.csv": "audio,speaker\na.wav,Ane\n"}, "a.wav")
    with pytest.raises(InputError, match="it lacks text"):
        read("m.csv")


def test_common_voice(caplog):
    head = "client_id\tpath\tsentence\tup_votes\n"
    rows = ['x\t1.mp3\t"Bai, esan zuen\t2\n', 'x\t2.mp3\tEz"\t2\n', 'y\t3.mp3\t"""Ba"" da"\t2\n']
    tables = {"cv/eu/validated.tsv": head + "".join(rows), "cv/eu/train.tsv": head + rows[1]}
    write(tables, " ".join(f"cv/eu/clips/{n}.mp3" for n in range(1, 5)))
    with caplog.at_level(logging.INFO, "giati"):
        assert [row[1] for row in read("cv")[0]] == ['"Bai, esan zuen', 'Ez"', '"Ba" da']
    assert "validated.tsv, which lists 3 of the 4 clips" in caplog.text
    assert read("cv/eu/train.tsv") == ([("cv/eu/clips/2.mp3", 'Ez"', 0, None)], {})
    write({"cv/eu/validated.tsv": 'Path;Sentence\n1.mp3;"Bai; ez"\n'})
    assert read("cv") == ([("cv/eu/clips/1.mp3", "Bai; ez", 0, None)], {})
    write({"cv/es/validated.tsv": head})
    with pytest.raises(InputError, match=r"several languages \(es, eu\)"):
        read("cv")


def test_kaldi_folder(tmp_path):
    files = {
        "wav.scp": "r1 wav/a.wav\nr2 touch ran |\nr3 wav/a.wav\n",
        "segments": "u1 r1 5E-01 2 0\nu2 r1 2 -1\nu3 r2 0 1\nu4 r1 5 6\nu5 r9 0 1\n",
        "text": "u1 bat [noise] bi\nu2\thiru\nu3 lau\nu5 bost\nu6 sei\n",
    }
    write({f"s5/data/train/{name}": text for name, text in files.items()}, "s5/wav/a.wav")
    usable, set_aside = read("s5/data/train")
    sound = str(tmp_path.resolve() / "s5/wav/a.wav")
    assert usable == [(sound, "bat bi", 0.5, 2), (sound, "hiru", 2, None)]
    assert list(set_aside) == ["u3", "u4", "u5", "u6", "r3"]
    assert "never run" in set_aside["u3"] and not list(tmp_path.rglob("ran"))
    assert read("s5/data/train/wav.scp")[0] == usable


def test_nothing_usable_is_refused_by_cause():
    write({"d/wav.scp": "u sox a.sph -t wav - |\n", "d/text": "u bat\n"})
    with pytest.raises(InputError, match=r"u: wav\.scp gives a command"):
        read("d")


def test_text_beside_sound():
    texts = {"d/a.txt": "bat\r\nbi\r\n", "d/b.lab": "hiru", "d/c.wav.txt": "lau", "d/x.txt": "ez"}
    texts["d/19/19-1.trans.txt"] = "19-1-0 ONE TWO\n19-1-1 THREE\n"
    write(texts, "d/a.WAV d/b.ogg d/c.wav d/y.wav d/19/19-1-0.flac d/._a.wav")
    usable, set_aside = read("d")
    assert [row[:2] for row in usable] == [
        ("d/19/19-1-0.flac", "ONE TWO"),
        ("d/a.WAV", "bat bi"),
        ("d/b.ogg", "hiru"),
        ("d/c.wav", "lau"),
    ]
    assert set(set_aside) == {"d/x.txt", "d/y.wav", "d/19/19-1.trans.txt, line 2"}


SRT = """1
00:00:01,000 --> 00:00:06,000
{\\an8}<i>ANE: Kaixo,</i>
- zer moduz? (barreak)

2
00:00:06,100 --> 00:00:12,000
Hau da: ondo & pozik

3
00:00:12,000 --> 00:00:18,000
Eta zu?

4
00:00:18,000 --> 00:00:20,000
[musika]

5
00:00:20,000 --> 00:00:21,000
Agur
"""
VTT = """WEBVTT

first
00:01.000 --> 00:06.000 align:start
<v Ane>Kaixo,<00:02.000><c> zer</c><00:03.000><c> moduz?</c>

NOTE checked twice

second
00:06.100 --> 00:12.000
Kaixo, zer moduz?
&gt;&gt; Hau da: ondo &amp; pozik

00:12.000 --> 00:18.000
Speaker 2: Eta zu?

00:18.000 --> 00:20.000
♪ la la ♪

00:20.000 --> 00:21.000
Agur
"""


@pytest.mark.parametrize(("name", "text"), [("d/talk.srt", SRT), ("d/talk.eu.vtt", VTT)])
def test_subtitles(name, text):
    write({name: text}, "d/talk.mp3")
    stretches = [
        ("d/talk.mp3", "Kaixo, zer moduz? Hau da: ondo & pozik", 1, 12),
        ("d/talk.mp3", "Eta zu?", 12, 18),
        ("d/talk.mp3", "Agur", 20, 21),
    ]
    assert read("d") == read(name) == read("d/talk.mp3") == (stretches, {})


def test_subtitles_in_two_languages_are_not_chosen_between():
    write({"d/talk.eu.srt": SRT, "d/talk.es.srt": SRT}, "d/talk.mp3")
    with pytest.raises(InputError, match=r"which of talk\.es\.srt, talk\.eu\.srt"):
        read("d")
