"""`giati translate --asr`: recordings, and live audio on standard input."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from giati.base.console import progress, with_flags
from giati.base.workers import Threads, Workers
from giati.cli.output import Writer
from giati.speech.subtitles import FORMS as SUBTITLES
from giati.speech.subtitles import subtitles
from giati.text.reading import STANDARD_INPUT

if TYPE_CHECKING:
    from giati.speech.translator import Segment, SpeechTranslator


def print_recordings(
    workers: Workers["SpeechTranslator"], paths: Sequence[str], writer: Writer, folder: Path | None
) -> bool:
    """A row or a file of subtitles for each. False if any failed; the rest are still done."""
    from giati.speech.batch import translate_recordings, write_subtitles
    from giati.speech.translator import join

    n, failed = writer.nbest or 1, False
    if folder:
        outcomes = write_subtitles(workers, paths, folder, writer.form, show=writer.show)
    elif writer.form in SUBTITLES and isinstance(workers, Threads):
        heard = _warn_of_outside(workers.tool.segments(paths[0]), paths[0], writer)
        _print_subtitles(heard, writer)  # each as it is heard
        return True
    else:
        outcomes = translate_recordings(workers, paths, n, writer.explains)
    for audio, segments, error in progress(outcomes, "Translating", len(paths)):
        segments = list(_warn_of_outside(segments, audio, writer))
        fields = {"audio": audio, **({"error": with_flags(error)} if error else {})}
        if writer.form not in SUBTITLES:
            writer.write(join(segments, n), **fields, segments=list(map(_summary, segments)))
            sys.stdout.flush()
        elif not folder and not error:
            _print_subtitles(segments, writer)
        if error:
            failed = True
            click.echo(f"Error: {fields['error']}", err=True)
    return not failed


def translate_live(speech: "SpeechTranslator", rate: int, writer: Writer) -> None:
    """A row for each utterance as it ends. JSON Lines also get rows for its words so far."""
    segments = _warn_of_outside(_live_segments(speech, rate, writer), "Live audio", writer)
    if writer.form in SUBTITLES:
        return _print_subtitles(segments, writer)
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


def _warn_of_outside(
    segments: Iterable["Segment"], audio: str, writer: Writer
) -> Iterator["Segment"]:
    """Pass the segments on. Only JSON Lines have a place for the mark."""
    for segment in segments:
        if segment.evidence.outside_domain and writer.form != "jsonl":
            place, heard = (
                f"{audio}, at {segment.heard.start:.1f} s",
                segment.translations[0].source,
            )
            click.echo(f'Warning: {place}: "{heard}" is outside the domain', err=True)
        yield segment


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
        "channel": heard.channel,
        "source": best.source,
        "translation": best.text,
        "outside_domain": best.outside_domain,
        "answered_by": best.answered_by,
    }


def _print_subtitles(segments: Iterable["Segment"], writer: Writer) -> None:
    for text in subtitles((segment.turn for segment in segments), writer.form, writer.show):
        click.echo(text, nl=False)
