"""`giati translate --asr`: recordings, and live audio on standard input."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from giati.base.console import describe, progress, with_flags
from giati.base.errors import InputError
from giati.base.files import replacing
from giati.base.workers import Threads, Workers
from giati.cli.output import Writer
from giati.speech.subtitles import FORMS as SUBTITLES
from giati.speech.subtitles import subtitles
from giati.text.reading import STANDARD_INPUT

if TYPE_CHECKING:
    from giati.speech.translator import Segment, SpeechTranslator


def translate_recordings(
    workers: Workers["SpeechTranslator"], paths: Sequence[str], writer: Writer, folder: Path | None
) -> bool:
    """A row or a file of subtitles for each. False if any failed; the rest are still done."""
    from giati.speech.translator import join

    n, failed = writer.nbest or 1, False
    if writer.form in SUBTITLES and not folder and isinstance(workers, Threads):
        _print_subtitles(workers.tool.segments(paths[0]), writer.form)  # each as it is heard
        return True
    outputs = _subtitle_files(paths, folder, writer.form) if folder else {}
    outcomes = workers.map(partial(_attempt, n=n, explain=writer.explains), paths)
    for segments, fields in progress(outcomes, "Translating", len(paths)):
        if writer.form not in SUBTITLES:
            writer.write(join(segments, n), **fields, segments=list(map(_summary, segments)))
            sys.stdout.flush()
        elif not folder:
            if "error" not in fields:
                _print_subtitles(segments, writer.form)
        elif "error" not in fields:
            fields = _save_subtitles(segments, writer.form, outputs[fields["audio"]])
        if "error" in fields:
            failed = True
            click.echo(f"Error: {fields['error']}", err=True)
    return not failed


def _attempt(
    speech: "SpeechTranslator", path: str, n: int, explain: bool
) -> tuple[list["Segment"], dict[str, Any]]:
    """Writes nothing, so a cluster may run it again."""
    try:
        return list(speech.segments(path, n, explain)), {"audio": path}
    except (InputError, OSError) as error:
        return [], {"audio": path, "error": with_flags(describe(error))}


def translate_live(speech: "SpeechTranslator", rate: int, writer: Writer) -> None:
    """A row for each utterance as it ends. JSON Lines also get rows for its words so far."""
    segments = _live_segments(speech, rate, writer)
    if writer.form in SUBTITLES:
        return _print_subtitles(segments, writer.form)
    for segment in segments:
        times = {key: _summary(segment)[key] for key in ("start", "end")}
        writer.write(segment.translations, audio=STANDARD_INPUT, partial=False, **times)
        sys.stdout.flush()
    return None


def _live_segments(speech: "SpeechTranslator", rate: int, writer: Writer) -> Iterator["Segment"]:
    from giati.audio.raw import read_raw

    blocks = read_raw(cast(BufferedReader, sys.stdin.buffer), rate)
    if (first := next(blocks, None)) is None:
        return
    n, shown = writer.nbest or 1, ""
    with speech.recogniser.listen(first.rate) as listener:
        for block in chain([first], blocks, [None]):
            for heard in listener.feed(block, peek=True) if block else listener.finish():
                _show("")
                yield speech.segment(heard, n, writer.explains)
            if shown != (shown := listener.partial) and shown:
                draft = speech.draft(shown)
                _show(draft.text)
                if writer.form == "jsonl":
                    writer.write([draft], audio=STANDARD_INPUT, partial=True)
                    sys.stdout.flush()


def _show(text: str) -> None:
    """Keep a draft on the terminal's last line."""
    if sys.stderr.isatty():
        width = os.get_terminal_size(sys.stderr.fileno()).columns - 1
        click.echo(f"\r\x1b[K{text[-width:]}", err=True, nl=False)


def _summary(segment: "Segment") -> dict[str, Any]:
    heard, best = segment.heard, segment.translations[0]
    times = {"start": round(heard.start, 2), "end": round(heard.end, 2)}
    return {
        **times,
        "source": best.source,
        "translation": best.text,
        "answered_by": best.answered_by,
    }


def _subtitles(segments: Iterable["Segment"], form: str) -> Iterator[str]:
    return subtitles(((s.heard.start, s.heard.end, s.translations[0].text) for s in segments), form)


def _print_subtitles(segments: Iterable["Segment"], form: str) -> None:
    for text in _subtitles(segments, form):
        click.echo(text, nl=False)


def _save_subtitles(segments: Iterable["Segment"], form: str, path: Path) -> dict[str, Any]:
    try:
        with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
            file.writelines(_subtitles(segments, form))
    except (InputError, OSError) as error:
        return {"error": with_flags(describe(error))}
    return {}


def _subtitle_files(paths: Sequence[str], folder: Path, form: str) -> dict[str, Path]:
    """Laid out as the recordings are. A file that is there may have been edited, so it stays."""
    places = {path: Path(os.path.abspath(path)) for path in paths}  # noqa: PTH100 (keeps links)
    top = os.path.commonpath([place.parent for place in places.values()])
    files: dict[Path, str] = {}
    for path, place in places.items():
        file = folder / place.relative_to(top).with_suffix(f".{form}")
        if file.exists():
            raise InputError(f"{file} exists; remove it, or name another folder")
        if files.setdefault(file, path) != path:
            raise InputError(f"{files[file]} and {path} would both be written to {file}")
    return {path: file for file, path in files.items()}
