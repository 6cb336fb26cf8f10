"""The labels of a word that is spelt out, piece by piece: `⟨et`, `·xe`, `·an⟩`."""

import unicodedata
from typing import NamedTuple

_OPENS, _GOES_ON, _CLOSES = "⟨·⟩"


class Piece(NamedTuple):
    text: str
    opens: bool
    closes: bool

    @property
    def label(self) -> str:
        return (_OPENS if self.opens else _GOES_ON) + self.text + _CLOSES * self.closes


def goes_on(label: str) -> bool:
    """Whether a label belongs to the word before it."""
    return label.startswith(_GOES_ON)


def join_pieces(labels: str) -> str:
    """The words of what the recogniser wrote."""
    words = f" {labels}".replace(" " + _GOES_ON, "").replace(_OPENS, "").replace(_CLOSES, "")
    return unicodedata.normalize("NFC", words.strip())
