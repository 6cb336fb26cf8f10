import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

from giati import Audio, write_audio
from qe.cli import main

HEADER_COMMAND = "head -c 4 {audio}"  # translates any WAV file as "RIFF"


def estimate(*arguments):
    return CliRunner().invoke(main, ["estimate", *map(str, arguments)], catch_exceptions=False)


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("options", [[], ["--use-confidence"]])
def test_our_system_is_moved_by_the_defaults(greetings_model, vosk_model, speak, tmp_path, options):
    write_audio(tmp_path / "silence.wav", Audio(np.zeros(8000), 8000))
    files = [speak("good morning"), tmp_path / "silence.wav"]
    result = estimate(
        *files, "--model", greetings_model, "--asr", vosk_model, "--format", "jsonl", *options
    )
    speech, silence = rows(result)
    assert (result.exit_code, speech["translation"]) == (0, "buenos días")
    assert 30 < speech["score"] < 100
    assert [each["word"] for each in speech["words"]] == ["buenos", "días"]
    assert (silence["translation"], silence["score"]) == ("", 0)


def test_a_broken_file_is_named_and_the_rows_stay_aligned(speak, tmp_path):
    good = shutil.copy(speak("hello"), tmp_path / 'it\'s a "$(name)".wav')
    broken = tmp_path / "broken.wav"
    broken.write_text("not audio")
    result = estimate(good, broken, good, "--command", HEADER_COMMAND, "--format=jsonl", "--jobs=2")
    assert [(row["audio"], row["translation"], row["score"]) for row in rows(result)] == [
        (str(good), "RIFF", 0),
        (str(broken), None, None),
        (str(good), "RIFF", 0),
    ]
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {broken}: ") and result.stderr.count("\n") == 1


def test_the_table_has_a_line_a_file(speak, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(speak("hello"), "a\n.wav")
    result = estimate("a\n.wav", "b.wav", "--command", r"printf 'two\nlines%.0s' {audio}")
    assert result.stdout.splitlines() == [
        "audio       score  translation",
        r"a\x0a.wav     0.0  two lines",
        "b.wav      failed",
    ]


@pytest.mark.parametrize(
    "options", [[], ["--model", "m"], ["--command", HEADER_COMMAND, "--model", "m", "--asr", "v"]]
)
def test_exactly_one_system_is_named(options):
    result = estimate("a.wav", *options)
    assert result.exit_code == 2
    assert "name one system" in result.stderr


def test_help_imports_nothing_heavy():
    script = (
        "import sys, qe.cli; qe.cli.main(['estimate', '--help'], standalone_mode=False);"
        "print({'numpy', 'numba', 'sacrebleu', 'soundfile', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


@pytest.mark.parametrize(("layout", "asked"), [("table", 0), ("jsonl", 1)])
def test_the_baseline_is_computed_only_if_it_is_shown(speak, monkeypatch, layout, asked):
    calls = []
    monkeypatch.setattr("qe.estimation.estimator.assess", lambda *given: calls.append(given))
    result = estimate(speak("hello"), "--command", HEADER_COMMAND, "--format", layout)
    assert (result.exit_code, len(calls)) == (0, asked)


def test_every_option_has_help():
    options = [each for command in main.commands.values() for each in command.params]
    assert [o.name for o in options if o.param_type_name == "option" and not o.help] == []
