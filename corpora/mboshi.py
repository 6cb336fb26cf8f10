"""Reads a copy of the Mboshi-French speech corpus (Godard and others, 2018).

It is published as the repository `besacier/mboshi-french-parallel-corpus`. Nothing here fetches it.
"""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from corpora.parallel import write_lines
from giati.base.errors import InputError
from giati.text.reading import read_lines
from giati.text.tokens import split_words

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_SOURCE = """Human Mboshi speech, transcribed and translated into French (Godard and others, 2018).
The test set is the corpus's `dev`. Its speakers are those of the training set."""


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


def prepare(copy: Path, folder: Path) -> None:
    """Write train and test as .mdw and .fr, with lists of the copy's recordings, into `folder`."""
    train, test = read_utterances(copy, "train"), read_utterances(copy, "dev")
    for split, utterances in ("train", train), ("test", test):
        write_lines(folder / f"{split}.mdw", (each.mboshi for each in utterances))
        write_lines(folder / f"{split}.fr", (each.french for each in utterances))
        write_lines(folder / f"{split}.mdw.audio", (str(u.audio.resolve()) for u in utterances))
    write_lines(folder / "SOURCE.txt", [_SOURCE])


def as_scored(text: str) -> str:
    """Lower-cased, without marks except apostrophes and hyphens inside words."""
    return " ".join(_WORD.findall(text.lower()))


def _sentence(path: Path) -> str:
    return " ".join(split_words(" ".join(read_lines(path))))
