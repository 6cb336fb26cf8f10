import socket
import struct
import subprocess
import sys
import tracemalloc

import av
import numpy as np
import pytest
import soundfile

from giati import InputError, read_audio
from giati.audio.recordings import list_recordings
from giati.audio.sound import stream_audio
from tests.audio.test_sound import tone


def encode(path, codec, rate, form=None, layout="mono", video=False, seconds=2, options=None):
    with av.open(str(path), "w", form, options) as file:
        sound = file.add_stream(codec, rate, layout=layout) if codec else None
        if video:
            picture = file.add_stream("mpeg4", 25, width=32, height=32)
            file.mux(picture.encode(av.VideoFrame(32, 32, "yuv420p")) + picture.encode())
        if sound:
            frame = av.AudioFrame.from_ndarray(np.float32([tone(rate, seconds)]), "flt", "mono")
            frame.sample_rate, frame.pts = rate, 0
            file.mux(sound.encode(frame) + sound.encode())
    return path


def assert_is_the_tone(audio, seconds=2):
    assert audio.seconds == pytest.approx(seconds, abs=0.2)
    for part in audio.samples[: audio.rate], audio.samples[-audio.rate :]:
        assert np.abs(np.fft.rfft(part)).argmax() == 440 and part.std() > 0.15


@pytest.mark.parametrize(
    ("name", "codec", "rate", "options"),
    [
        ("a.m4a", "aac", 44100, {"layout": "stereo"}),
        ("a.mp4", "aac", 48000, {"video": True, "layout": "7.1"}),
        ("a.avi", "mp2", 44100, {"video": True}),
        ("a.mts", "ac3", 48000, {"video": True}),
        ("a.webm", "libopus", 48000, {}),
        ("a.aac", "aac", 16000, {}),
        ("a.wav", "g722", 16000, {}),
        ("a.g722", "g722", 16000, {}),
        ("a.g726-32", "g726le", 8000, {"form": "g726le"}),
        ("a.ulaw", "pcm_mulaw", 8000, {"form": "mulaw"}),
        ("a.ALAW", "pcm_alaw", 8000, {"form": "alaw"}),
        ("a.sln16", "pcm_s16le", 16000, {"form": "s16le"}),
    ],
)
def test_what_phones_cameras_and_exchanges_write(tmp_path, name, codec, rate, options):
    path = encode(tmp_path / name, codec, rate, **options)
    assert list_recordings([str(tmp_path)]) == [str(path)]
    assert_is_the_tone(read_audio(path))


@pytest.mark.parametrize(("name", "kind"), [("a.gsm", "gsm"), ("a.amr", "amr-nb")])
def test_mobile_codecs(tmp_path, name, kind):
    soundfile.write(tmp_path / "a.wav", tone(8000, 2), 8000)
    subprocess.run(["sox", tmp_path / "a.wav", "-t", kind, tmp_path / name], check=True)
    assert_is_the_tone(read_audio(tmp_path / name))


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("a.opus", "libopus", 48000, "mono"),
        ("a.mp3", "mp3", 48000, "mono"),
        ("a.mp3", "mp3", 22050, "stereo"),
    ],
)
def test_joined_files_are_both_read(tmp_path, name, codec, rate, layout):
    first = encode(tmp_path / name, codec, 48000).read_bytes()
    second = encode(tmp_path / name, codec, rate, layout=layout).read_bytes()
    (tmp_path / name).write_bytes(first + second)
    assert_is_the_tone(read_audio(tmp_path / name), 4)


@pytest.mark.parametrize("stated", [0, 16000, 32000 + 2178])
def test_a_wav_is_read_as_far_as_its_sound_goes(tmp_path, stated):
    soundfile.write(path := tmp_path / "a.wav", tone(8000, 2), 8000)
    whole, expected, size = path.read_bytes(), read_audio(path), struct.pack("<I", stated)
    path.write_bytes(b"RIFF" + size + whole[8:40] + size + whole[44:])
    np.testing.assert_array_equal(read_audio(path).samples, expected.samples)
    path.write_bytes(whole + b"LIST\4\0\0\0INFO")
    assert read_audio(path).seconds == 2


def test_a_silent_film_and_a_cut_one_are_refused(tmp_path):
    with pytest.raises(InputError, match="no sound track"):
        read_audio(encode(tmp_path / "a.mp4", None, 0, video=True))
    path = encode(tmp_path / "a.m4a", "aac", 16000, seconds=8, options={"movflags": "faststart"})
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(InputError, match="cut short"):
        read_audio(path)


@pytest.mark.parametrize("name", ["list.m3u8", "list.mp4"])
def test_a_playlist_opens_nothing(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    encode(tmp_path / "other.ts", "aac", 16000)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        for target in "other.ts", f"http://127.0.0.1:{server.getsockname()[1]}/other.ts":
            hls = f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{target}\n#EXT-X-ENDLIST\n"
            for text in hls, f"ffconcat version 1.0\nfile {target}\n":
                (tmp_path / name).write_text(text)
                with pytest.raises(InputError, match="not audio"):
                    read_audio(tmp_path / name)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_memory_does_not_grow_with_length(tmp_path):
    peaks = []
    for seconds in 20, 80:
        soundfile.write(tmp_path / "a.flac", np.zeros((seconds * 48000, 2), np.int16), 48000)
        tracemalloc.start()
        assert sum(x.seconds for x in stream_audio(tmp_path / "a.flac")) == pytest.approx(seconds)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_wav_does_not_load_ffmpeg(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone(8000), 8000)
    code = "import giati, sys; giati.read_audio(sys.argv[1]); sys.exit('av' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, tmp_path / "a.wav"], check=True)


def test_a_folders_other_files_are_named(tmp_path, caplog):
    for name in "a.m4a", "b.dss", ".DS_Store":
        (tmp_path / name).touch()
    assert list_recordings([str(tmp_path)]) == [str(tmp_path / "a.m4a")]
    assert caplog.messages[0].endswith(": b.dss")
