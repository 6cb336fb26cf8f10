"""What is said in a long recording, from its SRT or WebVTT file."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pysubs2
import regex

from giati.audio.transcribed import SetAside, Transcribed
from giati.text.reading import read_lines

SUFFIXES = (".srt", ".vtt")
# Cue times are rough, so a cut between cues that touch may fall inside a word: we cut seldom.
LONGEST_STRETCH, TOUCHING = 15.0, 0.3

_TIMING = re.compile(r"\s*[\d:.,]+\s*-->")
_UNSPOKEN_MARKUP = re.compile(r"<[\d:.]+>|<rt>.*?</rt>")  # a word's time; a reading aid
_DESCRIPTION = re.compile(r"\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|[♪♫][^♪♫]*[♪♫]?")
# A dash or >> for a new speaker; a name in capitals, or a numbered one.
_SPEAKER = regex.compile(
    r"^ *(?:[-–—]|>>+)? *(?:(?:\p{Lu}[\p{Lu}\p{M}\d .'_-]+|\p{Lu}\p{Ll}+ \d+):(?!\S))?",
    regex.MULTILINE,
)


def entries(audio: Path, subtitles: Path, encoding: str) -> Iterable[Transcribed | SetAside]:
    cues = sorted(_cues(audio, subtitles, encoding), key=lambda cue: cue.start)
    if not (stretches := list(_joined(cues))):
        return [SetAside(str(audio), f"{subtitles.name} has no cue with speech")]
    return stretches


def _cues(audio: Path, subtitles: Path, encoding: str) -> Iterator[Transcribed]:
    form = subtitles.suffix.lower()[1:]
    lines = list(read_lines(subtitles, encoding))
    text = "\n".join(_cue_blocks(lines) if form == "vtt" else lines)
    before: list[str] = []
    for cue in pysubs2.SSAFile.from_string(_UNSPOKEN_MARKUP.sub("", text), form):
        shown = [line.strip() for line in cue.plaintext.split("\n") if line.strip()]
        # Roll-up captions show each line again, above the next.
        rolled = shown[:1] == before[-1:] and len(shown) + len(before) > 2
        before = shown
        spoken = _spoken("\n".join(shown[rolled:]))
        if any(map(str.isalnum, spoken)):
            yield Transcribed(str(audio), spoken, cue.start / 1000, cue.end / 1000)


def _cue_blocks(lines: list[str]) -> Iterator[str]:
    """pysubs2 would take WebVTT's notes and cue names for the text of the cue before."""
    in_cue = False
    for line in lines:
        in_cue = bool(line) and (in_cue or _TIMING.match(line) is not None)
        yield line if in_cue else ""


def _spoken(shown: str) -> str:
    plain = regex.sub(r"[\u200e\u200f\u2060]", "", html.unescape(shown))
    return _SPEAKER.sub("", _DESCRIPTION.sub(" ", plain))


def _joined(cues: list[Transcribed]) -> Iterator[Transcribed]:
    if not cues:
        return
    stretch = cues[0]
    for cue in cues[1:]:
        assert stretch.end is not None and cue.end is not None
        end = max(stretch.end, cue.end)
        if cue.start - stretch.end <= TOUCHING and end - stretch.start <= LONGEST_STRETCH:
            stretch = stretch._replace(text=f"{stretch.text} {cue.text}", end=end)
        else:
            yield stretch
            stretch = cue
    yield stretch
