import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import click
import numpy as np
import pytest

from giati import Audio, InputError
from qe.cli.systems import SystemChoice, system_options
from qe.systems import Assessment, SystemFailure, assess, journal
from qe.systems.cache import CachedSystem

AUDIO = Audio(np.zeros(100), 8000)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GIATI_CACHE", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def test_results_are_kept_by_identity_samples_and_rate_but_failures_are_not():
    inner = Mock(spec=[], side_effect=[SystemFailure(), "", "rate", "samples", "identity"])
    system = CachedSystem(inner, Path("c"), "a")
    with pytest.raises(SystemFailure):
        system(AUDIO)
    sounds = [AUDIO, Audio(AUDIO.samples, 16000), Audio(np.ones(100), 8000)]
    for each in (system, CachedSystem(inner, Path("c"), "a")):
        assert list(map(each, sounds)) == ["", "rate", "samples"]
    assert (system.hits, each.hits, assess(system, AUDIO)) == (0, 3, None)
    assert CachedSystem(inner, Path("c"), "b")(AUDIO) == "identity"


def test_an_assessment_is_kept():
    opinion = Assessment("a b", np.float32(50), 40.0, (1.0, 2.0))
    system = CachedSystem(Mock(assess=Mock(side_effect=[opinion])), Path("c"), "a")
    assert assess(system, AUDIO) == assess(system, AUDIO) == opinion
    assert system(AUDIO) == "a b"


def test_writers_share_a_new_file():
    def write(rate):
        return CachedSystem(lambda audio: "x", Path("c"), "a")(Audio(AUDIO.samples, rate))

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(write, range(1, 25))) == {"x"}
    assert CachedSystem(str, Path("c"), "a").count() == 24


def test_another_file_is_left_alone():
    Path("notes").write_text("my notes")
    with pytest.raises(InputError, match="cannot be used as a cache"):
        CachedSystem(str, Path("notes"), "a")
    assert Path("notes").read_text() == "my notes"


def run(text, fresh=False):
    with journal.journalled(lambda audio: text, "a", fresh) as system:
        return system(AUDIO)


def stop(opened):
    with pytest.raises(KeyboardInterrupt), opened as system:
        system(AUDIO)
        raise KeyboardInterrupt


def test_only_a_stopped_run_is_resumed(caplog, monkeypatch):
    stop(journal.journalled(lambda audio: "old", "a"))
    assert [run("new"), run("new"), run("newer")] == ["old", "new", "newer"]
    assert caplog.text.count("Resuming") == 1
    stop(journal.journalled(lambda audio: "old", "a"))
    assert [run("new", fresh=True), run("newer")] == ["new", "newer"]
    stop(journal.journalled(lambda audio: "old", "a"))
    monkeypatch.setattr(journal, "LIFETIME_SECONDS", 0)
    assert run("new") == "new"
    assert not list(Path("qe-journals").iterdir())


def test_two_runs_at_once_are_apart():
    with journal.journalled(lambda audio: "first", "a") as first:
        assert [first(AUDIO), run("second"), first(AUDIO)] == ["first", "second", "first"]


def test_a_mended_script_is_not_resumed():
    choice = SystemChoice(command="sh script {audio}")
    Path("script").write_text("printf old")
    stop(choice.open())
    Path("script").write_text("printf new")
    with choice.open() as system:
        assert system(AUDIO) == "new"


def test_the_options_become_one_choice():
    seen = Mock()
    command = click.command()(system_options(lambda choice: seen(choice)))
    command(["--whisper", "w", "--source-lang", "es", "--jobs", "3"], standalone_mode=False)
    choice = pickle.loads(pickle.dumps(seen.call_args.args[0]))
    assert (choice.is_named, choice.jobs, choice.coupling.lang) == (True, 3, "es")


@pytest.mark.parametrize("named", [{}, {"model": "m"}, {"command": "c", "python": "p"}])
def test_exactly_one_system_is_named(named):
    with pytest.raises(click.UsageError, match="name one system"), SystemChoice(**named).open():
        pass
