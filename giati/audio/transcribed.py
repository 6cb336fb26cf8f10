"""Recordings with their transcripts, as a recogniser is trained on them."""

from typing import NamedTuple


class Transcribed(NamedTuple):
    """What is said in a file from `start` to `end`, in seconds; with no `end`, to its end."""

    audio: str
    text: str
    start: float = 0.0
    end: float | None = None

    @property
    def name(self) -> str:
        return self.audio if self.end is None else f"{self.audio} at {self.start:.2f} s"


class SetAside(NamedTuple):
    """A recording that was not used, and why."""

    name: str
    cause: str
