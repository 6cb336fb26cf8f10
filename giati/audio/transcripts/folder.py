"""A folder of sound files, with text or subtitles beside each, or with one manifest."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from giati.audio.formats import AUDIO_SUFFIXES
from giati.audio.recordings import files_below
from giati.audio.transcribed import SetAside, Transcribed
from giati.audio.transcripts import subtitles, table
from giati.audio.transcripts.kaldi import read_keyed
from giati.base.errors import InputError
from giati.text.reading import read_lines

# Of several transcripts of one recording, the first kind here is taken.
_TEXT_SUFFIXES = (*subtitles.SUFFIXES, ".txt", ".lab")
_SUFFIXES = {*AUDIO_SUFFIXES, *_TEXT_SUFFIXES}
_MANIFESTS = [
    f"{name}.{ending}" for name in ("manifest", "metadata") for ending in ("tsv", "csv", "jsonl")
]


def entries(folder: Path, encoding: str) -> Iterator[Transcribed | SetAside]:
    files = files_below(folder, _SUFFIXES, _MANIFESTS)
    manifests = [folder / name for name in _MANIFESTS if (folder / name).is_file()]
    if len(manifests) > 1:
        raise InputError(f"{folder} holds {' and '.join(m.name for m in manifests)}; name one")
    if not manifests:
        yield from _paired(files, encoding)
        return
    yield from (rows := list(table.entries(manifests[0], encoding)))
    listed = {Path(row.audio).resolve() for row in rows if isinstance(row, Transcribed)}
    for file in files:
        if _is_sound(file) and file.resolve() not in listed:
            yield SetAside(str(file), f"{manifests[0].name} lacks it")


def entries_of_one(file: Path, encoding: str) -> Iterator[Transcribed | SetAside]:
    """For a sound file or its subtitles, named alone."""
    file.stat()
    others = [other for other in file.parent.iterdir() if other.suffix.lower() in _SUFFIXES]
    if _is_sound(file):
        partners = [text for text in others if not _is_sound(text) and _key(file) in _keys(text)]
    else:
        partners = [sound for sound in others if _is_sound(sound) and _key(sound) in _keys(file)]
    return _paired([file, *sorted(partners)], encoding)


def _paired(files: list[Path], encoding: str) -> Iterator[Transcribed | SetAside]:
    sounds: dict[Path, Path] = {}
    for sound in filter(_is_sound, files):
        if (first := sounds.setdefault(_key(sound), sound)) != sound:
            yield SetAside(str(sound), f"{first.name} has the same name, and is used")
    texts: dict[Path, list[Path]] = defaultdict(list)
    for text in (file for file in files if not _is_sound(file)):
        if key := next((key for key in _keys(text) if key in sounds), None):
            texts[key].append(text)
        elif text.name.endswith(".trans.txt"):  # LibriSpeech's: a line for each sound file
            for name, (line, words) in read_keyed(text, encoding).items():
                if named := sounds.pop(_key(text.parent / f"{name}.flac"), None):
                    yield Transcribed(str(named), words)
                else:
                    yield SetAside(f"{text}, line {line}", f"no sound file is named {name}")
        else:
            yield SetAside(str(text), "no sound file of this name is beside it")
    for key, sound in sounds.items():
        yield from _transcribed(sound, texts[key], encoding)


def _transcribed(sound: Path, texts: list[Path], encoding: str) -> Iterable[Transcribed | SetAside]:
    if not texts:
        return [SetAside(str(sound), "no transcript of this name is beside it")]
    # talk.eu.srt and talk.es.srt: one of them is a translation.
    exact = [text for text in texts if _key(text) == _key(sound)]
    if not exact and len(set(map(_key, texts))) > 1:
        names = ", ".join(text.name for text in texts)
        return [SetAside(str(sound), f"which of {names} is what is said? Give it the sound's name")]
    taken = min(exact or texts, key=lambda text: _TEXT_SUFFIXES.index(text.suffix.lower()))
    unused = [SetAside(str(t), f"{taken.name} is used instead") for t in texts if t != taken]
    if taken.suffix.lower() in subtitles.SUFFIXES:
        return [*subtitles.entries(sound, taken, encoding), *unused]
    return [Transcribed(str(sound), " ".join(read_lines(taken, encoding))), *unused]


def _is_sound(file: Path) -> bool:
    return file.suffix.lower() in AUDIO_SUFFIXES


def _key(file: Path) -> Path:
    """What a sound file and its transcript share."""
    return file.parent / unicodedata.normalize("NFC", file.stem)


def _keys(text: Path) -> tuple[Path, Path]:
    """talk.txt goes with talk.wav, and so do talk.wav.txt and talk.eu.srt."""
    return _key(text), _key(_key(text))
