import numpy as np
import pytest
from click.testing import CliRunner

from giati import Audio, InputError, read_audio, write_audio
from qe.cli.tune import tune
from qe.config import load_config
from qe.evaluation.scores import Truths
from qe.perturbations import Noise
from qe.tuning import tuner
from qe.tuning.search import Example, search
from qe.tuning.split import split

WORDS = ["bat", "bi", "hiru", "lau", "bost", "sei", "zazpi", "zortzi"]
POOL = [Noise(snr_db) for snr_db in range(8)]


def keeping(count):
    return " ".join(WORDS[:count] + ["x"] * (len(WORDS) - count))


def test_groups_stay_whole_and_shares_hold():
    groups = list(np.random.default_rng(0).integers(60, size=200))
    parts = split(groups, [0.7, 0.3])
    assert len(set(zip(groups, parts, strict=True))) == len(set(groups))
    assert sum(parts) == pytest.approx(60, abs=2)
    assert parts == split(groups, [0.7, 0.3]) != split(groups, [0.7, 0.3], seed=1)


@pytest.mark.parametrize(("most", "expected"), [(6, {POOL[2], POOL[5]}), (1, {POOL[5]})])
def test_search_finds_the_telling_perturbations_and_no_others(most, expected):
    counts = np.random.default_rng(0).integers(9, size=(80, len(POOL)))
    examples = [
        Example(keeping(8), [*map(keeping, row)], row[2] + 2 * row[5], at)
        for at, row in enumerate(counts)
    ]
    config, _ = search(POOL, examples, most)
    assert set(config.perturbations) == expected


def test_an_unmoved_system_gets_no_configuration():
    with pytest.raises(InputError, match="no perturbation"):
        search(POOL, [Example("bat", ["bat"] * 8, at, at) for at in range(20)])


def hear(audio):
    """A toy system that loses a word for every 4 dB that its tone sinks into the noise."""
    power = np.abs(np.fft.rfft(audio.samples)) ** 2
    return keeping(int(np.clip(2.5 * np.log10(power.max() / np.median(power)) - 6, 1, 8)))


def hear_file(path):
    return hear(read_audio(path))


@pytest.fixture
def recordings(tmp_path):
    tone = 0.2 * np.sin(np.arange(4000) * np.pi / 8)
    noise = np.random.default_rng(0).standard_normal(4000)
    paths = [str(tmp_path / f"{at}.wav") for at in range(20)]
    for at, path in enumerate(paths):
        write_audio(path, Audio(tone + noise * 0.002 * 1.25**at, 8000))
    return paths


def test_held_out_truths_do_not_steer_the_search(recordings):
    values = [5.0 * at for at in range(20)]
    held_out = split(recordings, [0.7, 0.3])
    flipped = [100 - value if out else value for value, out in zip(values, held_out, strict=True)]
    first, second = (
        tuner.tune(hear, recordings, Truths("human", each), pool=[Noise(30), Noise(0)])
        for each in (values, flipped)
    )
    assert (first.config, first.dev) == (second.config, second.dev)
    assert first.held_out.measures["pearson"].value > 0 > second.held_out.measures["pearson"].value
    assert first.held_out.truths == first.default.truths


def test_one_sentence_cannot_be_split(recordings):
    with pytest.raises(InputError, match="0 to hold out"):
        tuner.tune(hear, recordings, ["Bat.", "bat"] * 10)


def test_the_command_writes_a_configuration_though_a_file_is_broken(recordings, tmp_path):
    (tmp_path / "0.wav").write_text("not audio")
    (tmp_path / "scores").write_text("\n".join(str(5 * at) for at in range(20)))
    output = tmp_path / "tuned.json"
    arguments = [*recordings, "--scores", tmp_path / "scores", "-o", output, "--most=2"]
    result = CliRunner().invoke(tune, [*map(str, arguments), f"--python={__name__}:hear_file"])
    assert (result.exit_code, "1 recordings failed" in result.stderr) == (1, True)
    assert "held out, default" in result.stdout
    assert 1 <= len(load_config(output).perturbations) <= 2
