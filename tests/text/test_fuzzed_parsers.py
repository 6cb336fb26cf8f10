"""Whatever a file holds, its reader gives a result or one line that names the file."""

import json
import shutil
from pathlib import Path

import pytest

from giati import InputError
from giati.concepts.tables import read_answers
from giati.recognition.acoustics.model import Acoustics
from giati.text.lattices.fst_text import read_fst_text
from giati.text.lattices.nbest import read_nbest
from giati.text.lattices.plf import read_plf
from giati.training.alignment.pharaoh import read_alignments
from giati.training.classes.mkcls import read_classes
from qe.config import load_config
from qe.presets import preset
from tests.fuzzing import damaged_bytes, damaged_json

VOSK = Path(__file__).parents[2] / "recipes/acoustic_model/model"
PARSERS = {
    "plf": (read_plf, "((('la',-0.1,1),('las',-2.3,2),),(('*EPS*',0,1),('casa',-1,1),),)\n"),
    "fst": (read_fst_text, "0 1 la 0.1\n0 1 <eps> 2.3\n1 2 casa\n2 0.5\n\n0 1 a b 1\n1\n"),
    "nbest": (read_nbest, "0 ||| la casa ||| lm= -1 ||| -0.5\n0 ||| las ||| -2\n1\t-1\tcasa\n"),
    "alignments": (lambda path: read_alignments(path, [("a b", "c d")] * 2), "0-0 1-1\n0-1\n"),
    "classes": (read_classes, "casa\t1\npuerta 1\nroja\t2\n"),
    "answers": (lambda path: read_answers(path, "ab"), 'a\tHello.\nb\t"Say ""hi"""\n'),
}


def refusals(read, path, contents):
    count = 0
    for content in contents:
        path.write_bytes(content)
        try:
            read(path)
        except InputError as error:
            assert path.name in str(error) and "\n" not in str(error), content[:200]
            count += 1
    return count


@pytest.mark.parametrize("name", PARSERS)
def test_text_formats(name, tmp_path):
    read, sample = PARSERS[name]
    contents = [sample.encode(), *damaged_bytes(sample.encode(), 250)]
    assert 0 < refusals(lambda path: list(read(path)), tmp_path / "input", contents) < 250


def test_configurations(tmp_path):
    for config in map(preset, ["chrf-pairwise", "bleu-pairwise", "filter-best"]):
        document = json.loads(json.dumps(config.to_dict()))
        contents = [json.dumps(each).encode() for each in damaged_json(document, 100)]
        contents += damaged_bytes(json.dumps(document).encode(), 50)
        assert refusals(load_config, tmp_path / "config.json", contents)


@pytest.mark.parametrize(
    "name",
    ["am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst", "graph/phones.txt"],
)
def test_vosk_files(name, tmp_path):
    def read(_):
        acoustics = Acoustics(folder)
        return acoustics.general if "Gr" in name else acoustics.phones

    folder, data = shutil.copytree(VOSK, tmp_path / "model"), (VOSK / name).read_bytes()
    heads = (head + data[300:] for head in damaged_bytes(data[:300], 8))
    assert refusals(read, folder / name, [*heads, *damaged_bytes(data, 4)])


@pytest.mark.parametrize("text", ["a,Hello\n", "a;Hello\n", 'a\t"Hello,\nfriend"\n', "Title\n"])
def test_a_line_of_answers_without_a_tab_is_never_dropped(text, tmp_path):
    (path := tmp_path / "answers").write_text(f"a b\n{text}")
    with pytest.raises(InputError, match=r"line [23]: expected a label, one tab"):
        read_answers(path, ["a", "a b"])
