"""A corpus as a folder: `train.LANG`, perhaps `dev.LANG`, `test*.LANG`, and their recordings."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import giati
from giati import InputError
from giati.audio.recordings import list_recordings
from recipes.experiment.stages import stage

BUILT_IN = ("weather", "libreoffice", "asterisk")


@dataclass(frozen=True)
class Corpus:
    folder: Path
    tests: list[str]

    @classmethod
    def find(cls, name: str, langs: Sequence[str], work: Path) -> "Corpus":
        """One of ours, which is built on first use, or a user's folder."""
        if name in BUILT_IN:
            folder = stage(work / "corpus", [name], import_module(f"corpora.{name}").prepare)
        elif not (folder := Path(name)).is_dir():
            raise InputError(f"{name}: no such folder, and not one of {', '.join(BUILT_IN)}")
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
        files = list_recordings([str(place)]) if place.is_dir() else list_recordings([], str(place))
        if len(files) != (lines := len(list(giati.read_lines(text)))):
            raise InputError(f"{place} has {len(files)} recordings for {lines} lines of {text}")
        return list(map(Path, files))
