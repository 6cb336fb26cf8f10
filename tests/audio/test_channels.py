import numpy as np
import pytest
import soundfile

from giati import read_audio
from giati.audio.sound import stream_channels

RATE = 16000


@pytest.fixture(scope="module")
def voices(speak):
    texts = "good morning, I would like a quiet room for two nights", "one two three, thank you"
    said = [read_audio(speak(text)).resampled(RATE).samples / 2 for text in texts]
    return [np.pad(each, (0, 10 * RATE - len(each))) for each in said]


def late(samples, seconds):
    return np.roll(samples, round(seconds * RATE))


def in_a_room(samples, seed, reverberation):
    random = np.random.default_rng(seed)
    echoes = random.normal(0, reverberation, 4000) * np.exp(-np.arange(4000) / 800)
    echoes[5 * seed] = 1
    return np.convolve(samples, echoes)[: len(samples)] + random.normal(0, 1e-3, len(samples))


def heard(tmp_path, *channels):
    soundfile.write(tmp_path / "a.wav", np.column_stack(channels), RATE, "FLOAT")
    found, at = {}, 0
    for block in stream_channels(tmp_path / "a.wav"):
        for channel, audio in block.items():
            whole = found.setdefault(channel, np.zeros(len(channels[0])))
            whole[at : at + len(audio.samples)] = audio.samples
        at += len(audio.samples)
    return found


def error_db(got, expected):
    return 10 * np.log10(np.sum((got - expected) ** 2) / np.sum(expected**2) + 1e-12)


@pytest.mark.parametrize("gain", [1, -1, 0.1, 0])
@pytest.mark.parametrize("delay", [0, 0.001, 0.03, -0.3])
def test_the_same_sound_is_heard_once_and_whole(tmp_path, voices, gain, delay):
    channels = voices[0], gain * late(voices[0], delay)
    [(channel, sound)] = heard(tmp_path, *channels).items()
    assert error_db(sound, channels[channel - 1]) < -60 and sound.std() > 0.9 * voices[0].std()
    assert error_db(read_audio(tmp_path / "a.wav").samples, sound) < -60


@pytest.mark.parametrize("reverberation", [0.03, 0.1])
def test_two_microphones_in_a_room_are_one_voice(tmp_path, voices, reverberation):
    assert len(heard(tmp_path, *(in_a_room(voices[0], k, reverberation) for k in (1, 2)))) == 1


def test_a_filtered_copy_is_not_another_voice(tmp_path, voices):
    assert list(heard(tmp_path, voices[0], np.diff(voices[0], prepend=0))) == [1]


@pytest.mark.parametrize("gain", [1, 0.03])
def test_speakers_who_talk_at_once_are_kept_apart(tmp_path, voices, gain):
    found = heard(tmp_path, voices[0], gain * voices[1])
    assert error_db(found[1], voices[0]) < -30 and error_db(found[2], gain * voices[1]) < -30


@pytest.mark.parametrize(("leak", "delay"), [(0.1, 0), (0.3, 0.002), (0.1, 0.2)])
def test_crosstalk_is_muted(tmp_path, voices, leak, delay):
    first, second = voices[0], late(voices[1], 5)
    mixed = first + leak * late(second, delay), second + leak * late(first, delay)
    found = heard(tmp_path, *mixed)
    assert error_db(found[1], first) < -35 and error_db(found[2], second) < -35


def test_a_call_is_split_after_silence_and_hold_music(tmp_path, voices):
    time = np.arange(9 * RATE) / RATE
    music = 0.2 * np.sin(2 * np.pi * (300 + 50 * (time // 0.5)) * time) * np.exp(-6 * (time % 0.5))
    hold = np.concatenate([np.zeros(6 * RATE), music])
    found = heard(tmp_path, *(np.concatenate([hold, each]) for each in voices))
    assert error_db((found[1] + found[2])[: len(hold)], hold) < -15
    assert all(error_db(found[k + 1][len(hold) :], voices[k]) < -20 for k in (0, 1))
