import subprocess
import sys

from giati.base.files import replacing

DIES_WRITING = """
import os, pathlib, sys
from giati.base.files import replacing
with replacing(pathlib.Path(sys.argv[1])) as scratch:
    scratch.write_text("half")
    os._exit(9)
"""


def test_a_killed_writer_spoils_nothing_and_the_next_clears_up(tmp_path):
    path = tmp_path / "model"
    path.write_text("earlier")
    for _ in range(2):
        assert subprocess.run([sys.executable, "-c", DIES_WRITING, path]).returncode == 9
    assert path.read_text() == "earlier"
    with replacing(path) as scratch:
        scratch.write_text("later")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["later"]


def test_long_names_that_begin_alike_do_not_share_scratch(tmp_path):
    first, second = (tmp_path / f"{'語' * 80}{end}" for end in "ab")
    with replacing(first) as outer:
        outer.write_text("a")
        with replacing(second) as inner:
            inner.write_text("b")
    assert (first.read_text(), second.read_text()) == ("a", "b")
