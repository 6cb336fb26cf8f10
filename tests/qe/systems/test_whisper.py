from pathlib import Path

import numpy as np
import pytest

from giati import Audio, read_audio
from qe.systems.whisper import WhisperSystem, windows


def test_long_audio_is_cut_in_its_pauses():
    samples = np.random.default_rng(0).normal(0, 0.1, 70_000)
    samples[22_000:22_200] = samples[49_000:49_200] = 0
    pieces = list(windows(Audio(samples, 1000)))
    assert [piece.seconds for piece in pieces] == [22.1, 27, 20.9]


def test_whisper_translates_spanish():
    pytest.importorskip("transformers")
    pytest.importorskip("torch")
    prompts = sorted(Path("/usr/share/asterisk/sounds").glob("es*/auth-thankyou.wav"))
    if not prompts:
        pytest.skip("needs Asterisk's Spanish prompts")
    assessment = WhisperSystem("openai/whisper-tiny", "es").assess(read_audio(prompts[0]))
    assert "thank" in assessment.text.lower()
    assert 1 < assessment.sequence_probability < 100
