import json

import pynini
import pytest

from giati.decoding.sources import WORD_BONUS
from tests.cli.running import run
from tests.toy import HOTEL, SETTINGS

SOURCE, TARGET = HOTEL[0]


@pytest.fixture
def files(tmp_path, monkeypatch):
    """A working folder with a file for each option of `train`."""
    pairs = HOTEL * 3
    contents = {
        "pairs.tsv": ["\t".join(pair) for pair in pairs],
        "text": ["The key is red.", "A tall door."],
        "chunks": [source.replace(" es ", " | es ") for source, _ in pairs],
        "classes": ["casa 1", "puerta 1", "house 2", "door 2"],
    }
    monkeypatch.chdir(tmp_path)
    for name, lines in contents.items():
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
    (tmp_path / "links").write_text(run("align", "--corpus", "pairs.tsv").stdout)
    return tmp_path


@pytest.mark.parametrize("form", ["", "--plain"])
@pytest.mark.parametrize(
    ("options", "facts"),
    [
        ("--kind word --order 2 --no-tune", {"kind": "word", "order": 2, "tune": False}),
        ("--kind category --class-count 5 --interpolation 0.8", {"class_count": 5}),
        ("--kind category --source-classes classes", {"classes": "file"}),
        ("--kind category --target-classes classes", {"classes": "file"}),
        ("--kind category --classes lemma --source-lang es --target-lang en", {"classes": "lemma"}),
        ("--segments linguistic --source-lang es", {"segments": "linguistic"}),
        ("--chunks chunks --alignments links --dev-corpus pairs.tsv", {"segments": "file"}),
        ("--target-text text --target-text text --back-translate", {"pairs": 40}),
    ],
)
def test_each_way_to_train_gives_a_working_model(files, form, options, facts):
    trained = run("train", "--corpus", "pairs.tsv", "-o", "model", *f"{options} {form}".split())
    assert trained.exit_code == 0, trained.stderr
    described = json.loads(run("info", "model", "--format", "json").stdout)
    assert described.items() >= {**facts, "plain": bool(form)}.items()
    assert run("translate", "model", "--fast", text=SOURCE).stdout == TARGET + "\n"


def test_align_prints_a_line_of_links_for_each_pair(files):
    lines = (files / "links").read_text().splitlines()
    assert (len(lines), lines[0]) == (3 * len(HOTEL), "0-0 1-1 2-2 3-3")


@pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
def test_an_exported_machine_can_give_a_training_pair(corpus, settings, tmp_path):
    kind = ["--kind", settings.kind, *["--plain"] * settings.plain]
    run("train", *corpus, *kind, "-o", tmp_path / "model")
    assert run("export", tmp_path / "model", "-o", tmp_path / "out").exit_code == 0
    machine = pynini.Fst.read(tmp_path / "out/transducer.fst")
    source = pynini.accep("la casa es roja", token_type=machine.input_symbols())
    target = pynini.accep("the house is red", token_type=machine.output_symbols())
    assert (source @ machine @ target).num_states()


@pytest.mark.parametrize(
    ("form", "content"),
    [
        ("nbest", "0 ||| La casa es reja. ||| -1\n0 ||| La casa es roja. ||| -1.1\n"),
        (
            "plf",
            "((('La',0,1),),(('casa',0,1),),(('es',0,1),),(('reja.',-1,1),('roja.',-1.1,1),),)",
        ),
        ("fst", "0 1 La La\n1 2 casa casa\n2 3 es es\n3 4 reja. reja. 1\n3 4 roja. roja. 1.1\n4\n"),
    ],
)
def test_the_model_overrules_the_recogniser_as_far_as_its_weight_allows(
    model, tmp_path, form, content
):
    (path := tmp_path / f"input.{form}").write_text(content)
    assert run("translate", model, path).stdout == TARGET + "\n"
    options = ["--input-format", form, "--input-weight", 1000, "--format", "jsonl"]
    row = json.loads(run("translate", model, *options, text=content).stdout)
    assert (row["source"], row["unknown"]) == ("La casa es reja.", ["reja"])
    assert row["features"]["input"] == pytest.approx(1000 * (4 * WORD_BONUS - 1), abs=0.01)


def test_a_language_model_is_used_or_refused_by_name(model, tmp_path):
    run("export", model, "-o", tmp_path)
    options = ["translate", model, "--format", "jsonl", "--target-lm"]
    row = json.loads(run(*options, tmp_path / "target.arpa", text="Quiero la llave grande.").stdout)
    assert "target_lm" in row["features"]
    for name, cause in [("missing", "No such file"), ("source.syms", "not a language model")]:
        assert cause in run(*options, tmp_path / name, text=SOURCE).stderr
