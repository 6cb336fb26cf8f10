"""A file with the right checksum and the wrong content works, or is refused as it is loaded."""

import random
import shutil

import pytest

import giati
from giati.concepts import storage
from giati.model import model
from giati.model.container import read_container, write_container
from tests.fuzzing import damaged_json
from tests.model.test_format1 import FOLDER, RECORDED
from tests.toy import HOTEL, SETTINGS, random_pairs


def damaged_arrays(arrays, count):
    rng = random.Random(0)
    for _ in range(count):
        name = rng.choice([name for name, array in arrays.items() if array.size])
        array = arrays[name].copy()
        field = array[rng.choice(array.dtype.names)] if array.dtype.names else array
        if field.dtype in ("int32", "int64") and rng.random() < 0.8:
            field.flat[rng.randrange(field.size)] = rng.choice([-(2**31), -2, -1, 0, 9, 2**31 - 1])
        elif field.dtype in ("uint8", "uint16"):
            field.flat[rng.randrange(field.size)] = rng.choice([0, 9, 255])
        else:
            array = rng.choice([array[:0], array[:-1], array[None], array.reshape(-1, 1)])
        yield arrays | {name: array}


def refusals(path, formats, use, count):
    header, arrays = read_container(path, *formats)
    version = header.pop("format")
    files = [(each, arrays) for each in damaged_json(header, count)]
    files += [(header, each) for each in damaged_arrays(arrays, count)]
    refused = 0
    for content in files:
        write_container(path, *content, version)
        try:
            use()
        except giati.InputError as error:
            assert str(path.parent) in str(error)
            refused += 1
    return refused


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.mark.parametrize("name", ["full.giati", "plain.giati"])
@pytest.mark.parametrize("saved_again", [False, True])
def test_models(name, saved_again, tmp_path):
    def use():
        translator = giati.Translator.load(path)
        translator.model.describe()
        translator.translate_batch(list(RECORDED), 3, explain=True)

    path = tmp_path / name
    shutil.copy(FOLDER / name, path)
    if saved_again:
        giati.Model.load(path).save(path)
    assert refusals(path, model._FORMATS, use, 150) > 150


def test_concepts(tmp_path):
    def use():
        giati.Concepts.load(path).answer(list(RECORDED))

    path = shutil.copytree(FOLDER / "concepts", tmp_path / "concepts")
    assert refusals(path / "classifier", [storage._DTYPES], use, 100) > 100


@pytest.mark.parametrize("name", SETTINGS)
def test_every_kind_of_trained_model_is_accepted(name, tmp_path):
    for pairs in HOTEL, HOTEL[:1], random_pairs(0):
        giati.train(pairs, SETTINGS[name]).save(tmp_path / "model")
        assert giati.Model.load(tmp_path / "model").pairs == len(pairs)
