"""A Common Voice release: for each language, tables that name the files of `clips/`."""

import logging
from collections.abc import Iterator
from pathlib import Path

from giati.audio.transcribed import SetAside, Transcribed
from giati.base.errors import InputError
from giati.text.reading import read_lines

log = logging.getLogger(__name__)


def validated_table(release: Path) -> Path | None:
    """The table of clips that listeners approved, in a language's folder or the one above."""
    tables = [*release.glob("validated.tsv")] or sorted(release.glob("*/validated.tsv"))
    if len(tables) > 1:
        languages = ", ".join(table.parent.name for table in tables)
        raise InputError(f"{release} holds several languages ({languages}); name the folder of one")
    return tables[0] if tables else None


def is_table(path: Path, encoding: str) -> bool:
    """As released. One that a spreadsheet has saved again is an ordinary manifest."""
    if not path.is_file() or not (path.parent / "clips").is_dir():
        return False
    return {"path", "sentence"} <= set(next(read_lines(path, encoding), "").split("\t"))


def entries(table: Path, encoding: str) -> Iterator[Transcribed | SetAside]:
    """Cells are cut at tabs alone, since a sentence may open a quote and never close it."""
    clips = table.parent / "clips"
    header, *rows = (line.split("\t") for line in read_lines(table, encoding))
    for line, cells in enumerate(rows, 2):
        row = dict(zip(header, cells, strict=False))
        if name := row.get("path", "").strip():
            clip = clips / (name if "." in name else f"{name}.mp3")
            yield Transcribed(str(table.parent / name if "/" in name else clip), _sentence(row))
        elif any(map(str.strip, cells)):
            yield SetAside(f"{table}, line {line}", "the row names no sound file")
    listed, present = sum(map(any, rows)), sum(1 for _ in clips.iterdir())
    log.info("Common Voice: taking %s, which lists %d of the %d clips", table, listed, present)


def _sentence(row: dict[str, str]) -> str:
    """Some releases do quote a sentence that holds quotes, as CSV does."""
    sentence = row.get("sentence", "")
    is_quoted = '""' in sentence and sentence[0] == sentence[-1] == '"'
    return sentence[1:-1].replace('""', '"') if is_quoted else sentence
