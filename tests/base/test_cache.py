import subprocess
import sys

import pytest

from giati.base.cache import cache_folder, cached
from giati.base.errors import InputError

BUILDER = """
import os, sys, time
from giati.base.cache import cached
def build(folder):
    (folder / sys.argv[1]).touch()
    if sys.argv[1] == "killed":
        os._exit(9)
    print("built")
    time.sleep(0.3)
assert os.listdir(cached("kind", "key", build)) == ["whole"]
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GIATI_CACHE", str(tmp_path / "cache"))


def start(name):
    return subprocess.Popen([sys.executable, "-c", BUILDER, name], stdout=subprocess.PIPE)


def test_of_several_processes_one_builds():
    runs = [start("whole") for _ in range(3)]
    assert b"".join(run.communicate()[0] for run in runs).split() == [b"built"]
    assert [run.returncode for run in runs] == [0, 0, 0]


def test_a_killed_build_is_cleared_away():
    start("killed").communicate()
    assert list(cache_folder().rglob("killed"))
    assert not (cache_folder() / "kind/key").exists()
    assert cached("kind", "key", lambda _: None) == cache_folder() / "kind/key"
    assert not list(cache_folder().rglob("killed"))


def test_a_failed_build_keeps_its_error_and_leaves_nothing():
    with pytest.raises(FileNotFoundError):
        cached("kind", "key", lambda folder: (folder / "absent").read_text())
    assert not any(path.is_dir() for path in (cache_folder() / "kind").iterdir())


def test_an_unwritable_cache_names_the_variable():
    cache_folder().touch()
    with pytest.raises(InputError, match="GIATI_CACHE"):
        cached("kind", "key", lambda _: None)
