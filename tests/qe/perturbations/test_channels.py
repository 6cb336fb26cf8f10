import numpy as np
import pytest
import soundfile

from giati import Audio, InputError, read_audio
from qe.perturbations import Chain, ClippedOnset, Codec, Noise, PacketLoss, Perturbation
from qe.perturbations.codecs import CODECS


@pytest.fixture
def voice(speak):
    return read_audio(speak("good morning, I want a room")).resampled(16_000)


def likeness(a, b):
    return np.corrcoef(a.samples, b.samples)[0, 1]


@pytest.mark.parametrize("name", CODECS)
def test_a_codec_changes_the_sound_a_little_and_keeps_its_timing(voice, name):
    heard = Codec(name).apply(voice, 0)
    assert (heard.rate, len(heard.samples)) == (voice.rate, len(voice.samples))
    assert 0.7 < likeness(voice, heard) < 0.99999
    assert np.array_equal(heard.samples, Codec(name).apply(voice, 1).samples)
    assert len(Codec(name).apply(Audio(np.full(3, 2.0), 44_100), 0).samples) == 3


@pytest.mark.parametrize("law", ["ulaw", "alaw"])
def test_g711_has_the_levels_of_libsndfile(tmp_path, law):
    ramp = Audio.of_pcm16(np.arange(-32767, 32768, dtype=np.int16), 8000)
    soundfile.write(tmp_path / "a.wav", ramp.pcm16(), 8000, law.upper())
    levels = soundfile.read(tmp_path / "a.wav", dtype="int16")[0]
    assert set(Codec(f"g711-{law}").apply(ramp, 0).pcm16()) == set(levels)


@pytest.mark.parametrize(("name", "low", "high"), [("amr-nb", 4.75, 12.2), ("opus", 6, 64)])
def test_more_bits_sound_better(voice, name, low, high):
    poor, good = (likeness(voice, Codec(name, kbps).apply(voice, 0)) for kbps in (low, high))
    assert poor < good


def test_a_missing_codec_says_what_to_install(voice, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="apt install sox"):
        Codec("gsm").apply(voice, 0)


@pytest.mark.parametrize(("burst", "run"), [(1, 1 / 0.9), (4, 4)])
def test_whole_packets_are_lost_at_the_rate_and_in_the_runs_asked(burst, run):
    heard = PacketLoss(0.1, burst).apply(Audio(np.ones(20 * 40_000), 1000), 0)
    lost = 1 - heard.samples.reshape(-1, 20).mean(axis=1)
    assert set(lost) == {0, 1}
    assert lost.mean() == pytest.approx(0.1, rel=0.1)
    assert lost.sum() / (np.diff(lost) > 0).sum() == pytest.approx(run, rel=0.1)


def test_the_onset_is_counted_from_where_speech_begins():
    audio = Audio(np.pad(np.cos(np.arange(8000)), (4000, 0)), 8000)
    heard = ClippedOnset(200).apply(audio, 0).samples
    assert not heard[:5600].any()
    assert np.array_equal(heard[5600:], audio.samples[5600:])


def test_a_chain_runs_in_order_and_survives_json(voice):
    chain = Chain((Noise(20), Codec("gsm"), ClippedOnset(100)))
    assert Perturbation.from_dict(chain.to_dict()) == chain
    assert not chain.apply(voice, 0).samples[:1600].any()
    with pytest.raises(InputError, match="list of perturbations"):
        Perturbation.from_dict({"kind": "chain", "steps": ["gsm"]})
