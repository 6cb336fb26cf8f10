import os
import shutil
import subprocess
import sys
import tempfile
from threading import Timer

import numpy as np
import psutil
import pytest
import soundfile

from giati import Audio, InputError, Recogniser, read_audio
from giati.base.workers import ordered_map


@pytest.fixture(scope="module")
def recogniser(vosk_model):
    with Recogniser(vosk_model) as recogniser:
        yield recogniser


def children():
    return set(psutil.Process().children())


@pytest.mark.parametrize(
    ("name", "rate"),
    [("a.flac", 48000), ("a.mp3", 44100), ("a.ogg", 16000), ("a.wav", 11025), ("a.wav", 8000)],
)
def test_stereo_at_any_rate_is_recognised(recogniser, speak, tmp_path, name, rate):
    samples = read_audio(speak("good morning")).resampled(rate).samples
    soundfile.write(tmp_path / name, np.column_stack([samples, samples]), rate)
    assert recogniser.recognise(tmp_path / name) == "good morning"


def test_no_segment_is_lost_at_a_pause(recogniser, speak):
    first, second = read_audio(speak("good morning")), read_audio(speak("one two three"))
    samples = np.concatenate([first.samples, np.zeros(2 * first.rate), second.samples])
    assert recogniser.recognise(Audio(samples, first.rate)) == "good morning one two three"


@pytest.mark.parametrize("samples", [np.zeros(0), np.zeros(32000), np.array([0.5, -0.5, 0.5])])
def test_silence_is_no_words(recogniser, samples):
    assert recogniser.recognise(Audio(samples, 16000)) == ""


def test_text_depends_on_neither_order_nor_threads(recogniser, speak):
    # So faint that Kaldi's dither, were it on, would change the words from run to run.
    spoken = [read_audio(speak(text)) for text in ("thank you very much", "open the window now")]
    clips = [Audio(audio.samples * gain, audio.rate) for audio in spoken for gain in (0.005, 1)]
    texts = [recogniser.recognise(clip) for clip in clips]
    assert any(texts)
    assert list(ordered_map(recogniser.recognise, clips[::-1] * 2, jobs=4)) == texts[::-1] * 2


@pytest.mark.parametrize("before", ["import pynini", ""])
def test_a_script_may_import_pynini_and_need_not_tidy_up(vosk_model, speak, tmp_path, before):
    pytest.importorskip("pynini")
    script = tmp_path / "script.py"
    script.write_text(
        f"{before}\nimport giati, psutil, sys\n"
        "recogniser = giati.Recogniser(sys.argv[1])\n"
        "import pynini\n"
        "print(pynini.accep(recogniser.recognise(sys.argv[2])).string())\n"
        "print(psutil.Process().children()[0].pid)\n"
    )
    command = [sys.executable, script, vosk_model, speak("good morning")]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    text, pid = run.stdout.splitlines()
    assert (text, run.stderr) == ("good morning", "")
    assert not psutil.pid_exists(int(pid))


def test_nothing_is_left_behind_or_written_to_the_model(vosk_model, speak, tmp_path, monkeypatch):
    def times():
        return {path: path.stat().st_mtime_ns for path in [vosk_model, *vosk_model.rglob("*")]}

    speech, times_before, children_before = speak("good morning"), times(), children()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Recogniser(vosk_model) as recogniser:
        recogniser.recognise(speech)
    assert (times(), children(), list(tmp_path.iterdir())) == (times_before, children_before, [])
    with pytest.raises(ValueError, match="closed"):
        recogniser.recognise(speech)


def test_a_crash_fails_one_call_only(vosk_model, speak):
    audio, others = read_audio(speak("good morning")), children()
    with Recogniser(vosk_model) as recogniser:
        [vosk] = children() - others
        vosk.suspend()
        Timer(1, vosk.kill).start()
        with pytest.raises(ChildProcessError, match="Vosk stopped"):
            recogniser.recognise(audio)
        assert recogniser.recognise(audio) == "good morning"


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"not a Vosk model: it has no am/final\.mdl"):
        Recogniser(tmp_path)
    with pytest.raises(InputError, match="no such folder"):
        Recogniser(tmp_path / "missing")


@pytest.mark.parametrize("part", ["am/final.mdl", "graph/Gr.fst", "graph/HCLr.fst"])
def test_a_damaged_model_is_refused_in_one_line(vosk_model, tmp_path, part):
    model = shutil.copytree(vosk_model, tmp_path / "model")
    os.truncate(model / part, 1000)
    others = children()
    with pytest.raises(InputError, match=r"^.*model: cannot be loaded.*$"):
        Recogniser(model)
    assert children() == others
