"""A corpus as a folder: `train.LANG`, perhaps `dev.LANG`, `test*.LANG`, and their recordings."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

import giati
from giati import InputError
from giati.audio.recordings import recordings_in
from giati.audio.transcripts.reading import read_transcribed
from recipes.experiment.stages import stage

log = logging.getLogger(__name__)

BUILT_IN = ("weather", "libreoffice", "asterisk")


@dataclass(frozen=True)
class Corpus:
    folder: Path
    tests: list[str]

    @classmethod
    def find(
        cls, name: str, langs: Sequence[str], work: Path, layout: str | None = None
    ) -> "Corpus":
        """One of ours, which is built on first use, or a user's folder."""
        if name in BUILT_IN:
            folder = stage(work / "corpus", [name], import_module(f"corpora.{name}").prepare)
        elif not (folder := Path(name)).is_dir():
            raise InputError(f"{name}: no such folder, and not one of {', '.join(BUILT_IN)}")
        elif layout:
            convert = partial(import_module(f"corpora.{layout}").prepare, folder)
            folder = stage(work / "corpus", [str(folder.resolve()), folder], convert)
        tests = sorted(file.stem for file in folder.glob(f"test*.{langs[0]}"))
        for split in "train", *(tests or ["test"]):
            for lang in langs:
                if not (file := folder / f"{split}.{lang}").is_file():
                    raise InputError(f"{file}: no such file; see docs/recipes.md for the layout")
        return cls(folder, tests)

    @property
    def description(self) -> str:
        note = self.folder / "SOURCE.txt"
        return "\n".join(giati.read_lines(note)) if note.is_file() else "Your own text."

    def pairs(self, split: str, source: str, target: str) -> list[tuple[str, str]]:
        """No pairs, if there is no such split."""
        files = [self.folder / f"{split}.{lang}" for lang in (source, target)]
        return giati.read_parallel(files[0], files[1]) if any(map(Path.exists, files)) else []

    def recordings(self, split: str, lang: str) -> list[Path]:
        """One for each line, from a folder or a list named like the text plus `.audio`; or none."""
        text = self.folder / f"{split}.{lang}"
        if not (place := text.with_name(f"{text.name}.audio")).exists():
            return []
        files = recordings_in(str(place))
        if len(files) != (lines := len(list(giati.read_lines(text)))):
            raise InputError(f"{place} has {len(files)} recordings for {lines} lines of {text}")
        return list(map(Path, files))

    def transcribed(self, lang: str) -> list[giati.Transcribed]:
        """What a recogniser may learn from: the recordings of `train.LANG`, and `adapt.LANG`."""
        lines = giati.read_lines(self.folder / f"train.{lang}")
        found = list(map(giati.Transcribed, map(str, self.recordings("train", lang)), lines))
        if (more := self.folder / f"adapt.{lang}").exists():
            found += _read_transcribed(more)
        tested = {file.resolve() for file in self.recordings(self.tests[-1], lang)}
        untested = [each for each in found if Path(each.audio).resolve() not in tested]
        if repeats := len(found) - len(untested):
            log.warning("%d test recordings are among those to adapt to, and are left out", repeats)
        return untested


def _read_transcribed(path: Path) -> list[giati.Transcribed]:
    usable, set_aside = read_transcribed(path)
    for name, cause in set_aside:
        log.warning("%s is set aside: %s", name, cause)
    return usable
