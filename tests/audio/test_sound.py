import os
import re
import struct
from threading import Thread

import numpy as np
import pytest
import soundfile

from giati import Audio, InputError, read_audio, write_audio


def tone(rate, seconds=1.0):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)


@pytest.mark.parametrize("channels", [1, 2])
@pytest.mark.parametrize(
    ("suffix", "subtype", "rate", "tolerance"),
    [
        ("wav", "PCM_16", 16000, 1e-4),
        ("wav", "PCM_U8", 8000, 1e-2),
        ("wav", "PCM_24", 48000, 1e-6),
        ("wav", "FLOAT", 44100, 1e-6),
        ("wav", "ULAW", 8000, 2e-2),
        ("flac", "PCM_16", 22050, 1e-4),
        ("ogg", "VORBIS", 44100, 5e-2),
        ("ogg", "OPUS", 48000, 5e-2),
        ("mp3", "MPEG_LAYER_III", 44100, 5e-2),
    ],
)
def test_every_encoding_gives_the_same_sound(tmp_path, suffix, subtype, rate, tolerance, channels):
    path, expected = tmp_path / f"a.{suffix}", tone(rate, seconds=4)
    soundfile.write(path, np.column_stack([expected] * channels), rate, subtype)
    audio = read_audio(path)
    assert (audio.rate, len(audio.samples)) == (rate, len(expected))
    inner = slice(rate // 10, -rate // 10)  # lossy codecs ring at the ends
    np.testing.assert_allclose(audio.samples[inner], expected[inner], atol=tolerance)


def test_speech_on_the_second_channel_alone_is_kept(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.column_stack([np.zeros(8000), tone(8000)]), 8000)
    np.testing.assert_allclose(read_audio(tmp_path / "a.wav").samples, tone(8000), atol=1e-4)


def test_the_content_names_the_format_not_the_suffix(tmp_path):
    soundfile.write(tmp_path / "a.raw", tone(8000), 8000, format="FLAC")
    assert read_audio(tmp_path / "a.raw").seconds == 1


@pytest.mark.parametrize("size", [0x7FFFF000, 0xFFFFFFFF])
@pytest.mark.parametrize("through_pipe", [False, True])
def test_wav_written_as_a_stream_is_read(tmp_path, size, through_pipe):
    path = tmp_path / "a.wav"
    soundfile.write(path, tone(8000), 8000)
    streamed = path.read_bytes()[:40] + struct.pack("<I", size) + path.read_bytes()[44:]
    path.unlink()
    if through_pipe:
        os.mkfifo(path)
        Thread(target=path.write_bytes, args=[streamed]).start()
    else:
        path.write_bytes(streamed)
    assert read_audio(path).seconds == 1


@pytest.mark.parametrize("tag_size", [0, 1 << 21])
def test_mp3_of_varying_bit_rate_that_states_no_length_is_read_whole(tmp_path, tag_size):
    path, burst = tmp_path / "a.mp3", np.random.default_rng(0).normal(0, 0.2, 4410)
    samples = np.concatenate([burst, tone(44100, seconds=5)])
    soundfile.write(path, samples, 44100, bitrate_mode="VARIABLE", compression_level=0.3)
    frames = path.read_bytes()
    after_length_frame = frames[frames.index(b"\xff\xfb", frames.index(b"Xing")) :]
    tag = b"ID3\3\0\0" + bytes([tag_size >> 21, 0, 0, 0]) + bytes(tag_size)
    path.write_bytes((tag if tag_size else b"") + after_length_frame)
    assert read_audio(path).seconds == pytest.approx(5.1, abs=0.1)


def test_samples_past_full_scale_are_clipped(tmp_path):
    write_audio(tmp_path / "a.wav", Audio(np.array([1.5, 1.0, 0.5, -1.0, -1.5]), 8000))
    samples, _ = soundfile.read(tmp_path / "a.wav", dtype="int16")
    assert samples.tolist() == [32767, 32767, 16384, -32768, -32768]


def test_resampling_keeps_the_sound():
    resampled = Audio(tone(44100), 44100).resampled(16000)
    np.testing.assert_allclose(resampled.samples[100:-100], tone(16000)[100:-100], atol=1e-3)


@pytest.mark.parametrize(
    ("samples", "silent"),
    [
        (np.zeros(0), True),
        (np.zeros(8000), True),
        (np.full(8000, 0.2), True),
        (tone(8000)[:30], True),
        (tone(8000) / 100, False),
    ],
)
def test_silence(tmp_path, samples, silent):
    soundfile.write(tmp_path / "a.wav", samples, 8000)
    assert read_audio(tmp_path / "a.wav").is_silent() is silent


def cut(path):
    soundfile.write(path, tone(8000, seconds=20), 8000)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.wav", lambda path: None, "No such file"),
        ("a.wav", lambda path: path.mkdir(), "Is a directory"),
        ("a.wav", lambda path: path.touch(), "damaged, or not audio"),
        ("a.wav", lambda path: path.write_text("some text\n" * 50), "damaged, or not audio"),
        ("a.wav", cut, "cut short"),
        ("a.aiff", cut, "cut short"),
        ("a.flac", cut, "damaged, or not audio"),
        ("a.wav", lambda path: soundfile.write(path, tone(8000), 100), "its rate of 100 Hz"),
        ("a.wav", lambda path: soundfile.write(path, [np.nan], 8000, "FLOAT"), "some samples"),
    ],
)
def test_a_broken_file_is_named_with_the_cause(tmp_path, name, make, cause):
    make(tmp_path / name)
    with pytest.raises(InputError, match=re.escape(f"{tmp_path / name}: {cause}")):
        read_audio(tmp_path / name)


@pytest.mark.parametrize("name", ["a.wav", "a.mp3"])
def test_a_recording_past_the_limit_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr("giati.audio.sound_file.MAX_HOURS", 1 / 3600)
    soundfile.write(tmp_path / name, tone(8000, seconds=120), 8000)
    with pytest.raises(InputError, match="longer than the limit"):
        read_audio(tmp_path / name)


@pytest.mark.parametrize("samples", [np.zeros(9, np.int16), np.zeros((9, 2))])
def test_samples_of_unknown_scale_or_layout_are_refused(samples):
    with pytest.raises(InputError, match="one channel of floating-point"):
        Audio(samples, 8000)


def test_telephone_sound_is_known_at_any_rate(speak):
    wide = read_audio(speak("she sells six fresh fish"))
    assert not wide.is_narrowband()
    assert wide.resampled(8000).resampled(44100).is_narrowband()
