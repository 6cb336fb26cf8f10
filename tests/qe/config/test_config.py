import json
import subprocess
import sys

import pytest

from giati import InputError
from qe.config import Config, load_config
from qe.perturbations import Filter, FixedNoise, Noise, Pitch, Resample, Slowdown, Tempo, Warp
from qe.presets import PRESETS, preset

THESIS = {
    "perturbation": {
        "random_noise": {"std_ns": [0.00001]},
        "resampling": {"target_sample_rates": [23000]},
        "speed_warp": {"speeds": [2.0]},
        "frequency_filtering": {"pass_cutoffs": [[300, 5000]], "stop_cutoffs": [[50, 200]]},
    },
    "weights": {
        "random_noise-1e-05": 0.5,
        "speed_warp-2": 3,
        "frequency_filtering-pass(300, 5000)": 2,
        "frequency_filtering-stop(50,200)": 0,
    },
    "metric": "TER",
    "as_corpus": False,
}


def written(folder, text, encoding="utf-8"):
    path = folder / "config.json"
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_of_the_thesis_is_read(tmp_path, encoding):
    text = json.dumps(THESIS, indent=4).replace("\n", "\r\n")
    perturbations = (
        FixedNoise(1e-5),
        Slowdown(23000, resampler="resampy"),
        Warp(2, resampler="resampy"),
        Filter(300, 5000),
        Filter(50, 200, stop=True),
    )
    expected = Config(perturbations, (0.5, 1, 3, 2, 0), "ter")
    assert load_config(written(tmp_path, text, encoding)) == expected


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"metrics": "bleu"}, "unknown key 'metrics'"),
        ({"metric": "comet"}, "unknown metric 'comet'"),
        ({"as_corpus": "false"}, "true or false"),
        ({"weights": {"resampling-22000": 1}}, "unknown key 'resampling-22000'"),
        ({"weights": {"resampling-23000": -1}}, "from 0 up"),
        ({"weights": {"resampling-23000": "1"}}, "from 0 up"),
        ({"weights": {"speed_warp-2": 1, "speed_warp-2.0": 2}}, "the same perturbation"),
        ({"weights": [1]}, "must be an object"),
        ({"perturbation": {"echo": {}}}, "unknown key 'echo'"),
        ({"perturbation": {"speed_warp": {"speed": [2]}}}, "unknown key 'speed'"),
        ({"perturbation": {"speed_warp": {"speeds": 2}}}, "must be a list"),
        ({"perturbation": {"speed_warp": {"speeds": ["2"]}}}, "must be a number"),
        ({"perturbation": {"speed_warp": {"speeds": [float("nan")]}}}, "must be a number"),
        ({"perturbation": {"frequency_filtering": {"pass_cutoffs": [1, 2]}}}, "pairs"),
        ({"perturbation": {}, "weights": {}}, "0 perturbations"),
    ],
)
def test_a_mistake_is_named(tmp_path, change, cause):
    with pytest.raises(InputError, match=f"config.json: .*{cause}"):
        load_config(written(tmp_path, json.dumps(THESIS | change)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"metric": }', "line 2"),
        ("[]", "must be an object"),
        ("{}", "needs a list"),
        ('{"metric": "ter", "metric": "bleu"}', "given 2 times"),
        ('{"perturbations": [3]}', "not a perturbation"),
        ('{"perturbations": [{"kind": "noise", "snr_db": 1}], "weights": [1, 2]}', "list of 1"),
        ('{"perturbations": [{"kind": "noise", "snr_db": 1}], "weights": [0]}', "are 0"),
    ],
)
def test_a_malformed_file_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        load_config(written(tmp_path, text))


@pytest.mark.parametrize(
    "config", [Config((Noise(5), Tempo(0.9), Pitch(-2)), (1, 0.1, 2)), *map(preset, PRESETS)]
)
def test_a_saved_configuration_is_read_back(tmp_path, config):
    config.save(tmp_path / "saved.json")
    assert load_config(tmp_path / "saved.json") == config


@pytest.mark.parametrize(
    ("weights", "as_corpus", "score"),
    [(None, False, 75), ((1, 3), False, 62.5), ((0, 3), True, 100)],
)
def test_scoring(weights, as_corpus, score):
    config = Config((Noise(5), Noise(0)), weights, "ter", as_corpus)
    assert config.score("a room", ["a room", "a broom"]) == score
    with pytest.raises(ValueError, match="1 variants"):
        config.score("a room", ["a room"])


def test_resampling_and_the_slowdown_are_two_presets():
    for name, kind in [("chrf-corpus-slowdown", Slowdown), ("chrf-corpus-resample", Resample)]:
        rates = range(21000, 26000, 1000)
        assert preset(name).perturbations == tuple(kind(r, resampler="resampy") for r in rates)


def test_the_command_and_the_presets_load_without_numpy():
    check = "import sys, qe.cli.perturb; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
