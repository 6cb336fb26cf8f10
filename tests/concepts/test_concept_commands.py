import json

import pytest

import giati
from giati.concepts.tables import read_table
from giati.text.delimited import write_table
from recipes.acoustic_model import MODEL
from tests.cli.running import run
from tests.toy import HOTEL

THINGS = {"key": "la llave", "bill": "la cuenta"}
WAYS = ["Quiero {}", "Deme {}", "Necesito {}", "Tráigame {}", "¿Me da {}?"]
ENDS = ["", ", por favor", " ahora"]
EXAMPLES = [
    (way.format(thing) + end, label)
    for label, thing in THINGS.items()
    for way in WAYS
    for end in ENDS
]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("concepts")
    for name, lines in zip(["text", "labels"], zip(*EXAMPLES, strict=True), strict=True):
        (folder / name).write_text("\n".join(lines), "utf-8")
    (folder / "answers").write_text("key\tMay I have my key?\n")
    giati.train(HOTEL * 3, giati.Settings(source_lang="es")).save(folder / "model")
    options = [
        part
        for name in ("text", "labels", "answers", "model")
        for part in (f"--{name}", folder / name)
    ]
    assert run("concepts", "train", *options, "-o", folder / "dir").exit_code == 0
    return folder


def test_lines_are_classified_or_rejected(files):
    text = "QUIERO LA CUENTA\n\nEl perro duerme en el jardín.\n"
    assert run("concepts", "classify", files / "dir", text=text).stdout == "bill\n\noos\n"
    assert "oos" not in run("concepts", "classify", files / "dir", "--no-reject", text=text).stdout


def test_only_a_sure_concept_with_an_answer_replaces_the_transducer(files):
    options = ["--concepts", files / "dir", "--format", "jsonl"]
    text = "Quiero la llave, por favor.\nLa casa es roja.\nQuiero la cuenta.\n"
    rows = [
        json.loads(row)
        for row in run("translate", files / "model", *options, text=text).stdout.splitlines()
    ]
    assert [row["answered_by"] for row in rows] == ["concept", "transducer", "transducer"]
    assert [row["translation"] for row in rows[:2]] == ["May I have my key?", "The house is red."]


def test_speech_gets_the_approved_sentence(files):
    model, concepts = giati.Model.load(files / "model"), giati.Concepts.load(files / "dir")
    with giati.SpeechTranslator(giati.Translator(model, concepts=concepts), MODEL) as speech:
        assert (
            speech.translate(giati.Voice("es").say("Quiero la llave, por favor")).concept == "key"
        )


def test_clusters_can_be_trained_from_and_edits_are_never_overwritten(files, tmp_path):
    clustering = ["concepts", "train", "--text", files / "text", "--clusters", 2, "-o", tmp_path]
    assert run(*clustering).exit_code == 0
    assert "edited" in run(*clustering).stderr
    (tmp_path / "answers.tsv").write_text("1\tBat.\n")
    assert (
        run("concepts", "train", "--examples", tmp_path / "clusters.tsv", "-o", tmp_path).exit_code
        == 0
    )
    assert giati.Concepts.load(tmp_path).answers == {"1": "Bat."}


def test_every_method_is_reported(files):
    report = run(
        "concepts", "evaluate", "--text", files / "text", "--labels", files / "labels"
    ).stdout
    assert report.splitlines()[-1].split()[2:] == ["100.00", "0.00", "100.00", "100.00"]


def test_a_table_reads_as_it_was_written_and_holds_no_formula(tmp_path):
    rows = [("a", "=1+1"), ("b c", '"Kaixo", "agur"'), ("d", '"whole"'), ("e", '-"x"')]
    write_table(tmp_path / "table", rows)
    assert [row[1:] for row in read_table(tmp_path / "table")] == rows
    assert "\t=" not in (tmp_path / "table").read_text()


def test_a_header_is_no_concept_and_swapped_columns_are_refused(tmp_path):
    train = ["concepts", "train", "--examples", tmp_path / "table", "-o", tmp_path / "dir"]
    write_table(tmp_path / "table", EXAMPLES)
    assert "label first" in run(*train).stderr
    write_table(tmp_path / "table", [("Label", "Text"), *(pair[::-1] for pair in EXAMPLES)])
    run(*train)
    assert giati.Concepts.load(tmp_path / "dir").classifier.labels == ["bill", "key"]
