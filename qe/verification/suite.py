"""Recordings, their accepted translations, and what it takes to match one."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from qe.metrics import tokenise
from qe.perturbations import Perturbation
from qe.verification.channels import CLEAN

# Marks that are not spoken. A minus sign, a per cent sign and a decimal point are.
_UNSPOKEN = ".,;:!?¿¡…\"'«»‹›“”„‘()[]—–。、，！？؟،।"


@dataclass(frozen=True)
class Reference:
    """An accepted translation, and perhaps a recording of how it should sound."""

    text: str
    speech: Path | None = None


@dataclass(frozen=True)
class Case:
    """`said` are the words of the recording, if they are known."""

    name: str
    audio: Path
    accepted: tuple[Reference, ...]
    said: str | None = None


@dataclass(frozen=True)
class Suite:
    """Every case runs over every channel. If `strict`, capitals and punctuation must match too."""

    cases: tuple[Case, ...]
    channels: Mapping[str, Perturbation] = field(default_factory=lambda: {"clean": CLEAN})
    strict: bool = False


def words(text: str, strict: bool = False) -> list[str]:
    """The tokens to compare: without case or unspoken punctuation, unless `strict`."""
    text = unicodedata.normalize("NFC", text).replace("’", "'")
    if strict:
        return tokenise(text)
    bare = (token.strip(_UNSPOKEN) for token in tokenise(text, lowercase=True))
    return [word for word in bare if word.strip("-")]
