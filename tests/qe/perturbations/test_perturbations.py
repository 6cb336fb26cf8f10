import json
import re
from dataclasses import dataclass

import numpy as np
import pytest

from giati import Audio, InputError
from qe.perturbations import (
    Filter,
    FixedNoise,
    Noise,
    Perturbation,
    Pitch,
    Resample,
    Slowdown,
    Tempo,
    Warp,
    trim,
)

RATE = 16000


@dataclass(frozen=True)
class Chain(Perturbation):
    kind = "test-chain"
    steps: tuple[Perturbation, ...]

    def __call__(self, audio, random):
        for step in self.steps:
            audio = step(audio, random)
        return audio


EVERY_KIND = [
    Noise(-5),
    Noise(5),
    FixedNoise(0.003),
    Resample(6000),
    Slowdown(22000),
    Warp(0.66),
    Warp(10),
    Warp(10, resampler="resampy"),
    Tempo(0.1),
    Tempo(10),
    Pitch(-24),
    Pitch(24),
    Filter(300, 3000),
    Filter(300, 3000, stop=True),
    Chain((Noise(3), Tempo(1.5))),
]


def chord(*hertz, amplitude=0.2):
    time = np.arange(RATE) / RATE
    return Audio(sum(amplitude * np.sin(2 * np.pi * pitch * time) for pitch in hertz), RATE)


def pitches(audio):
    spectrum = np.abs(np.fft.rfft(audio.samples))
    hertz = np.fft.rfftfreq(len(audio.samples), 1 / audio.rate)
    return hertz[spectrum > spectrum.max() / 10].round().tolist()


@pytest.mark.parametrize("amplitude", [0.2, 0.002])
def test_noise_is_relative_to_the_signal(amplitude):
    clean = chord(440, amplitude=amplitude)
    noise = Noise(snr_db=10).apply(clean, 0).samples - clean.samples
    assert 10 * np.log10(clean.samples.var() / noise.var()) == pytest.approx(10, abs=0.2)


def test_noise_stays_within_full_scale():
    assert np.abs(Noise(0).apply(chord(440, amplitude=1), 0).samples).max() == 1


@pytest.mark.parametrize(
    ("perturbation", "kept", "seconds"),
    [
        (Resample(6000), [100, 1000], 1),
        (Warp(1.25), [125, 1250, 6250], 0.8),
        (Slowdown(32000), [50, 500, 2500], 2),
        (Resample(22000), [100, 1000, 5000], 1),
        (Warp(0.5), [50, 500, 2500], 2),
        (Filter(300, 3000), [1000], 1),
        (Filter(300, 3000, stop=True), [100, 5000], 1),
    ],
)
def test_pitch_and_length(perturbation, kept, seconds):
    audio = perturbation.apply(chord(100, 1000, 5000), 0)
    assert (pitches(audio), audio.seconds, audio.rate) == (kept, seconds, RATE)


@pytest.mark.parametrize("amplitude", [0.2, 0.001])
def test_trimming_takes_the_ends_only(amplitude):
    sound = chord(440, amplitude=amplitude).samples
    speech = np.concatenate([sound, np.zeros(RATE, np.float32), sound])
    np.testing.assert_array_equal(trim(Audio(np.pad(speech, RATE), RATE)).samples, speech)


@pytest.mark.parametrize("perturbation", EVERY_KIND)
def test_a_perturbation_survives_json(perturbation):
    assert Perturbation.from_dict(json.loads(json.dumps(perturbation.to_dict()))) == perturbation


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "echo"},
        {"kind": "noise", "sigma": 1},
        {"kind": "noise"},
        {"kind": "noise", "snr_db": "10"},
        {"kind": "noise", "snr_db": float("nan")},
        {"kind": "fixed-noise", "sigma": -1},
        {"kind": "tempo", "speed": True},
        {"kind": "warp", "speed": 1, "resampler": "sox"},
        {"kind": "filter", "low_hz": 1, "high_hz": 2, "stop": "false"},
        {"kind": "warp", "speed": 0},
        {"kind": "resample", "rate": 0},
        {"kind": "filter", "low_hz": 3000, "high_hz": 300},
    ],
)
def test_a_meaningless_perturbation_is_refused(fields):
    with pytest.raises(InputError):
        Perturbation.from_dict(fields)


