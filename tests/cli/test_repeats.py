import click
import pytest
from click.testing import CliRunner

from giati.cli.commands import main as giati_main
from qe.cli import main as qe_main
from tests.cli.running import run
from tests.text.test_parallelism import slipped, synthetic


def single_options(command, path=()):
    for name, each in getattr(command, "commands", {}).items():
        yield from single_options(each, (*path, name))
    for option in command.params if path else ():
        if isinstance(option, click.Option) and not option.multiple:
            yield path, option


@pytest.mark.parametrize("main", [giati_main, qe_main])
def test_no_option_drops_a_value(main):
    options = list(single_options(main))
    assert len(options) > 20
    for path, option in options:
        values = [] if option.is_flag else ["1"] * option.nargs
        again = [*option.opts, *option.secondary_opts][-1]
        result = CliRunner().invoke(main, [*path, option.opts[0], *values, again, *values])
        assert (result.exit_code, "is given 2 times" in result.stderr) == (2, True), (path, option)


def test_every_corpus_is_trained_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"a.tsv": "uno\tone", "b.csv": "dos,two", "c": "tres", "d": "three", "e": "sol"}
    for name, text in {**files, "f": "sun"}.items():
        (tmp_path / name).write_text(text)
    given = "--corpus a.tsv --corpus b.csv --source c --target d --source e --target f"
    dev = given.replace("--", "--dev-")
    assert run("train", *given.split(), *dev.split(), "--plain", "-o", "m").exit_code == 0
    assert run("translate", "m", text="uno\ndos\ntres\nsol").stdout == "one\ntwo\nthree\nsun\n"
    (tmp_path / "a.tsv").write_text("Spanish\tEnglish\n")
    assert "a.tsv: no pair" in run("train", *given.split(), "-o", "m").stderr
    assert "as many of each" in run("train", *given.split()[:-2], "-o", "m").stderr


def test_shifted_sides_make_no_model(tmp_path):
    (corpus := tmp_path / "a.tsv").write_text(
        "\n".join(map("\t".join, slipped(synthetic(200), 0, 200, 1)))
    )
    result = run("train", "--corpus", corpus, "-o", tmp_path / "m")
    assert "a.tsv: the sides do not seem to match" in result.stderr
    assert (result.exit_code, (tmp_path / "m").exists()) == (1, False)
