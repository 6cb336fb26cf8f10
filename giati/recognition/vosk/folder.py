"""A Vosk model's folder, and a view of it in which some files are ours."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from giati.audio.sound import Audio
from giati.base.errors import InputError
from giati.recognition.acoustics.adapted import DESCRIPTION
from giati.recognition.vosk.download import find_model

# Vosk's present layout, then its older flat one.
_ACOUSTIC_MODELS = ("am/final.mdl", "final.mdl")
_FEATURE_SETTINGS = ("conf/mfcc.conf", "conf/fbank.conf", "mfcc.conf", "fbank.conf")
_OUR_SETTINGS = b"\n--dither=0\n--allow-upsample=true\n"
_SEARCH = Path("conf/model.conf")
# In sheer noise a lattice can take longer to make than its audio lasts; `max-mem` narrows it then.
_OUR_SEARCH = b"\n--beam=13\n--lattice-beam=6\n--max-active=5000\n--max-mem=500000\n"
_KALDI_DEFAULT_RATE, _TELEPHONE_RATE = 16_000, 8000

# What stands for a file of the model: new content, another file, or nothing.
_Changes = dict[Path, bytes | Path | None]


class VoskFolder:
    """An unpacked Vosk model, which is only ever read."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = find_model(path)
        self.acoustic_model = self.path / self._find(_ACOUSTIC_MODELS)
        self._graphs = Path("" if self.acoustic_model.parent == self.path else "graph")
        self.settings_name = self._find(_FEATURE_SETTINGS)
        self._settings = (self.path / self.settings_name).read_bytes()

    @property
    def rate(self) -> int:
        """The sampling rate that the acoustic model was trained at."""
        return int(float(self.feature_options.get("sample_frequency", _KALDI_DEFAULT_RATE)))

    @property
    def feature_options(self) -> dict[str, str]:
        lines = re.findall(
            r"(?m)^\s*--([\w-]+)=?([^\s#]*)", self._settings.decode(errors="replace")
        )
        return {name.replace("-", "_"): value for name, value in lines}

    def listening_rate(self, audio: Audio) -> int:
        """The highest rate at which to give Vosk this sound, and any that follows it."""
        return min(_TELEPHONE_RATE, self.rate) if audio.is_narrowband() else self.rate

    @property
    def has_lexicon(self) -> bool:
        """Whether pronunciations can be had apart from its grammar, as from the small models."""
        return any(
            (self.path / name).is_file() for name in (self._graphs / "HCLr.fst", DESCRIPTION)
        )

    @contextmanager
    def view(self, graph: Path | None = None, pause: float | None = None) -> Iterator[Path]:
        """A temporary twin of the model that adds no random noise and takes any lower rate."""
        # The last value of an option wins.
        changes: _Changes = {Path(self.settings_name): self._settings + _OUR_SETTINGS}
        if graph:
            changes |= dict.fromkeys([Path("rescore"), Path("rnnlm"), self._graphs / "HCLG.fst"])
            changes |= {self._graphs / file.name: file.resolve() for file in graph.glob("*.fst")}
        if (self.path / _SEARCH).is_file():
            search = (self.path / _SEARCH).read_bytes() + (_OUR_SEARCH if graph else b"\n")
            for rule in (2, 3, 4) if pause else ():
                search += f"--endpoint.rule{rule}.min-trailing-silence={pause}\n".encode()
            changes[_SEARCH] = search
        with TemporaryDirectory(prefix="giati-vosk-") as view:
            _overlay(self.path.resolve(), Path(view), changes)
            yield Path(view)

    def _find(self, names: tuple[str, ...]) -> str:
        for name in names:
            if (self.path / name).is_file():
                return name
        raise InputError(f"{self.path}: not a Vosk model: it has no {names[0]}")


def _overlay(source: Path, view: Path, changes: _Changes) -> None:
    """Fill `view` with links to what `source` holds, but for the changes."""
    for name in {entry.name for entry in source.iterdir()} | {path.parts[0] for path in changes}:
        content, twin = changes.get(Path(name), source / name), view / name
        inner = {p.relative_to(name): new for p, new in changes.items() if Path(name) in p.parents}
        if inner:
            twin.mkdir()
            _overlay(source / name, twin, inner)
        elif isinstance(content, bytes):
            twin.write_bytes(content)
        elif content:
            twin.symlink_to(content)
