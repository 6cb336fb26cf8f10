"""What a graph writes besides bare words.

A word that is spelt out comes in pieces: `⟨et`, `·xe`, `·an⟩`. In a plain model's own transducer, a
word names the arc that reads it and its place there: `etxean¦412¦0`.
"""

import re
import unicodedata
from typing import NamedTuple

_OPENS, _GOES_ON, _CLOSES = "⟨·⟩"
_ARC = re.compile(r"¦(\d+)¦(\d+)")


class Piece(NamedTuple):
    text: str
    opens: bool
    closes: bool

    @property
    def label(self) -> str:
        return (_OPENS if self.opens else _GOES_ON) + self.text + _CLOSES * self.closes


def on_arc(word: str, arc: int, place: int) -> str:
    return f"{word}¦{arc}¦{place}"


def without_arc(label: str) -> str:
    return _ARC.sub("", label)


def arc_of(label: str) -> tuple[int, int] | None:
    """The arc and the place that a label names, if any."""
    return (int(found[1]), int(found[2])) if (found := _ARC.search(label)) else None


def goes_on(label: str) -> bool:
    """Whether a label belongs to the word before it."""
    return label.startswith(_GOES_ON)


def words_of_labels(labels: str) -> str:
    """The words of what the recogniser wrote."""
    words = (
        f" {without_arc(labels)}".replace(" " + _GOES_ON, "")
        .replace(_OPENS, "")
        .replace(_CLOSES, "")
    )
    return unicodedata.normalize("NFC", words.strip())
