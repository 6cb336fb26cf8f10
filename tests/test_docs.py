"""The manual's commands run, its links lead somewhere, and the names that it mentions exist."""

import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import giati
from recipes.acoustic_model import MODEL
from tests.toy import HOTEL

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def shell(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PYTHONPATH": str(ROOT)}
    command = ["sh", "-ec", script]
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_the_tutorial_ends_in_scored_subtitles(tmp_path):
    (tmp_path / "recipes").symlink_to(ROOT / "recipes")
    output = shell("".join(blocks("docs/tutorial.md", "sh")), tmp_path)
    assert output.startswith(blocks("docs/tutorial.md", "text")[0])
    assert len(re.findall(r"^calls/\S+ +\d+\.\d  \w", output, re.MULTILINE)) == 4
    assert ["-->" in file.read_text("utf-8") for file in tmp_path.glob("subtitles/*")] == [True] * 4


def test_the_readme_s_commands_and_the_api_s_example_run(tmp_path):
    for name, lines in zip(["train.es", "train.eu"], zip(*HOTEL, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join(lines * 3), "utf-8")
    giati.write_audio(tmp_path / "talk.wav", giati.Voice("es").say(HOTEL[0][0]))
    (tmp_path / "vosk-model-small-es-0.42").symlink_to(MODEL)  # a folder, so nothing is fetched
    assert shell(blocks("README.md", "sh")[1], tmp_path).count(HOTEL[0][1]) == 2
    (tmp_path / "example.py").write_text(blocks("docs/api.md", "python")[0], "utf-8")
    assert "lloverá" in shell("python example.py", tmp_path)


@pytest.mark.parametrize("page", [*MANUAL, ROOT / "CHANGELOG.md"], ids=lambda p: p.name)
def test_links_lead_to_a_page_and_heading(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        text = (page.parent / name if name else page).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert anchor in [
            "",
            *(re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings),
        ]


def test_the_python_names_that_the_manual_mentions_exist():
    text = "".join(page.read_text("utf-8") for page in MANUAL)
    names = set(re.findall(r"(?<![\w./-])(?:giati|qe)(?:\.\w+)+", text)) - {"qe.md", "giati.json"}
    assert "giati.train" in names
    for name in sorted(names):
        pkgutil.resolve_name(name)


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\((docs/[\w-]+\.md)\)", (ROOT / "README.md").read_text("utf-8"))
    assert {ROOT / name for name in listed} == set(ROOT.glob("docs/*.md"))
