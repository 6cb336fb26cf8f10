"""A Vosk model's folder, and a view of it in which some files are ours."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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

# Vosk gives the flat layout these settings and reads no others, so its view has the present layout.
_FLAT_SEARCH = b"""--max-active=7000
--beam=13
--lattice-beam=6
--acoustic-scale=1
--frame-subsampling-factor=3
--endpoint.silence-phones=1:2:3:4:5:6:7:8:9:10
--endpoint.rule2.min-trailing-silence=0.5
--endpoint.rule3.min-trailing-silence=1
--endpoint.rule4.min-trailing-silence=2
"""
_PRESENT_FOLDERS = {
    **dict.fromkeys(["final.mdl", "global_cmvn.stats"], "am"),
    **dict.fromkeys(["mfcc.conf", "fbank.conf", "pitch.conf"], "conf"),
    **dict.fromkeys(["HCLG.fst", "HCLr.fst", "Gr.fst", "disambig_tid.int", "words.txt"], "graph"),
    "word_boundary.int": "graph/phones",
}
_STOCK_GRAPH = ("rescore", "rnnlm", "graph/HCLG.fst")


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
        own = {_in_present_layout(x.relative_to(self.path)): x for x in _files(self.path)}
        search = own[_SEARCH].read_bytes() if _SEARCH in own else _FLAT_SEARCH
        search += _OUR_SEARCH if graph else b"\n"  # the last value of an option wins
        for rule in (2, 3, 4) if pause else ():
            search += f"--endpoint.rule{rule}.min-trailing-silence={pause}\n".encode()
        if graph:
            own = {k: x for k, x in own.items() if not any(map(k.is_relative_to, _STOCK_GRAPH))}
            own |= {Path("graph", file.name): file for file in graph.glob("*.fst")}
        features = _in_present_layout(Path(self.settings_name))
        ours = {_SEARCH: search, features: self._settings + _OUR_SETTINGS}
        with TemporaryDirectory(prefix="giati-vosk-") as view:
            for name in own | ours:
                (twin := view / name).parent.mkdir(parents=True, exist_ok=True)
                if name in ours:
                    twin.write_bytes(ours[name])
                else:
                    _link(own[name].resolve(), twin)
            yield Path(view)

    def _find(self, names: tuple[str, ...]) -> str:
        for name in names:
            if (self.path / name).is_file():
                return name
        raise InputError(f"{self.path}: not a Vosk model: it has no {names[0]}")


def _files(folder: Path) -> Iterator[Path]:
    for parent, _, names in os.walk(folder, followlinks=True):
        yield from (Path(parent, name) for name in names)


def _in_present_layout(name: Path) -> Path:
    return _PRESENT_FOLDERS.get(str(name), "") / name


def _link(file: Path, twin: Path) -> None:
    """Windows allows few users symbolic links, and a hard link cannot cross drives."""
    for link in (os.symlink, os.link):
        with suppress(OSError):
            return link(file, twin)
    shutil.copyfile(file, twin)
    return None
