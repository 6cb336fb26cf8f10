import sys
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from giati import Audio, read_audio, write_audio
from qe.cli.perturb import perturb
from qe.config import Config
from qe.perturbations import Noise, Tempo, trim


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_audio("tone.wav", Audio(np.pad(0.3 * np.sin(np.arange(8000) / 5), 1600), 16000))
    Config((Noise(10), Tempo(0.5))).save("config.json")
    return lambda *words: CliRunner().invoke(perturb, ["-o", "out", *words])


def test_the_files_hold_the_variants(run, tmp_path):
    assert run("tone.wav", "--config", "config.json", "--seed", "3").exit_code == 0
    folder = tmp_path / "out" / "tone"
    assert (folder / "spectrograms.png").read_bytes().startswith(b"\x89PNG")
    seconds = {file.stem: read_audio(file).seconds for file in folder.glob("*.wav")}
    assert seconds == {"original": 0.5, "noise_10": 0.5, "tempo_0.5": 1}
    expected = Noise(10).apply(trim(read_audio("tone.wav")), 3).pcm16()
    np.testing.assert_array_equal(read_audio(folder / "noise_10.wav").pcm16(), expected)


def test_nothing_is_overwritten_and_a_broken_file_stops_no_other(run, tmp_path):
    (tmp_path / "out" / "tone").mkdir(parents=True)
    (mine := tmp_path / "out" / "tone" / "original.wav").write_text("mine")
    (tmp_path / "broken.wav").write_text("no audio")
    write_audio("silent.wav", Audio(np.zeros(8000), 16000))
    result = run("broken.wav", "silent.wav", "tone.wav", "--preset", "filter-only")
    assert (result.exit_code, result.stdout, mine.read_text()) == (1, "out/tone (2)\n", "mine")
    assert "broken.wav: damaged" in result.stderr
    assert "silent.wav: silent" in result.stderr
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["tone", "tone (2)"]


def test_the_default_is_every_severity_level(run, tmp_path, monkeypatch):
    levels = (Noise(10), Noise(0), Tempo(2))
    monkeypatch.setitem(sys.modules, "qe.estimation.probes", SimpleNamespace(ALL_LEVELS=levels))
    assert run("tone.wav").exit_code == 0
    written = {file.stem for file in tmp_path.glob("out/tone/*.wav")}
    assert written == {"original", "noise_10", "noise_0", "tempo_2"}


def test_a_preset_and_a_file_exclude_each_other(run):
    result = run("tone.wav", "--preset", "filter-only", "--config", "config.json")
    assert (result.exit_code, "not both" in result.stderr) == (2, True)
