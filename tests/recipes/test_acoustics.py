"""Recipes on corpora with training recordings, which are synthetic here."""

import shutil

import pytest
from click.testing import CliRunner

import giati
from recipes import acoustic_model
from recipes.experiment.acoustics import choose_acoustics
from recipes.experiment.command import recipe
from recipes.experiment.corpus import Corpus

NUMBERS = {"bat": "un", "bi": "deux", "hiru": "trois", "lau": "quatre", "bost": "cinq"}
CONFIG = """
title = "A toy"
layout = "mboshi"
directions = [["mdw", "fr"]]
utterances = 2
systems = { default = {} }
"""


def test_a_recipe_adapts_once_and_takes_an_adapted_folder(tmp_path, vosk_model):
    (config := tmp_path / "config.toml").write_text(CONFIG)
    for a, b in ((a, b) for a in NUMBERS for b in NUMBERS):
        (part := tmp_path / "copy" / ("dev" if a == b else "train")).mkdir(
            parents=True, exist_ok=True
        )
        (part / f"{a}_{b}.mb.cleaned").write_text(f"{a} {b}")
        (part / f"{a}_{b}.fr").write_text(f"{NUMBERS[a]} {NUMBERS[b]}")
        giati.write_audio(part / f"{a}_{b}.wav", giati.Voice("eu").say(f"{a} {b}"))

    def run(*options):
        given = ["--corpus", tmp_path / "copy", "--work", tmp_path / "work", *options]
        result = CliRunner().invoke(recipe(config), list(map(str, given)), catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob(".stage")}

    first = run("--vosk-model", vosk_model, "--epochs", 1)
    assert run("--vosk-model", vosk_model, "--epochs", 1) == first
    assert "adapted to" in next(tmp_path.rglob("report.html")).read_text("utf-8")
    kept = shutil.move(next(tmp_path.rglob("adapted-mdw")), tmp_path / "kept")
    run("--vosk-model", kept)
    assert not list(tmp_path.rglob("adapted-mdw"))
    assert "CORPUS=" in CliRunner().invoke(recipe(config)).stderr


def test_only_a_language_with_recordings_adapts_and_never_to_the_test_set(tmp_path):
    (tmp_path / "adapt.eu").mkdir()
    files = {"train.eu": "bat", "train.es": "uno", "test.eu": "bi", "test.es": "dos", "1.wav": ""}
    files |= {"train.eu.audio": "1.wav", "test.eu.audio": "adapt.eu/2.wav"}
    files |= {"adapt.eu/2.wav": "", "adapt.eu/2.txt": "bi"}
    files |= {"adapt.eu/3.wav": "", "adapt.eu/3.txt": "hiru"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    corpus = Corpus.find(str(tmp_path), ["es", "eu"], tmp_path / "work")
    basque = choose_acoustics(corpus, "eu", str(tmp_path))
    assert [each.text for each in basque.training] == ["bat", "hiru"]
    spanish = choose_acoustics(corpus, "es", None)
    assert spanish.model(tmp_path / "work", None) == acoustic_model.MODEL
    (tmp_path / "train.eu.audio").unlink()
    (tmp_path / "adapt.eu").rename(tmp_path / "other")
    with pytest.raises(giati.InputError, match="VOSK_MODEL="):
        choose_acoustics(corpus, "eu", None)
