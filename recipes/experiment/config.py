"""What a recipe chooses."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Config:
    """`systems` are training settings by name; the last is the one whose quality is estimated.

    So many `utterances` of the last test set are spoken. Where the corpus has no recordings, they
    are synthesised in white noise at `snr` dB. With no default `corpus`, the user names a folder;
    if that is not laid out as ours are, `layout` is the module of `corpora` that reads it.
    """

    title: str
    directions: list[list[str]]
    systems: dict[str, dict[str, Any]]
    utterances: int
    corpus: str | None = None
    layout: str | None = None
    snr: list[float] = field(default_factory=lambda: [0, 20])

    @classmethod
    def read(cls, path: Path) -> "Config":
        return cls(**tomllib.loads(path.read_text("utf-8")))

    @property
    def langs(self) -> list[str]:
        return sorted({lang for direction in self.directions for lang in direction})
