import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from sacrebleu import CHRF, TER

from qe import compare
from qe.cli import main

REFERENCE = ["mañana llueve en el norte", "hace sol en la costa", "nieva", "viento del sur"]
GOOD = ["mañana llueve en el norte", "hace sol en costa", "nieva", "viento sur"]
POOR = ["mañana llueve en el norte", "sol", "nieva", "viento del sur"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in {"ref": REFERENCE, "good": GOOD, "poor": POOR}.items():
        write(name, lines)


def write(name, rows):
    lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
    Path(name).write_text("".join(line + "\n" for line in lines), "utf-8")


def run(*arguments, status=0):
    result = CliRunner().invoke(main, ["compare", *arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def report(*arguments):
    return json.loads(run(*arguments, "--format", "json"))


def estimates(**scores):
    return [{"audio": audio, "translation": "", "score": score} for audio, score in scores.items()]


@pytest.mark.parametrize(("name", "peer", "sign"), [("chrf", CHRF(), 1), ("ter", TER(), -1)])
def test_the_bootstrap_is_that_of_rescoring_each_set(name, peer, sign):
    ours = compare({"a": GOOD, "b": POOR}, [REFERENCE], [name], samples=100, seed=3)
    sets = np.array([GOOD, POOR, REFERENCE])[:, np.random.default_rng(3).integers(4, size=(100, 4))]
    a, b = np.array(
        [
            [peer.corpus_score(list(x), [list(y)]).score for x, y in zip(s, sets[2], strict=True)]
            for s in sets[:2]
        ]
    )
    assert ours.systems["a"][name][1:] == pytest.approx((a.mean(), 2 * a.std()))
    assert ours.poi["a", "b"][name] == np.mean(sign * (a - b) > 0)
    assert ours.poi["b", "a"][name] == np.mean(sign * (b - a) > 0)
    assert 0 < ours.poi["a", "b"][name] + ours.poi["b", "a"][name] < 1


def test_identical_systems_do_not_differ():
    result = report("--ref", "ref", "good", "good")
    assert [row["poi"] for row in result["poi"]] == [0] * 16
    assert result["identical"] == [{"a": "good", "b": "good (2)"}]
    assert "no difference" in run("--ref", "ref", "good", "good")


def test_disagreement_is_marked():
    arguments = ["--ref", "ref", "good", "poor", "-m", "WER,ser"]
    marked = {"a": "good", "b": "poor", "for_a": ["wer"], "for_b": ["ser"]}
    assert report(*arguments)["disagreements"] == [marked]
    assert "metrics disagree" in run(*arguments)
    assert "disagree" not in run("--ref", "ref", "good", "ref")


def test_files_as_saved_score_as_clean_ones():
    text = "\r\n".join(GOOD).replace("ñ", "n\u0303").replace(" ", "\u00a0 ")
    Path("saved").write_bytes(f"\ufeff{text}\r\n\r\n".encode())
    draft = {"translation": "mañana", "partial": True}
    write("rows", [draft, *({"source": "x", "translation": line} for line in GOOD)])
    assert len(report("--ref", "ref", "good", "saved", "rows")["identical"]) == 3


def test_a_failed_translation_is_empty_and_counted():
    write("rows", [{"audio": "a", "error": "broken"}, *({"translation": x} for x in REFERENCE[1:])])
    result = report("--ref", "ref", "rows")
    assert (result["failed"], result["systems"]["rows"]["ser"]["score"]) == ({"rows": 1}, 25)


def test_estimates_are_matched_by_recording_and_failures_score_nothing():
    write("a", estimates(x=50, y=90, z=None))
    write("b", estimates(z=None, y=None, x=40))
    result = report("a", "b")
    assert [each["qe"]["score"] for each in result["systems"].values()] == [70, 20]
    assert [row["poi"] for row in result["poi"]] == [1, 0]
    assert (result["failed"], result["left_out"]) == ({"b": 1}, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--ref ref short", "short has 3 lines but ref has 4"),
        ("--ref empty empty", "no references"),
        ("--ref ref good -m rouge", "no metric 'rouge'"),
        ("--ref ref good --samples 0", "0 bootstrap sets"),
        ("--ref long long", "TER's limit"),
        ("--ref short xyz zyx", "in another order"),
        ("good poor", "without --ref"),
        ("xyz xy", "xy has no row for z"),
        ("xx", "two rows for ./x"),
    ],
)
def test_refusals(arguments, message):
    write("short", GOOD[:3])
    write("empty", [])
    write("long", ["a " * 1001])
    write("xx", estimates(**{"x": 1, "./x": 2}))
    for name in ("xyz", "zyx", "xy"):
        write(name, estimates(**dict.fromkeys(name, 1)))
    assert message in run(*arguments.split(), status=1)


def test_names_stay_text():
    name = r"[a]_$\x$|<b>"
    write(name, GOOD)
    arguments = ["--ref", "ref", name, "poor", "--format"]
    assert name in run(*arguments, "table", "--plot", "plot.svg")
    assert "<svg" in Path("plot.svg").read_text("utf-8")
    assert r"\[a\]\_\$\\x\$\|\<b\>" in run(*arguments, "markdown")
    assert r"{[}a{]}\_\$\textbackslash{}x\$\textbar{}\textless{}b" in run(*arguments, "latex")


def test_heavy_libraries_are_not_loaded():
    command = [sys.executable, "-X", "importtime", "-m", "qe", "compare", "--ref", "ref", "good"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split()[-1] for line in imports.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"numba", "scipy", "matplotlib"}
