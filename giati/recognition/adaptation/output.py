"""The adapted model as an ordinary Vosk folder."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from giati.recognition.acoustics.alphabet import SILENCE, Alphabet
from giati.recognition.adaptation.kaldi_file import AcousticModel, chain_transitions
from giati.recognition.vosk.folder import VoskFolder

_SEARCH = f"""--min-active=200
--max-active=5000
--beam=13
--lattice-beam=4
--acoustic-scale=1.0
--frame-subsampling-factor=3
--endpoint.silence-phones={SILENCE}
--endpoint.rule2.min-trailing-silence=0.5
--endpoint.rule3.min-trailing-silence=0.75
--endpoint.rule4.min-trailing-silence=1.0
"""


def write_acoustics(
    folder: Path, model: AcousticModel, base: VoskFolder, alphabet: Alphabet | None
) -> None:
    """With an `alphabet`, all but the graph. Without, the base's own graph comes too."""
    for name in "am", "conf", "graph/phones":
        (folder / name).mkdir(parents=True, exist_ok=True)
    settings = (base.path / base.settings_name).read_bytes() + b"\n--allow-upsample=true\n"
    (folder / "conf" / Path(base.settings_name).name).write_bytes(settings)
    if alphabet:
        model = replace(model, transitions=chain_transitions(alphabet.pdfs))
        places = (f"{phone} {place}\n" for phone, place in enumerate(alphabet.places, 1))
        (folder / "graph/phones/word_boundary.int").write_text("".join(places))
        (folder / "conf/model.conf").write_text(_SEARCH)
    else:
        for name in "HCLr.fst", "Gr.fst", "disambig_tid.int", "words.txt", "phones.txt":
            _copy([base.path / "graph" / name, base.path / name], folder / "graph" / name)
        name = "graph/phones/word_boundary.int"
        _copy([base.path / name, base.path / Path(name).name], folder / name)
        flat = re.sub("silence-phones=.*", "silence-phones=1:2:3:4:5:6:7:8:9:10", _SEARCH)
        (folder / "conf/model.conf").write_text(flat)  # a flat layout has none of its own
        _copy([base.path / "conf/model.conf"], folder / "conf/model.conf")
    model.write(folder / "am/final.mdl")


def _copy(places: list[Path], target: Path) -> None:
    if source := next(filter(Path.is_file, places), None):
        shutil.copyfile(source, target)
