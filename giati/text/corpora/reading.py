"""Parallel corpora that come as one file."""

import gzip
import zlib
from pathlib import Path

from giati.text.corpora.delimited import read_delimited
from giati.text.corpora.gettext import read_mo, read_po
from giati.text.corpora.tmx import read_tmx
from giati.text.languages import Direction
from giati.text.places import refusal
from giati.text.reading import PathLike

_READERS = {".tmx": read_tmx, ".po": read_po, ".mo": read_mo, ".gmo": read_mo}


def read_corpus(
    path: PathLike,
    source_lang: str | None = None,
    target_lang: str | None = None,
    encoding: str = "utf-8",
) -> list[tuple[str, str]]:
    """The pairs of a TMX, gettext, TSV, CSV or `|||` file, gzipped or not, each side on one line.

    The languages choose the direction of a file that names its own.
    """
    read = _READERS.get(Path(str(path).lower().removesuffix(".gz")).suffix, read_delimited)
    try:
        pairs = read(path, Direction(source_lang, target_lang), encoding)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise refusal(path, None, f"broken gzip data ({error})") from error
    return [(" ".join(source.split()), " ".join(target.split())) for source, target in pairs]
