from contextlib import closing

import numpy as np
import pytest

from giati import Audio, InputError
from qe.systems import SystemFailure
from qe.systems.python import PythonSystem

MODULE = """
import os, time
print("loading")
def by_path(path, language="es"):
    os.system("echo chatter")
    return open(path, "rb").read(4).decode()
def by_audio(audio: "giati.Audio"): return str(audio.rate)
def by_samples(samples, rate): return f"{len(samples)} {rate}"
def moody(samples, rate):
    return [str, lambda: 1 / 0, dict, lambda: time.sleep(60), lambda: os._exit(3)][len(samples)]()
"""


def silence(length):
    return Audio(np.zeros(length), 8000)


@pytest.fixture(autouse=True)
def module(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MODULE)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "text"),
    [("mine:by_path", "RIFF"), ("mine.py:by_audio", "8000"), ("mine:by_samples", "9 8000")],
)
def test_a_function_gets_what_it_asks_for_and_prints_aside(name, text, capfd):
    with closing(PythonSystem(name)) as system:
        assert system(silence(9)) == system(silence(9)) == text
    printed = capfd.readouterr()
    assert (printed.out, printed.err.count("loading")) == ("", 1)


def test_the_next_call_works_after_any_failure():
    messages = ["ZeroDivisionError", "dict, not str", "timed out after 1 s", "status 3"]
    with closing(PythonSystem("mine:moody", timeout=1)) as system:
        for length, message in enumerate(messages, 1):
            with pytest.raises(SystemFailure, match=message):
                system(silence(length))
            assert system(silence(0)) == ""


@pytest.mark.parametrize(("name", "message"), [("mine", "module:function"), ("mine:no", "'no'")])
def test_a_missing_function_is_refused_at_once(name, message):
    with pytest.raises(InputError, match=message):
        PythonSystem(name)
