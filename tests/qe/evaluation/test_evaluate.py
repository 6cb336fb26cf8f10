import json
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from giati import InputError
from giati.base.console import Commands
from qe.cli.evaluate import evaluate
from qe.evaluation.scores import read_scores

RECORDINGS = ["clips/a.wav", "clips/b.wav", "clips/c.wav"]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def scores_in(text, recordings=RECORDINGS, **options):
    Path("scores").write_bytes(text.encode())
    return read_scores("scores", recordings, **options)


@pytest.mark.parametrize(
    "text",
    [
        "0.5\n0.25\n1\n",
        "\ufeffCOMET\r\n0,5\r\n0,25\r\n1\r\n\r\n",
        "id,human\n1,50\n2,25\n3,100",
        "Ratings, 2024\n\nAudio;Score\nc.wav;1\nclips\\a.wav;0,5\n/far/clips/b.wav;0,25\n",
        'file,text,score\nb,"x; y, z","0,25"\na,x; y,.5\nc,x; y,1\n',
        'audio\ttext\tscore\na.wav\t"open\t50\nb.wav\tx\t25\nc.wav\tx\t100\nd.wav\tx\t0\n',
        "recording,score\nc,1\nb,0.25\na,0.5\n",
        "Grabación,nota\nc,1\nb,0.25\na,0.5\n",
        "id,score\nc,1\nb,0.25\na,0.5\n",
        "No.,audio,score\n1,c.wav,100%\n2,b.wav,25 %\n3,a.wav,50%\n",
        "c.wav,1\nb.wav,0.25\na.wav,0.5\nTotal,1.75\n",
        '{"comet": 0.5}\n{"comet": "0,25"}\n{"comet": 1}\n',
    ],
)
def test_scores_as_people_save_them(text):
    assert scores_in(text).values == [50, 25, 100]


def test_scales_and_gaps():
    assert scores_in("1\n3\nNA\n", scale=(1, 5)).values == [0, 50, None]
    assert scores_in("0\n5\n25\n", scale=(25, 0)).values == [100, 80, 0]
    assert scores_in("1\n3\n5\n").scale is None
    assert scores_in("audio,a,b\nb.wav,1,0.5\n", column="B").values == [None, 50, None]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n2\n", "2 scores for 3 recordings"),
        ("1\ngood\n2\n", "line 2: 'good' is not a number"),
        ("1,85\n2,90\n3,70\n", "ambiguous"),
        ("score,comet\n1,2\n", "score, comet with `column=`"),
        ("audio,score\na.wav,1\na.wav,0\n", "line 3: a second row"),
        ("audio,score\nother/a.wav,1\n", "none of the recordings"),
        ("audio,score\na.wav,0,5\nb.wav,0,2\nc.wav,1\n", "line 2: more cells"),
        ('[{"comet": 1}]', "line 1: not one JSON object a line"),
        ("recording,score\nx,1\ny,0\nz,1\n", "none of the recordings"),
        ("Fila,audio,nota\n1,a.wav,4/5\n2,b.wav,3/5\n", "fila, nota with `column=`"),
        ("audio,seconds,score\na.wav,7,good\n", "seconds, score with `column=`"),
        ("id,score\n3,90\n1,80\n2,70\n", "not in the order of 'id'"),
        ("50%\n0.25\n100%\n", "line 2: ambiguous"),
        ("", "no column of numbers"),
    ],
)
def test_unclear_scores_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        scores_in(text)


def test_numbers_may_name_recordings():
    assert scores_in("id,score\n7,2%\n10,1%\n", ["10.wav", "7.wav"]).values == [1, 2]
    with pytest.raises(InputError, match="row numbers or names"):
        scores_in("id,score\n1,80\n2,70\n", ["2.wav", "1.wav"])


def test_one_row_cannot_serve_two_voices():
    with pytest.raises(InputError, match="several recordings"):
        scores_in("audio,score\n1.wav,1\n", ["ana/1.wav", "jon/1.wav"])


def run(rows, *arguments):
    Path("run.jsonl").write_text("\n".join(map(json.dumps, rows)))
    main: click.Group = Commands(commands=[evaluate])
    return CliRunner().invoke(main, ["evaluate", "run.jsonl", *arguments], catch_exceptions=False)


def row(word, score, **more):
    words = [{"word": word, "score": score}]
    return {"audio": f"{word}.wav", "translation": word, "score": score, "words": words, **more}


def test_failed_rows_are_left_out_and_references_stay_aligned():
    Path("ref").write_text("Bat\nbi\nxyz\n\n")
    failed = {"audio": "x.wav", "translation": None, "score": None, "error": "broken"}
    rows = [row("bat", 90, sequence_probability=5), failed, row("hiru", 30, sequence_probability=6)]
    result = run([*rows, row("lau", 1)], "--ref=ref", "--format=json", "--plot=plot.svg")
    found = json.loads(result.stdout)["run.jsonl"]
    assert (found["failed"], found["without_truth"], found["estimate"]["files"]) == (1, 1, 2)
    assert found["estimate"]["mae"] == {"value": 20, "low": 10, "high": 30}
    assert found["sequence_probability"]["pearson"]["value"] == pytest.approx(-1)
    assert found["word_marks"] == {"words": 2, "wrong": 1, "auc": 1}
    assert "share kept" in Path("plot.svg").read_text()


def test_constant_scores_on_an_unknown_scale_are_undefined():
    Path("stars").write_text("1\n5\n")
    result = run([row("bat", 100), row("bi", 100)], "--scores=stars")
    assert result.stdout.splitlines()[1].split() == ["run.jsonl", "2", *["undefined"] * 4]
    assert "--scale" in result.stdout


def test_references_of_another_length_are_refused():
    Path("ref").write_text("bat\nbi\n")
    result = run([row("bat", 1)], "--ref=ref")
    assert (result.exit_code, "2 lines for 1 recordings" in result.stderr) == (1, True)
