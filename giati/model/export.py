"""Writing a model for other tools: OpenFst, ARPA and Graphviz."""

import logging
import shutil
import subprocess
from pathlib import Path

from giati.base.errors import InputError
from giati.base.files import replacing
from giati.model.model import Model
from giati.model.names import token_names, word_names
from giati.model.ngram.arpa import arpa_lines
from giati.model.openfst import compile_phrases, compile_transducer, symbol_table
from giati.text.reading import PathLike

log = logging.getLogger(__name__)

MAX_DRAWN_STATES = 120
MAX_DRAWN_ARCS = 1000
_FOREIGN = "<other>"  # words of monolingual text that no pair has


def export(model: Model, folder: PathLike) -> list[Path]:
    """Write the model into a new or empty folder, and list the files."""
    folder = Path(folder)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists and is not an empty folder; name a new one")
    with replacing(folder) as scratch:
        scratch.mkdir()
        _write_machine(model, scratch)
        if model.settings.plain:
            ngram, names = model.feature_names[0], token_names(model)
        else:
            ngram, names = "target", [*word_names(model.target.words), _FOREIGN]
        with (scratch / f"{ngram}.arpa").open("w", encoding="utf-8") as file:
            lines = arpa_lines(model.transducer.ngrams, model.feature_names.index(ngram), names)
            file.writelines(f"{line}\n" for line in lines)
    return sorted(folder.iterdir())


def _write_machine(model: Model, folder: Path) -> None:
    machine = (compile_transducer if model.settings.plain else compile_phrases)(model.transducer)
    machine.set_input_symbols(symbol_table(word_names(model.source.words)))
    machine.set_output_symbols(symbol_table(word_names(model.target.words)))
    machine.input_symbols().write_text(folder / "source.syms")
    machine.output_symbols().write_text(folder / "target.syms")
    (folder / "transducer.fst").write_bytes(machine.write_to_string())
    if machine.num_states() > MAX_DRAWN_STATES or len(model.transducer.arcs) > MAX_DRAWN_ARCS:
        log.info("No drawing: the transducer is too large to look at")
        return
    drawing = folder / "transducer.dot"
    machine.draw(drawing, portrait=True, width=100, height=100, precision=3)
    if shutil.which("dot"):
        subprocess.run(["dot", "-Tsvg", "-o", drawing.with_suffix(".svg"), drawing], check=True)
    else:
        log.info("Install Graphviz to have transducer.dot drawn as a picture")
