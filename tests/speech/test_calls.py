import json

import numpy as np
import pysubs2
import pytest
import soundfile

from giati import read_audio
from giati.speech.subtitles import Turn, subtitles
from tests.cli.running import run


@pytest.fixture(scope="module")
def translate_call(greetings_model, vosk_model, speak, tmp_path_factory):
    """After six silent seconds, channel 2 speaks, and channel 1 breaks in."""
    call = np.zeros((10 * 16000, 2))
    for channel, start, text in (1, 96000, "one two three"), (0, 104000, "good morning"):
        said = read_audio(speak(text)).resampled(16000).samples
        call[start : start + len(said), channel] = said
    soundfile.write(path := tmp_path_factory.mktemp("call") / "call.wav", call, 16000)
    return lambda *more: run("translate", greetings_model, "--asr", vosk_model, path, *more).stdout


def test_turns_come_in_order_with_their_channels(translate_call):
    turns = json.loads(translate_call("--format", "jsonl"))["segments"]
    assert [(x["channel"], x["source"]) for x in turns] == [
        (2, "one two three"),
        (1, "good morning"),
    ]
    assert [x["start"] for x in turns] == pytest.approx([6.5, 7], abs=0.2)


def test_subtitles_name_the_channel_and_show_both_languages(translate_call):
    cues = pysubs2.SSAFile.from_string(translate_call("--format", "srt", "--show", "both"))
    texts = [cue.plaintext for cue in cues]
    assert texts == ["[2] one two three\nuno dos tres", "[1] good morning\nbuenos días"]
    assert cues[1].start < cues[0].end


@pytest.mark.parametrize(("show", "row"), [("source", "one"), ("both", "one\tuno")])
def test_text_shows_either_language(greetings_model, show, row):
    assert run("translate", greetings_model, "--show", show, text="one\n").stdout == f"{row}\n"


@pytest.mark.parametrize(("sources", "targets"), [(40, 3), (3, 40), (30, 30), (5, 0)])
def test_two_languages_lose_no_word(sources, targets):
    turn = Turn(0, 15, "target " * targets, "source " * sources, channel=1)
    file = "".join(subtitles([turn], "vtt", "both"))
    assert (file.count("source"), file.count("target"), "[1]" in file) == (sources, targets, False)
