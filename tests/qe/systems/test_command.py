import tempfile
from contextlib import suppress

import numpy as np
import psutil
import pytest

from giati import Audio, InputError
from qe.systems import CommandSystem, SystemFailure
from qe.systems.command import split_command

AUDIO = Audio(np.zeros(100), 8000)


def test_the_command_gets_one_argument_and_no_shell(tmp_path, monkeypatch):
    awkward = tmp_path / 'it\'s a "$(folder)"'
    awkward.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(awkward))
    assert CommandSystem("head -c 4 {audio}")(AUDIO) == "RIFF"
    assert CommandSystem("printf '%s %.3s' $HOME in={audio}")(AUDIO) == "$HOME in="
    assert list(awkward.iterdir()) == []


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo hola; echo first >&2; echo no memory >&2; exit 3", "status 3: no memory$"),
        ("exit 1", "status 1$"),
        (r'printf "d\355a"', "not UTF-8"),
    ],
)
def test_a_failure_is_no_translation(script, message):
    with pytest.raises(SystemFailure, match=message):
        CommandSystem(f"sh -c '{script}' {{audio}}")(AUDIO)


def test_a_time_out_ends_what_the_command_started(tmp_path):
    pid_file = tmp_path / "pid"
    system = CommandSystem(f"sh -c 'sleep 60 & echo $! >{pid_file}; wait' {{audio}}", timeout=1)
    with pytest.raises(SystemFailure, match="timed out after 1 s"):
        system(AUDIO)
    with suppress(psutil.NoSuchProcess):
        sleeper = psutil.Process(int(pid_file.read_text()))
        psutil.wait_procs([sleeper], timeout=0.5)
        assert sleeper.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("echo hola", "needs {audio}"),
        ("echo '{audio}", "No closing quotation"),
        ("./no-such-translator {audio}", "no such program"),
    ],
)
def test_a_command_that_cannot_work_is_refused_at_once(template, message):
    with pytest.raises(InputError, match=message):
        CommandSystem(template)


def test_a_windows_command_keeps_its_backslashes():
    words = split_command(r'C:\bin\say.exe "D:\my files\a" #1 {audio}', is_windows=True)
    assert words == [r"C:\bin\say.exe", r"D:\my files\a", "#1", "{audio}"]
