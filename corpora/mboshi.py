"""Reads a copy of the Mboshi-French speech corpus (Godard and others, 2018).

It is published as the repository `besacier/mboshi-french-parallel-corpus`. Nothing here fetches it.
"""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from giati.base.errors import InputError
from giati.text.reading import read_lines
from giati.text.tokens import split_words

_WORD = re.compile(r"\w+(?:['’-]\w+)*")


class Utterance(NamedTuple):
    mboshi: str
    french: str
    audio: Path
    speaker: str


def read_utterances(folder: Path, split: Literal["train", "dev"]) -> list[Utterance]:
    """By name, from the repository or its `full_corpus_newsplit`. `dev` is the test set."""
    inner = folder / "full_corpus_newsplit"
    part = (inner if inner.is_dir() else folder) / split
    names = sorted(path.name.removesuffix(".mb.cleaned") for path in part.glob("*.mb.cleaned"))
    if not names:
        raise InputError(f"{part} has no .mb.cleaned transcripts of the Mboshi-French corpus")
    return [
        Utterance(
            mboshi=_sentence(part / f"{name}.mb.cleaned"),
            french=_sentence(part / f"{name}.fr"),
            audio=part / f"{name}.wav",
            speaker=name.partition("_")[0],
        )
        for name in names
    ]


def as_scored(text: str) -> str:
    """Lower-cased, without marks except apostrophes and hyphens inside words."""
    return " ".join(_WORD.findall(text.lower()))


def _sentence(path: Path) -> str:
    return " ".join(split_words(" ".join(read_lines(path))))