def test_fixed_noise_ignores_the_signal():
    clean = chord(440, amplitude=0.002)
    noise = FixedNoise(0.1).apply(clean, 0).samples - clean.samples
    assert noise.std() == pytest.approx(0.1, rel=0.03)


def test_noise_follows_the_seed_and_the_fields():
    def drawn(noise, seed):
        return noise.apply(chord(440), seed).samples - chord(440).samples

    for same in (Noise(10), Noise(10.0), Noise(np.float32(10))):
        np.testing.assert_array_equal(drawn(Noise(10), 1), drawn(same, 1))
    for other in (drawn(Noise(10), 2), drawn(Noise(11), 1)):
        assert abs(np.corrcoef(drawn(Noise(10), 1), other)[0, 1]) < 0.05


@pytest.mark.parametrize("rate", [8000, 48000])
def test_a_slowdown_is_the_same_at_any_rate(rate):
    assert Slowdown(24000).apply(chord(440).resampled(rate), 0).seconds == 1.5


def test_the_thesis_resampler_is_resampy():
    import resampy

    audio = chord(440, 3000)
    slowed = Slowdown(22000, resampler="resampy").apply(audio, 0)
    np.testing.assert_array_equal(slowed.samples, resampy.resample(audio.samples, RATE, 22000))


@pytest.mark.parametrize("rate", [8000, 16000, 44100])
@pytest.mark.parametrize(
    ("perturbation", "hertz", "seconds"),
    [(Tempo(0.5), 110, 2), (Tempo(1.25), 110, 0.8), (Pitch(12), 220, 1), (Pitch(-5), 82.4, 1)],
)
def test_tempo_and_pitch_move_apart(perturbation, hertz, seconds, rate):
    audio = perturbation.apply(chord(110).resampled(rate), 0)
    assert audio.seconds == seconds
    power = np.abs(np.fft.rfft(audio.samples * np.hanning(len(audio.samples)))) ** 2
    near = np.abs(np.arange(len(power)) / seconds - hertz) < 2.5
    assert power[near].sum() > 0.98 * power.sum()
    assert audio.samples.std() == pytest.approx(chord(110).samples.std(), rel=0.03)


@pytest.mark.parametrize("perturbation", [Tempo(1), Pitch(0)])
def test_no_change_of_tempo_leaves_a_swelling_tone_alone(perturbation):
    swell = Audio(chord(200).samples * np.linspace(0.1, 1, RATE) ** 4, RATE)
    np.testing.assert_allclose(perturbation.apply(swell, 0).samples, swell.samples, atol=1e-6)


@pytest.mark.parametrize("speed", [0.5, 0.8, 1.3, 2])
def test_tempo_keeps_a_sound_in_its_place(speed):
    burst = Audio(np.pad(chord(150).samples[: RATE // 2], RATE), RATE)
    loud = np.flatnonzero(np.abs(Tempo(speed).apply(burst, 0).samples) > 0.1) / RATE
    assert (loud[0], loud[-1]) == pytest.approx((1 / speed, 1.5 / speed), abs=0.035)


@pytest.mark.parametrize("perturbation", EVERY_KIND, ids=lambda each: each.name)
@pytest.mark.parametrize("length", [0, 1, 3, 250, 1001])
def test_a_clip_of_a_few_samples_is_no_error(perturbation, length):
    audio = perturbation.apply(Audio(chord(440).samples[:length], RATE), 0)
    assert audio.rate == RATE
    assert len(audio.samples) <= 10 * length


def test_names_differ_and_are_safe():
    names = [perturbation.name for perturbation in EVERY_KIND]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch(r"[a-z][\w.-]*", name) for name in names)
    assert Filter(300, 3000.0, stop=True).name == "filter_300_3000_stop"
