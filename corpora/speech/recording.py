"""A folder of spoken sentences, with its manifest."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpora.speech.noise import add_noise, padded
from corpora.speech.voices import speak
from giati import InputError, read_lines
from giati.audio.sound import encode_audio
from giati.base.files import replacing

MARGIN_SECONDS = 0.25

_SOURCE = """\
SYNTHETIC speech: no person read these sentences.

Made by `corpora.speech.record` with espeak-ng, or with Piper and a voice of rhasspy/piper-voices,
whose model card gives its credit and licence. manifest.tsv holds each file's voice, its ratio of
signal to added white noise in dB (inf for no noise), and its text.
"""


class Take(NamedTuple):
    """A row of the manifest."""

    file: str
    voice: str
    snr: float
    text: str


def record(
    sentences: Sequence[str],
    folder: Path,
    voices: Sequence[str],
    snr_range: tuple[float, float] | None = None,
    seed: int = 0,
) -> list[Path]:
    """A 16 kHz WAV file for each sentence, in white noise if `snr_range` gives its dB.

    The voices, named as for `speak`, take turns. Files that an earlier call made are kept.
    """
    takes = [
        _plan(number, sentence, voices[number % len(voices)], snr_range, seed)
        for number, sentence in enumerate(sentences)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "SOURCE.txt").write_text(_SOURCE, "utf-8")
    for number, take in enumerate(takes):
        if not (folder / take.file).exists():
            _perform(take, folder, np.random.default_rng([seed, number, 1]))
    _replace_manifest(folder, takes)
    return [folder / take.file for take in takes]


def read_manifest(folder: Path) -> list[Take]:
    _, *rows = (line.split("\t") for line in read_lines(folder / "manifest.tsv"))
    return [Take(file, voice, float(snr), text) for file, voice, snr, text in rows]


def _plan(
    number: int, sentence: str, voice: str, snr_range: tuple[float, float] | None, seed: int
) -> Take:
    text = " ".join(sentence.split())
    if not any(character.isalnum() for character in text):
        raise InputError(f"sentence {number + 1} has no word to speak")
    rng = np.random.default_rng([seed, number])
    snr = round(rng.uniform(min(snr_range), max(snr_range)), 1) if snr_range else np.inf
    # The name follows from the contents, so a file that exists is never stale.
    digest = hashlib.sha256(f"{voice} {snr} {seed} {text}".encode()).hexdigest()
    return Take(f"{number + 1:05}-{digest[:8]}.wav", voice, snr, text)


def _perform(take: Take, folder: Path, rng: np.random.Generator) -> None:
    audio = add_noise(padded(speak(take.text, take.voice), MARGIN_SECONDS), take.snr, rng)
    with replacing(folder / take.file) as scratch:
        scratch.write_bytes(encode_audio(audio, "WAV"))


def _replace_manifest(folder: Path, takes: list[Take]) -> None:
    """Write the manifest, and remove the recordings that only the last one listed."""
    if (folder / "manifest.tsv").exists():
        listed = {take.file for take in read_manifest(folder)} - {take.file for take in takes}
        for path in folder.glob("*.wav"):
            if path.name in listed:
                path.unlink()
    rows = ["\t".join(map(str, row)) + "\n" for row in [Take._fields, *takes]]
    with replacing(folder / "manifest.tsv") as scratch:
        scratch.write_text("".join(rows), "utf-8")
