"""What every system is: audio in, text out, and perhaps its confidence in that text."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import giati

if TYPE_CHECKING:
    from giati import Audio

System = Callable[["Audio"], str]

MAX_SPEECH_SECONDS = 600


class SystemFailure(Exception):
    """A system gave no translation. The message is one line."""


@dataclass(frozen=True)
class Assessment:
    """The text that calling the system gives, with the system's own confidence in it.

    `sequence_probability` is the geometric mean probability of the output's tokens, 0 to 100.
    """

    text: str
    sequence_probability: float
    confidence: float | None = None
    word_confidences: tuple[float, ...] | None = None


def assess(system: System, audio: Audio) -> Assessment | None:
    """The system's own assessment, or None if it is a black box with no `assess` method."""
    method: Callable[[Audio], Assessment | None] | None = getattr(system, "assess", None)
    return method(audio) if method else None


@dataclass(frozen=True)
class Reply:
    """The text that calling the system gives, with its transcript and its spoken reply."""

    text: str
    transcript: str | None = None
    speech: Audio | None = None


def respond(system: System, audio: Audio, speak: bool = False) -> Reply:
    """By the system's `respond` method if it has one. `speak` asks for speech too."""
    method: Callable[[Audio, bool], Reply] | None = getattr(system, "respond", None)
    return method(audio, speak) if method else Reply(system(audio))


def read_speech(path: Path) -> Audio:
    """What a system said, from the scratch file that holds it."""
    try:
        return giati.read_audio(path, MAX_SPEECH_SECONDS)
    except giati.InputError as error:
        cause = str(error).removeprefix(f"{path}: ")
        raise SystemFailure(f"the system's speech cannot be read: {cause}") from None


def seconds_allowed(audio: Audio, timeout: float | None) -> float:
    """How long one translation may take: by default a minute, plus ten times the audio's length."""
    return timeout or 60 + 10 * audio.seconds
