"""A manifest: a table or JSON Lines, with a recording and its text in each row."""

import os
from collections.abc import Iterator
from pathlib import Path

from giati.audio.formats import AUDIO_SUFFIXES
from giati.audio.manifest import beside
from giati.audio.transcribed import SetAside, Transcribed
from giati.audio.transcripts.times import seconds
from giati.text.places import refusal
from giati.text.tables import Row, Table, read_table


def _spellings(*names: str) -> list[str]:
    return [name.replace("_", gap) for name in names for gap in ("_", " ", "-", "")]


# Where a table has several of these, the first counts.
_AUDIO = _spellings(
    *("audio", "audio_filepath", "audio_path", "audio_file", "file_path", "path", "file_name"),
    *("file", "wav_filename", "wav_path", "wav", "recording", "clip"),
)
_TEXT = _spellings("text", "sentence", "transcript", "transcription", "normalized_text")
_START = _spellings("start", "start_time", "begin", "begin_time", "offset")
_END = _spellings("end", "end_time", "stop")


def entries(manifest: Path, encoding: str) -> Iterator[Transcribed | SetAside]:
    table = read_table(manifest, encoding, names={*_AUDIO, *_TEXT}, is_data=_is_sound)
    audio_column, text_column = _columns(manifest, table)
    for row in table.rows:
        audio, text = row.cells.get(audio_column), row.cells.get(text_column)
        if isinstance(audio, dict):  # as Hugging Face's datasets write it
            audio = audio.get("path")
        if isinstance(text, list | dict):
            raise refusal(manifest, row.line, f'"{text_column}" is not text')
        if audio and isinstance(audio, str):
            text = "" if text is None else str(text)
            yield Transcribed(_located(manifest.parent, audio), text, *_stretch(manifest, row))
        else:
            yield SetAside(f"{manifest}, line {row.line}", "the row names no sound file")


def _is_sound(cell: str) -> bool:
    return cell.lower().endswith(tuple(AUDIO_SUFFIXES))


def _columns(manifest: Path, table: Table) -> tuple[str, str]:
    """Those of the sound and of the text. Two columns need no header."""
    if table.columns == ["1", "2"]:
        text_first = any(_is_sound(row.cells["2"]) for row in table.rows[:1])
        return ("2", "1") if text_first else ("1", "2")
    audio, text = ([name for name in names if name in table.columns] for names in (_AUDIO, _TEXT))
    if not audio or not text:
        lacking = "audio" if text else "text" if audio else "audio and text"
        raise refusal(manifest, None, f"needs a header that names the columns; it lacks {lacking}")
    return audio[0], text[0]


def _located(folder: Path, name: str) -> str:
    """Lists of utterances often leave the ending out, and Common Voice's leave out `clips/`."""
    paths = [beside(place, name) for place in (folder, folder / "clips")]
    endings = [""] if _is_sound(name) else ["", *sorted(AUDIO_SUFFIXES)]
    candidates = (path + ending for path in paths for ending in endings)
    return next(filter(os.path.isfile, candidates), paths[0])


def _stretch(manifest: Path, row: Row) -> tuple[float, float | None]:
    def time(names: list[str]) -> float | None:
        written = [row.cells[name] for name in names if row.cells.get(name) not in (None, "")]
        return seconds(written[0], manifest, row.line) if written else None

    start, end = time(_START), time(_END)
    # With no start, a duration only describes the file, and may be rounded.
    if start is not None and end is None and (duration := time(["duration"])) is not None:
        end = start + duration
    return start or 0.0, end
