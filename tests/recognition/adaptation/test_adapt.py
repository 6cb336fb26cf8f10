"""Adapting our small model to a made-up language, in synthetic speech."""

import json
import logging
import random
import subprocess
import sys

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

import giati
from giati.recognition.adaptation import trainer
from giati.recognition.adaptation.examples import clips
from recipes.acoustic_model import MODEL

RNG = random.Random(0)
WORDS = sorted(
    {"".join(RNG.choice("ptkmsl") + RNG.choice("aeiou") for _ in "12") for _ in range(60)}
)
SENTENCES = [" ".join(RNG.choices(WORDS, k=4)) for _ in range(130)]
PLAIN_VOSK = """
import sys, vosk
recogniser = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), 16000)
recogniser.AcceptWaveform(sys.stdin.buffer.read())
print(recogniser.FinalResult())
"""


def say(text):
    return giati.Voice("es").say(text)


@pytest.fixture(scope="module")
def recordings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")
    found = [
        giati.Transcribed(str(folder / f"{at}.wav"), text) for at, text in enumerate(SENTENCES)
    ]
    for each in found:
        giati.write_audio(each.audio, say(each.text))
    return found


@pytest.fixture(scope="module")
def adapted(recordings, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapted") / "model"
    wrong = [
        recordings[0]._replace(text=SENTENCES[1]),
        giati.Transcribed(__file__, "kaka"),
        recordings[2]._replace(text="sala 12"),
    ]
    return folder, giati.adapt([*wrong, *recordings[3:]], MODEL, "xx", folder, epochs=16)


def test_it_hears_better_and_lists_what_it_set_aside(adapted):
    folder, result = adapted
    assert result.after < 15 < result.before
    listed = (folder / "set-aside.tsv").read_text("utf-8")
    assert len(result.set_aside) == 3
    assert all(cause in listed for cause in ("does not match", "damaged", "'12' cannot"))
    assert [path.name for path in folder.parent.iterdir()] == ["model"]


def test_plain_vosk_transcribes_with_it(adapted):
    text = " ".join(WORDS[:3])
    command = [sys.executable, "-c", PLAIN_VOSK, adapted[0]]
    run = subprocess.run(
        command, input=say(text).pcm16().tobytes(), capture_output=True, check=True
    )
    assert json.loads(run.stdout)["text"] == text


@pytest.mark.parametrize("kind", ["decoupled", "integrated"])
def test_a_new_word_is_spelt_out_as_one(adapted, kind):
    pairs = [(text, text.replace("a", "ä").upper()) for text in SENTENCES]
    others = (a[:2] + b[2:] for a in WORDS[5:] for b in WORDS)
    new = next(x for x in others if min(Levenshtein.distance(x, word) for word in WORDS) > 1)
    text = f"{WORDS[0]} {new} {WORDS[1]}"
    coupling = giati.Coupling(kind, hypotheses=2)
    with giati.SpeechTranslator(
        giati.Translator(giati.train(pairs)), adapted[0], coupling
    ) as speech:
        assert speech.recogniser.recognise(say(text)) == text


def test_a_run_that_is_killed_ends_as_one_that_is_not(recordings, tmp_path, monkeypatch, caplog):
    def adapt(name):
        giati.adapt(recordings[:30], MODEL, "xx", tmp_path / name, epochs=3)
        return (tmp_path / name / "am/final.mdl").read_bytes()

    def step(self, *arguments):
        if len(steps) == 4:
            raise KeyboardInterrupt
        steps.append(real(self, *arguments))
        return steps[-1]

    steps, real = [], trainer.Trainer._step
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trainer, "_SAVING_SECONDS", 0)
        patch.setattr(trainer.Trainer, "_step", step)
        adapt("stopped")
    assert not (tmp_path / "stopped").exists()
    with caplog.at_level(logging.INFO):
        assert adapt("stopped") == adapt("whole")
    assert caplog.text.count("Resuming") == 1


def test_too_few_recordings_and_a_folder_in_use_are_refused(recordings, tmp_path):
    with pytest.raises(giati.InputError, match="3 are usable"):
        giati.adapt(recordings[:3], MODEL, "xx", tmp_path / "new")
    (tmp_path / "mine").write_text("mine")
    with pytest.raises(giati.InputError, match="exists"):
        giati.adapt(recordings, MODEL, "xx", tmp_path)


def test_stretches_of_a_long_file_are_cut_out_exactly(tmp_path):
    samples = np.random.default_rng(0).integers(-9999, 9999, 16_000 * 30).astype(np.int16)
    giati.write_audio(path := tmp_path / "long.wav", giati.Audio.of_pcm16(samples, 16_000))
    spans = [(20, 29.5), (0.5, 7), (6, 6.5), (31, 32)]
    found = dict(clips([giati.Transcribed(str(path), "a", *span) for span in spans]))
    for at, (start, end) in enumerate(spans[:3]):
        assert (found[at].pcm16() == samples[int(start * 16_000) : int(end * 16_000)]).all()
    assert "no sound" in found[3]
