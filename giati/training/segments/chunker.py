"""A shallow chunker. Each word gets a tag, and two neighbours' tags say if a chunk goes on."""

import numpy as np

from giati.base.errors import InputError
from giati.base.kernel import Array
from giati.base.ragged import Ragged
from giati.text.languages import base_language
from giati.text.tokens import GLUE, fold, is_wordlike
from giati.text.vocabulary import RESERVED
from giati.training.segments.grammars import GRAMMARS, Grammar


def chunk_starts(sentences: Ragged, words: list[str], lang: str | None) -> Array:
    """Which tokens start a noun, prepositional or verb group, or stand alone."""
    if not (grammar := GRAMMARS.get(base_language(lang) or "")):
        raise InputError(
            f"linguistic segments need `source_lang=` {' or '.join(GRAMMARS)}; "
            "for another language, give your own chunks or use statistical segments"
        )
    tags = ["open"] * len(RESERVED) + [_tag(grammar, word) for word in words[len(RESERVED) :]]
    names, numbers = np.unique(tags, return_inverse=True)
    joins = np.array([[b in grammar.followers.get(a, ()) for b in names] for a in names])
    # The pieces of `check-in` or `5ean` stay together.
    inside = np.array(
        [word[0] == GLUE and (word[-1] == GLUE or is_wordlike(word)) for word in words]
    )
    joiner = np.array([word[0] == word[-1] == GLUE for word in words])

    before, after = np.roll(sentences.values, 1), sentences.values
    goes_on = joins[numbers[before], numbers[after]] | joiner[before] | inside[after]
    starts: Array = ~goes_on | (sentences.positions == 0)
    return starts


def _tag(grammar: Grammar, token: str) -> str:
    word = fold(token.strip(GLUE))
    if not is_wordlike(word):
        return "mark"
    for tag, members in grammar.closed.items():
        if word in members:
            return tag
    # An ending needs a stem, unless it is glued to a number.
    stem = 0 if token[0] == GLUE else 2
    for tag, endings in grammar.endings.items():
        if word[stem:].endswith(endings):
            return tag
    return "open"
