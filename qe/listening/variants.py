"""Writes a recording's variants to a new folder."""

import os
from collections.abc import Iterable
from pathlib import Path

from giati import InputError, read_audio, write_audio
from giati.support import replacing
from qe.listening.spectrograms import Spectrogram, draw
from qe.perturbations import Perturbation, trim

MAX_VARIANTS = 200  # more would not fit one picture


def write_variants(
    path: str | os.PathLike[str],
    perturbations: Iterable[Perturbation],
    folder: str | os.PathLike[str],
    seed: int = 0,
) -> Path:
    """Write a WAV file for each variant, and `spectrograms.png`, to a new folder in `folder`."""
    distinct = list(dict.fromkeys(perturbations))
    if len(distinct) > MAX_VARIANTS:
        raise InputError(f"{path}: {len(distinct)} variants to draw; the limit is {MAX_VARIANTS}")
    original = trim(read_audio(path))
    if original.is_silent():
        raise InputError(f"{path}: silent, or too short to hold a word")
    target = _unused(Path(folder), Path(path).stem)
    with replacing(target) as scratch:
        scratch.mkdir()
        write_audio(scratch / "original.wav", original)
        panels = [Spectrogram.of(original, "original")]
        for perturbation in distinct:
            variant = perturbation.apply(original, seed)
            file = _unused(scratch, perturbation.name, ".wav")
            write_audio(file, variant)
            panels.append(Spectrogram.of(variant, file.stem))
        draw(panels, scratch / "spectrograms.png")
    return target


def _unused(folder: Path, stem: str, suffix: str = "") -> Path:
    """`stem`, or else the first free name of `stem (2)`, `stem (3)` and so on."""
    path, number = folder / f"{stem}{suffix}", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem} ({number}){suffix}"
    return path
