"""Files of things to translate: text, n-best lists or lattices."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from giati.audio.formats import AUDIO_SUFFIXES
from giati.base.errors import InputError
from giati.text.lattices.fst_text import read_fst_text
from giati.text.lattices.lattice import Lattice
from giati.text.lattices.nbest import Hypotheses, read_nbest
from giati.text.lattices.plf import read_plf
from giati.text.reading import PathLike, read_batches

_READERS: dict[str, Callable[[PathLike, str], Iterator[Hypotheses | Lattice]]] = {
    "nbest": read_nbest,
    "plf": read_plf,
    "fst": read_fst_text,
}
INPUT_FORMATS = ("text", *_READERS)


def read_inputs(
    path: PathLike, form: str | None = None, encoding: str = "utf-8"
) -> Iterator[Sequence[str | Hypotheses | Lattice]]:
    """Batches of whatever has arrived. Unless `form` is given, the name's ending decides it."""
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    # `.al` and `.ts` are also languages' codes, so an ending of two letters proves nothing.
    if suffix in AUDIO_SUFFIXES and len(suffix) > 3:
        raise InputError(f"{path} is audio; name a Vosk model with `asr=`")
    if read := _READERS.get(form or suffix[1:]):
        return ([each] for each in read(path, encoding))
    return read_batches(path, encoding)
