import os
import struct

import kenlm
import pynini
import pytest

import giati
from tests.toy import HOTEL

PLAIN = giati.Settings(kind="word", plain=True)


@pytest.fixture(scope="module")
def model():
    return giati.train(HOTEL)


def test_a_loaded_model_is_the_one_saved(model, tmp_path):
    model.save(tmp_path / "a")
    loaded = giati.Model.load(tmp_path / "a")
    loaded.save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert giati.Translator(loaded).nbest("La llave es roja.", 3) == giati.Translator(model).nbest(
        "La llave es roja.", 3
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-1], "truncated or damaged"),
        (lambda data: data[:40], "truncated or damaged"),
        (lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:], "truncated or damaged"),
        (lambda data: b"", "not a giati model"),
        (lambda data: b"\x80\x04" + data, "not a giati model"),
        (lambda data: data[:8] + struct.pack("<I", 99) + data[12:], "format 99; upgrade"),
    ],
)
def test_a_spoilt_model_is_refused(model, tmp_path, spoil, cause):
    path = tmp_path / "model"
    model.save(path)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(giati.InputError, match=cause):
        giati.Model.load(path)


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_earlier_model(model, tmp_path, monkeypatch, failure):
    giati.train(HOTEL[:3]).save(tmp_path / "model")
    before = (tmp_path / "model").read_bytes()

    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        model.save(tmp_path / "model")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_nothing_but_a_model_is_overwritten(model, tmp_path):
    (tmp_path / "corpus").write_text("mine")
    for write, path in [(model.save, tmp_path), (model.save, tmp_path / "corpus")]:
        with pytest.raises(giati.InputError, match="exists"):
            write(path)
    with pytest.raises(giati.InputError, match="exists"):
        giati.export(model, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_special_looking_words_stay_words_in_every_export(tmp_path):
    words = ["<s>", "</s>", "<unk>", "<eps>", "|||", "a_b", "a\\b", 'x"y', "#0"]
    model = giati.train([*zip("abcdefghi", words, strict=True)] * 6, PLAIN)
    names = {path.name for path in giati.export(model, tmp_path)}
    assert {"transducer.svg", "source.syms", "target.syms"} <= names
    assert pynini.Fst.read(tmp_path / "transducer.fst").output_symbols().num_symbols() == 3 + len(
        words
    )
    oracle = kenlm.Model(str(tmp_path / "joint.arpa"))
    assert oracle.score("a|%3Cs>") > oracle.score("<unk>")
    lines = [*words[:4], *"efg", *words[7:]]  # tags, lone quotes and digits are only ever copied
    assert [each.text for each in giati.Translator(model).translate_all(lines)] == words
