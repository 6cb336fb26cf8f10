"""Phonemes in IPA, from espeak-ng."""

import re
import shutil
import subprocess
import unicodedata
from collections.abc import Sequence

from giati.base.errors import InputError

# Stress marks, and the notes of a switch to another language's rules.
_NOT_PHONEMES = re.compile(r"[ˈˌ]|\([a-z-]+\)")
_SPOKEN_PUNCTUATION = "%‰&@#/§'’-"
_MAX_WORD_CHARACTERS = 200


class UnknownLanguage(InputError):
    """espeak-ng has no voice for a language."""


def is_installed() -> bool:
    return shutil.which("espeak-ng") is not None


def phonemise(words: Sequence[str], lang: str) -> list[tuple[str, ...]]:
    """Each word's phonemes, as it is said alone; none for one that is not said."""
    if not is_installed():
        raise InputError("pronouncing words needs espeak-ng, which is not installed")
    lines = _transcribe([_speakable(word) for word in words], lang) if words else []
    return [tuple(_NOT_PHONEMES.sub("", line).replace("_", " ").split()) for line in lines]


def _speakable(word: str) -> str:
    """Without what espeak-ng takes for the end of a clause, a command or phoneme input."""

    def is_said(place: int, character: str) -> bool:
        if character in ".,:":
            return word[place - 1 : place].isdigit() and word[place + 1 : place + 2].isdigit()
        return unicodedata.category(character)[0] in "LMNS" or character in _SPOKEN_PUNCTUATION

    word = unicodedata.normalize("NFC", word) if len(word) <= _MAX_WORD_CHARACTERS else ""
    return "".join(letter if is_said(place, letter) else " " for place, letter in enumerate(word))


def _transcribe(words: Sequence[str], lang: str) -> list[str]:
    voice = lang.lower().replace("_", "-")
    unknown = UnknownLanguage(f"espeak-ng has no language '{lang}'; see espeak-ng --voices")
    if not re.fullmatch(r"[a-z]{2,}(-[a-z0-9]+)*", voice):
        raise unknown
    command = ["espeak-ng", "-q", "-b", "1", "--ipa", "--sep=_", "-v", voice]
    text = "".join(f"{word}\n" for word in words)
    run = subprocess.run(
        command, input=text, capture_output=True, encoding="utf-8", errors="ignore", check=False
    )
    if "voice does not exist" in run.stderr:
        raise unknown
    lines = run.stdout.split("\n")[:-1]
    if len(words) == 1:
        return ["" if run.returncode else " ".join(lines)]
    if len(lines) == len(words) and not run.returncode:
        return lines
    # Some word took several lines, or crashed espeak-ng: halve the list to find it.
    half = len(words) // 2
    return _transcribe(words[:half], lang) + _transcribe(words[half:], lang)
